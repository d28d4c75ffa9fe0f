//! Reading and writing values whose Rust type differs from what is encoded: a field whose type was
//! narrower in an older format of an envelope, a user's own type, or a `Box`.

#![allow(dead_code, unused_imports, reason = "which ones are used depends on the contract")]

mod adapter_types;
mod boxed;
mod older_shapes;
mod refusals;
mod user_types;

pub use self::adapter_types::{Across, AtMost, Bridge, Narrow, Present, Text};
pub use self::boxed::{Boxed, BoxedIn};
pub use self::refusals::{Attempt, Refusal, Report};
#[cfg(any(test, feature = "views"))]
use super::borrowed;
use super::wire;
