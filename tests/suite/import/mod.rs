//! `import` and `verify`, on crates that are really built.

mod again;
mod crates;
mod generated;
mod keyboard;
mod published;
mod refusals;
mod surroundings;
mod verify;
mod zoo;
