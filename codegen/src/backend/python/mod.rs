//! The Python backend: `lower` checks that a contract suits the language, and `emit` writes the
//! package.

mod emit;
mod lower;
mod names;

pub use self::emit::emit;
pub use self::lower::lower;
