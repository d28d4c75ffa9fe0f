//! The Rust backend. `lower` reports the errors that apply only to Rust and makes a
//! [`CratePlan`], which holds every decision about the generated crate. `emit` then writes the
//! crate.

mod emit;
mod lifetimes;
mod lower;
mod memory;
mod meta;
mod names;
mod plan;
mod requirements;
mod special_shapes;
mod substitutes;

pub use self::emit::emit;
pub use self::lifetimes::Lifetimes;
pub use self::lower::{is_non_exhaustive, lower};
pub use self::plan::CratePlan;
use crate::model;

fn has_heap(options: Option<&model::Rust>) -> bool {
    options.and_then(|rust| rust.alloc).unwrap_or(true)
}
