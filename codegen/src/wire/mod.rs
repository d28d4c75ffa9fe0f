//! The wire runtime. The inspector runs on it, and each generated crate gets a copy of its files.
//!
//! So those files use only `core` and `alloc`, reach each other through `super`, and hold no tests.

#![allow(dead_code, reason = "generated crates use more than the inspector")]

mod buffer;
mod containers;
pub mod decode;
pub mod encode;
pub mod envelope;
pub mod error;
pub mod format;
pub mod limits;
mod payload;
pub mod reader;
mod scalars;
pub mod sink;
mod text;
mod varint;

#[cfg(test)]
mod tests;
