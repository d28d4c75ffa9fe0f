//! Ways for a value whose Rust type is not that of its bytes: a field in an earlier shape, or a type
//! of the user's own.

#![allow(dead_code, unused_imports, reason = "which ones are used depends on the contract")]

#[path = "../../adapted/adapters.rs"]
mod adapters;
mod earlier;
mod replaced;

pub use self::adapters::{Across, AtMost, Bridge, Narrow, Present, Text};
use super::wire;
