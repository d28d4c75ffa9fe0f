//! The Rust backend. `lower` reports the errors that apply only to Rust and makes a
//! [`CratePlan`], which holds every decision about the generated crate. `emit` then writes the
//! crate.

mod deprecation;
#[cfg(feature = "cli")]
mod edits;
mod emit;
mod lower;
mod memory;
mod meta;
mod names;
mod plan;
mod requirements;
mod special_shapes;
mod substitutes;

#[cfg(feature = "cli")]
pub use self::edits::{Crate, needs_edit};
pub use self::emit::emit;
pub use self::lower::lower;
#[cfg(feature = "cli")]
pub use self::lower::lower_with_options;
#[cfg(feature = "import")]
pub use self::names::{is_identifier, snake, upper_camel};
pub use self::plan::CratePlan;
use crate::model;

fn has_heap(options: Option<&model::Rust>) -> bool {
    options.and_then(|rust| rust.alloc).unwrap_or(true)
}
