//! The wire runtime. The inspector runs on it, and each generated crate gets a copy of its files.
//!
//! So those files reach each other through `super` and hold no tests. They use only `core` and
//! `alloc`, but for the ones of the `views` and `data` features, which only tests compile here.

#![allow(dead_code, reason = "generated crates use more than the inspector")]

mod appender;
mod buffer;
#[macro_use]
mod containers;
pub mod decode;
pub mod encode;
pub mod envelope;
pub mod error;
mod fault;
pub mod format;
pub mod limits;
pub mod packed;
mod payload;
pub mod reader;
pub mod ron_name;
mod scalars;
pub mod sink;
mod text;
mod varint;

#[cfg(test)]
mod arena;
#[cfg(test)]
mod document;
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

// The names by which `own_view!` reaches the runtime.
#[cfg(test)]
use self::{arena::Arena, error::Error, format::Format, reader::Reader, view::View};
