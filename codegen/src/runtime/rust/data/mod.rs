//! Loading RON that people wrote, such as the files of data registries.

#![allow(dead_code, unused_imports, reason = "a contract may have no registries, or only those")]

mod advice;
mod document;
mod locate;
mod references;
mod registry;
mod watch;

pub use self::document::{Document, Fault, from_ron, read_ron};
pub use self::references::{Reference, Refers, Walk, references};
pub use self::registry::{Registry, load_registry};
