//! Ways for a value whose Rust type is not that of its bytes: a field in an earlier shape, a type of
//! the user's own, or a box.

#![allow(dead_code, unused_imports, reason = "which ones are used depends on the contract")]

mod adapters;
mod boxed;
mod earlier;
mod replaced;

pub use self::adapters::{Across, AtMost, Bridge, Narrow, Present, Text};
pub use self::boxed::{Boxed, BoxedIn};
#[cfg(any(test, feature = "views"))]
use super::borrowed;
use super::wire;
