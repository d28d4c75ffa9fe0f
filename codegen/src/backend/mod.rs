//! The outputs. Each language has a folder, with a `lower` that works out what the language needs
//! and may find faults, and an `emit` that cannot fail. All share the reference page.

mod casing;
mod clashes;
mod header;
mod markdown;
pub mod python;
mod reference;
pub mod rust;
mod scripting;
pub mod typescript;
