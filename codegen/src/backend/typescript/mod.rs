//! The TypeScript backend: `lower` checks that a contract suits the language, and `emit` writes
//! the package.
//!
//! The package is JavaScript with declarations beside it, so that it runs with no build step.

mod edits;
mod emit;
mod lower;
mod names;

pub use self::edits::needs_edit;
pub use self::emit::emit;
pub use self::lower::lower;
