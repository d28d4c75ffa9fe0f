//! The blocking client on a socket, with its pipeline for calls in flight.

use std::net::SocketAddr;

use rpc_tests::generated::services::lamp::Client;
use rpc_tests::generated::services::{ClientError, ClientOptions};
use rpc_tests::generated::types::Delay;
use rpc_tests::process;

macro_rules! wait {
    ($call:expr) => {
        $call
    };
}

#[path = "client_checks.rs"]
mod checks;

fn connect(address: SocketAddr, options: ClientOptions) -> Client {
    Client::over_tcp(process::connect(address).unwrap(), options)
}

fn start_delay(client: &Client, delay: Delay) -> impl Future<Output = Result<u32, ClientError>> {
    let pending = client.pipeline().delay(&delay);
    async { pending.wait() }
}
