//! The Rust runtime. The inspector runs on it, and each generated crate gets a copy of its parts.
//!
//! So the parts reach each other through `super`, and hold no tests. This file is not copied: it
//! compiles for the tests what a generated crate has behind its features.

#![expect(unexpected_cfgs, reason = "the features are those of a generated crate")]

// Its macros are in scope only after it.
#[macro_use]
pub mod wire;

#[cfg(test)]
pub mod borrowed;
#[cfg(test)]
pub mod data;
mod markers;
pub mod payload;
mod tables;
#[cfg(test)]
mod tests;
