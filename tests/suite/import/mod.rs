//! Tests the `import` and `verify` commands, on real crates that cargo builds.

mod build_environment;
mod cases;
mod collections;
mod crates;
mod features;
mod firmware;
mod forms;
mod generated;
mod hidden_types;
mod meaning;
mod measures;
mod named_positions;
mod names;
mod one_way;
mod published;
mod published_projects;
mod refusals;
mod reimport;
mod rmk_types;
mod rpc_crates;
mod rpc_tables;
mod services;
mod verify;
mod zoo;
