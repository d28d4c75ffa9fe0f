//! Runs our clients against postcard-rpc's server, and its `HostClient` against our server.

#![allow(clippy::duplicate_mod, reason = "`client_checks.rs` is compiled for each kind of client")]

mod async_client;
mod client_on_streams;
mod client_on_tcp;
mod host_client;
mod our_server;
mod raw_frames;

use std::time::Duration;

use rpc_tests::process::RealServer;

/// The timeout of what must succeed, which is long enough for a busy machine.
const PATIENCE: Duration = Duration::from_secs(30);

fn real_server(key_bytes: usize) -> RealServer {
    RealServer::start(env!("CARGO_BIN_EXE_real-server"), key_bytes).unwrap()
}
