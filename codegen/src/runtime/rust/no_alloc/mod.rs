//! The runtime of a crate with `"alloc": false`, which gets these parts in place of those above.
//!
//! A module with a `path` is one that both runtimes have.

#![allow(clippy::duplicate_mod, reason = "the shared parts must build with either `wire`")]

// Its macros are in scope only after it.
#[macro_use]
pub mod wire;

pub mod adapted;
pub mod bounded;
#[cfg(any(test, feature = "data"))]
#[path = "../bounded_references.rs"]
mod bounded_references;
#[cfg(any(test, feature = "data"))]
#[path = "../data/mod.rs"]
pub mod data;
mod frame_errors;
#[cfg(any(test, feature = "alloc"))]
#[path = "../frame_lists.rs"]
pub mod frame_lists;
#[path = "../frames/mod.rs"]
pub mod frames;
#[path = "../info.rs"]
pub mod info;
#[macro_use]
mod markers;
/// The generator writes this one for each contract.
#[cfg(any(test, feature = "alloc"))]
mod members {
    pub const NAMES: &[&str] = &["0", "1", "Err", "Ok", "key", "value"];
}
pub mod payload;
#[path = "../repr.rs"]
pub mod repr;
#[cfg(feature = "defmt")]
mod repr_defmt;
#[cfg(any(test, feature = "serde"))]
#[path = "../serde_bounded.rs"]
mod serde_bounded;
#[cfg(any(test, feature = "serde"))]
#[path = "../serde_fixed.rs"]
mod serde_fixed;
#[macro_use]
#[path = "../tables.rs"]
mod tables;
#[cfg(test)]
mod tests;
