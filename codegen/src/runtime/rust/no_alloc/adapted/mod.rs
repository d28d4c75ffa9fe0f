//! Reading and writing values whose Rust type differs from what is encoded: a field whose type was
//! narrower in an older format of an envelope, or a user's own type.

#![allow(dead_code, unused_imports, reason = "which ones are used depends on the contract")]

#[path = "../../adapted/adapter_types.rs"]
mod adapter_types;
mod older_shapes;
#[path = "../../adapted/refusals.rs"]
mod refusals;
mod user_types;

pub use self::adapter_types::{Across, AtMost, Bridge, Narrow, Present, Text};
pub use self::refusals::{Attempt, Refusal, Report};
use super::wire;
