//! The blocking client on any reader and writer, with a thread for each call in flight.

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
    let socket = process::connect(address).unwrap();
    Client::with_options(socket.try_clone().unwrap(), socket, options)
}

fn start_delay(client: &Client, delay: Delay) -> impl Future<Output = Result<u32, ClientError>> {
    let client = client.clone();
    let caller = std::thread::spawn(move || client.delay(&delay));
    async { caller.join().unwrap() }
}
