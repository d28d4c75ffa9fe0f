//! Strings, lists, maps and sets with a bound, for the contracts that have one.

mod owned;
#[cfg(any(test, feature = "views"))]
mod view;

#[cfg(any(test, feature = "views"))]
pub use self::view::Bounded;
use super::wire;
#[cfg(any(test, feature = "views"))]
use super::{borrowed, set_view};
