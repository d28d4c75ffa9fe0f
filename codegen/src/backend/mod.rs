//! The backends, with a folder for each output language. A backend's `lower` works out what the
//! language needs and may find errors. Its `emit` then writes the files, and cannot fail. Every
//! backend also writes REFERENCE.md, which describes the contract.

mod casing;
mod clashes;
mod header;
mod markdown;
#[cfg(feature = "cli")]
pub mod python;
mod reference;
pub mod rust;
#[cfg(feature = "cli")]
mod scripting;
#[cfg(feature = "cli")]
pub mod typescript;
