//! The C backend: `lower` checks that a contract suits the language, and `emit` writes the header,
//! the sources and `CMakeLists.txt`.

mod c_type;
mod edits;
mod emit;
mod identifiers;
mod lower;
mod memory;
mod names;
mod runtime;
mod sizes;

pub use self::edits::needs_edit;
pub use self::emit::emit;
pub use self::lower::lower;
