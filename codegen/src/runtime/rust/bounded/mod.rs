//! Codecs and borrowed forms (views) for strings, lists, maps and sets that have a maximum length.

mod owned;
#[cfg(any(test, feature = "views"))]
mod view;

#[cfg(any(test, feature = "views"))]
pub use self::view::Bounded;
use super::wire;
#[cfg(any(test, feature = "views"))]
use super::{borrowed, set_view};
