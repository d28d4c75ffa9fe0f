//! Loading hand-written RON files, either singly or as a data registry: a set of files of one type,
//! each identified by a key.

#![allow(dead_code, unused_imports, reason = "a contract may have no registries, or only those")]

mod document;
mod error_messages;
mod locate;
mod references;
mod registry;
mod tracking_deserializer;

pub(crate) use self::document::from_ron_bytes;
pub use self::document::{Document, Fault, from_ron, read_ron};
pub use self::references::{Reference, Refers, Walk, references};
pub use self::registry::{Registry, load_registry};
