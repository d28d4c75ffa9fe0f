//! Loads and checks Manifold's I/O signatures, which declare a component's inputs and outputs. The
//! contract defines their types, and this crate has the rules that types cannot express.
//!
//! [`Signatures::load`] reads and checks the signatures of mods. [`Signatures::check_link`] checks
//! that an output may be wired to an input, and [`Value::convert`] converts an output's value to
//! the input's type. Running an input's handler is the engine's job.

mod link;
mod rules;
mod signatures;
mod value;

pub use self::link::{Direction, Link, LinkError, Ports};
pub use self::signatures::{KnownKeys, Signatures};
pub use self::value::{Fixed, Text, Value, ValueError, reaches};
