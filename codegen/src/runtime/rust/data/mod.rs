//! Loading the RON files of data registries.

mod advice;
mod document;
mod locate;
mod references;
mod registry;
mod watch;

pub use self::document::{Document, Fault};
pub use self::references::{Reference, Refers, Walk, references};
pub use self::registry::{Registry, load_registry};
