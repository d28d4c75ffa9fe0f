//! Framing, for sending messages over a byte stream. No code here can panic, and only `codec`, `io`
//! and `port` deal with I/O.
//!
//! The public API is what the generated `channels` module re-exports. The other items here are only
//! for use by generated code.

#![allow(dead_code, reason = "which parts are used depends on the contract and the features")]
#![deny(clippy::arithmetic_side_effects, clippy::indexing_slicing)]
#![deny(clippy::expect_used, clippy::panic, clippy::unreachable, clippy::unwrap_used)]

mod byte_copy;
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

use super::wire;
