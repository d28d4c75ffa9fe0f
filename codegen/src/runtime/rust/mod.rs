//! The Rust runtime. The inspector runs on it, and each generated crate gets a copy of its parts.
//!
//! So the parts reach each other through `super`, and hold no tests. The copy's list of parts is
//! made from this one, without `test` in the conditions and the parts that its contract does not need.
//! It may be a module of a crate of the 2021 edition, so no part has `$crate` or a `let` chain.

#![expect(unexpected_cfgs, reason = "the features are those of a generated crate")]

// Its macros are in scope only after it.
#[macro_use]
pub mod wire;

#[cfg(test)]
pub mod adapted;
#[cfg(test)]
pub mod no_alloc;
#[cfg(any(test, feature = "views"))]
#[macro_use]
pub mod borrowed;
#[cfg(test)]
pub mod bounded;
#[cfg(any(test, feature = "data"))]
mod bounded_references;
#[cfg(any(test, feature = "data"))]
pub mod data;
pub mod frame_heap;
pub mod frame_lists;
pub mod frames;
pub mod info;
#[macro_use]
mod markers;
pub mod payload;
pub mod repr;
#[cfg(any(test, feature = "serde"))]
mod serde_bounded;
#[cfg(any(test, feature = "serde"))]
mod serde_fixed;
#[cfg(any(test, feature = "serde"))]
pub mod serde_text;
#[cfg(any(test, feature = "views"))]
pub mod set_view;
#[macro_use]
mod tables;
#[cfg(test)]
mod tests;
pub mod text;
