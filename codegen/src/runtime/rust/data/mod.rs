//! Loading hand-written RON files, such as the entries of data registries.

#![allow(dead_code, unused_imports, reason = "a contract may have no registries, or only those")]

mod document;
mod error_messages;
mod locate;
mod references;
mod registry;
mod tracking_deserializer;

pub use self::document::{Document, Fault, from_ron, read_ron};
pub use self::references::{Reference, Refers, Walk, references};
pub use self::registry::{Registry, load_registry};
