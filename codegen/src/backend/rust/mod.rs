//! The Rust backend: [`lower`] makes a [`Plan`] or finds faults, and [`emit`] writes the crate.

mod emit;
mod lower;
mod memory;
mod names;
mod plan;
mod uses;

pub use self::emit::emit;
pub use self::lower::{is_non_exhaustive, lower};
pub use self::plan::Plan;
