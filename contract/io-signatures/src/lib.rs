//! The rules for Manifold's I/O signatures that are behaviour and not shape.
//!
//! [`Signatures::load`] reads and checks the signatures of mods, [`Signatures::check_link`] says
//! whether an output may be wired to an input, and [`Value::convert`] carries a value across.
//! Running an input's handler is the engine's job.

mod link;
mod rules;
mod signatures;
mod value;

pub use self::link::{Direction, Link, LinkError, Ports};
pub use self::signatures::{KnownKeys, Signatures};
pub use self::value::{Fixed, Text, Value, ValueError, reaches};
