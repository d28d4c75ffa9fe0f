//! The clients of a service. `session` has the rules and does no I/O. `blocking` runs a session on
//! threads, and `tokio_client` runs one on tasks.

pub mod blocking;
pub mod error;
mod numbers;
pub mod options;
mod outbox;
mod routing;
mod session;
mod shared;
mod sleepers;
mod subscribers;
mod tcp;
mod threads;
#[cfg(feature = "tokio-util")]
pub mod tokio_client;
#[cfg(feature = "tokio-util")]
mod tokio_tasks;
pub mod transport;
pub mod waiting;

use super::{call_error, description, frame_format, frames, rpc_header, service_limits, wire};
