//! The wire runtime. The inspector runs on it, and each generated crate gets a copy of its files.
//!
//! So those files reach each other through `super` and hold no tests. They use only `core` and
//! `alloc`, but for the ones of the `views` and `data` features, which only tests compile here.

#![allow(dead_code, reason = "generated crates use more than the inspector")]

mod appender;
mod buffer;
// Macros are in scope only after their module.
#[macro_use]
mod entries;
#[macro_use]
mod containers;
pub mod decode;
pub mod depth;
pub mod encode;
pub mod envelope;
pub mod error;
mod fault;
pub mod format;
mod heap;
pub mod limits;
pub mod memory;
pub mod packed;
mod payload;
pub mod reader;
pub mod ron_name;
mod scalars;
mod short;
pub mod sink;
mod slots;
mod text;
mod unread;
mod varint;

#[cfg(test)]
mod arena;
#[cfg(test)]
mod document;
#[cfg(test)]
mod limit_tests;
#[cfg(test)]
mod locate;
#[cfg(test)]
mod references;
#[cfg(test)]
mod registry;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod view;

/// Whether to leave out the quick paths. A generated crate has its own, which a feature sets.
const COMPACT: bool = false;

// The names by which `own_view!` reaches the runtime.
#[cfg(test)]
use self::{arena::Arena, error::Error, format::Format, reader::Reader, view::View};
