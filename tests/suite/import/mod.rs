//! Tests the `import` and `verify` commands, on real crates that cargo builds.

mod build_environment;
mod crates;
mod forms;
mod generated;
mod meaning;
mod published;
mod refusals;
mod reimport;
mod rmk_types;
mod verify;
mod zoo;
