//! The Python backend: `lower` checks that a contract suits the language, and `emit` writes the
//! package.

mod edits;
mod emit;
mod lower;
mod names;
mod version;

pub use self::edits::needs_edit;
pub use self::emit::emit;
pub use self::lower::lower;
