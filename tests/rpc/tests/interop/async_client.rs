//! The async client, with a task for each call in flight.

use std::net::SocketAddr;

use rpc_tests::generated::services::lamp::AsyncClient as Client;
use rpc_tests::generated::services::{ClientError, ClientOptions};
use rpc_tests::generated::types::Delay;
use rpc_tests::process;

macro_rules! wait {
    ($call:expr) => {
        $call.await
    };
}

#[path = "client_checks.rs"]
mod checks;

fn connect(address: SocketAddr, options: ClientOptions) -> Client {
    let (reader, writer) = process::connect_async(address).unwrap().into_split();
    Client::with_options(reader, writer, options)
}

fn start_delay(client: &Client, delay: Delay) -> impl Future<Output = Result<u32, ClientError>> {
    let client = client.clone();
    let caller = tokio::spawn(async move { client.delay(&delay).await });
    async { caller.await.unwrap() }
}
