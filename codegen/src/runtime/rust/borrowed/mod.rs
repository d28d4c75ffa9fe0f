//! Views: decoded values that borrow from the message and from an arena.

mod arena;
mod containers;
pub(crate) mod map;
#[macro_use]
mod scalars;
#[macro_use]
mod tables;
mod view;

pub use self::arena::Arena;
pub use self::map::Map;
pub use self::view::View;
use super::wire;
