//! Services: the dispatcher of a server, which does no I/O and needs no heap, and the clients.
//!
//! The public API is what the generated `services` module re-exports. The other items here are only
//! for use by generated code.

#![allow(dead_code, reason = "which parts are used depends on the contract and the features")]
#![deny(clippy::expect_used, clippy::panic, clippy::unreachable, clippy::unwrap_used)]

pub mod call_error;
#[cfg(feature = "std")]
pub mod client;
pub mod description;
pub mod dispatch;
pub mod frame_format;
pub mod own_header;

use super::{frames, rpc_header, service_limits, wire};
