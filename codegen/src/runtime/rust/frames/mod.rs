//! Messages in a byte stream. Nothing here can panic, and only the adapters do I/O.
//!
//! What `channels` does not export is for generated code alone.

#![allow(dead_code, reason = "which parts are used depends on the contract and the features")]
#![deny(clippy::arithmetic_side_effects, clippy::indexing_slicing)]
#![deny(clippy::expect_used, clippy::panic, clippy::unreachable, clippy::unwrap_used)]

pub mod channel;
mod cobs;
#[cfg(feature = "tokio-util")]
pub mod codec;
pub mod deframer;
pub mod error;
#[cfg(feature = "std")]
pub mod io;
pub mod layout;
#[cfg(any(feature = "embedded-io", feature = "embedded-io-async"))]
pub mod port;
pub mod reader;
mod shift;

use super::wire;
