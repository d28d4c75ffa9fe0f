//! Tests the `import` and `verify` commands, on real crates that cargo builds.

mod again;
mod crates;
mod generated;
mod keyboard;
mod published;
mod refusals;
mod surroundings;
mod verify;
mod zoo;
