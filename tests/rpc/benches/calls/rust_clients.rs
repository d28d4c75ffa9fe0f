//! Measures one Rust client in this process.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::mpsc;
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use postcard_rpc::standard_icd::PingEndpoint;
use rpc_tests::generated::services::ClientOptions;
use rpc_tests::generated::services::lamp::{AsyncClient, Client};
use rpc_tests::host_client::{self, HostClient};
use rpc_tests::process::{connect, connect_async};
use serde::{Deserialize, Serialize};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

/// The start of the name of each client that is postcard-rpc's.
pub const HOST_CLIENT: &str = "`HostClient`";

/// Each client's name, and the function that connects it with some number of calls in flight.
pub const CLIENTS: [(&str, Connect); 6] = [
    ("`HostClient`, a write for each frame", |address, in_flight| {
        on_tokio(address, in_flight, host_client::direct)
    }),
    ("`HostClient`, batched writes", |address, in_flight| {
        on_tokio(address, in_flight, host_client::batching)
    }),
    ("Rust, `AsyncClient`", |address, in_flight| {
        on_tokio(address, in_flight, |socket| {
            let (reader, writer) = socket.into_split();
            AsyncClient::new(reader, writer)
        })
    }),
    ("Rust, `Client::over_tcp`", |address, in_flight| {
        Ok(on_one_thread(Client::over_tcp(connect(address)?, ClientOptions::new()), in_flight))
    }),
    ("Rust, `Client::new`", |address, in_flight| {
        let socket = connect(address)?;
        Ok(on_one_thread(Client::new(socket.try_clone()?, socket), in_flight))
    }),
    ("Rust, `Client::over_tcp`, a thread for each call", |address, in_flight| {
        Ok(on_threads(Client::over_tcp(connect(address)?, ClientOptions::new()), in_flight))
    }),
];

type Connect = fn(SocketAddr, u32) -> Result<Caller>;
/// Makes a number of calls, and checks each response.
type Caller = Box<dyn FnMut(u32) -> Result<()>>;

#[derive(Serialize, Deserialize)]
pub struct Measurement {
    pub client: String,
    pub calls_per_second: f64,
    /// Memory in bytes, after a warm-up.
    pub memory_before: u64,
    pub memory_after: u64,
}

pub fn measure(name: &str, address: SocketAddr, in_flight: u32, calls: u32) -> Result<Measurement> {
    let (_, connect) = CLIENTS.into_iter().find(|(it, _)| *it == name).context("no such client")?;
    let mut make_calls = connect(address, in_flight)?;
    make_calls(calls / 20)?;
    let memory_before = resident_bytes()?;
    let start = Instant::now();
    make_calls(calls)?;
    let calls_per_second = f64::from(calls) / start.elapsed().as_secs_f64();
    let memory_after = resident_bytes()?;
    Ok(Measurement { client: name.into(), calls_per_second, memory_before, memory_after })
}

fn resident_bytes() -> Result<u64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"));
    Ok(size.context("no resident size")?.trim().parse::<u64>()? * 1024)
}

fn check(number: u32, response: u32) -> Result<()> {
    ensure!(response == number, "ping {number} got the response {response}");
    Ok(())
}

/// The numbers that the caller `index` of `callers` sends.
fn share(index: u32, callers: u32, calls: u32) -> impl Iterator<Item = u32> {
    (index..calls).step_by(callers as usize)
}

/// Calls the blocking method, or for more than one call in flight the pipeline's.
fn on_one_thread(client: Client, in_flight: u32) -> Caller {
    Box::new(move |calls| {
        if in_flight == 1 {
            return (0..calls).try_for_each(|number| check(number, client.ping(number)?));
        }
        let mut started = (0..calls).map(|number| (number, client.pipeline().ping(number)));
        let mut pending = VecDeque::from_iter(started.by_ref().take(in_flight as usize));
        while let Some((number, reply)) = pending.pop_front() {
            check(number, reply.wait()?)?;
            pending.extend(started.next());
        }
        Ok(())
    })
}

/// Runs a thread for each call in flight. The same threads warm up and are measured, so that their
/// stacks are in both readings of memory.
fn on_threads(client: Client, in_flight: u32) -> Caller {
    let (report, results) = mpsc::channel();
    let callers = Vec::from_iter((0..in_flight).map(|index| {
        let (caller, batches) = mpsc::channel();
        let client = client.clone();
        let report = report.clone();
        thread::spawn(move || {
            for calls in batches {
                let call = |number| check(number, client.ping(number)?);
                _ = report.send(share(index, in_flight, calls).try_for_each(call));
            }
        });
        caller
    }));
    Box::new(move |calls| {
        callers.iter().try_for_each(|caller| caller.send(calls))?;
        callers.iter().try_for_each(|_| results.recv()?)
    })
}

trait AsyncPing: Clone + Send + 'static {
    fn call(&self, number: u32) -> impl Future<Output = Result<u32>> + Send;
}

impl AsyncPing for AsyncClient {
    async fn call(&self, number: u32) -> Result<u32> {
        Ok(self.ping(number).await?)
    }
}

impl AsyncPing for HostClient {
    async fn call(&self, number: u32) -> Result<u32> {
        Ok(self.send_resp::<PingEndpoint>(&number).await?)
    }
}

/// Runs a task for each call in flight, on a runtime of one thread.
fn on_tokio<C: AsyncPing>(
    address: SocketAddr,
    in_flight: u32,
    start: fn(TcpStream) -> C,
) -> Result<Caller> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let client = runtime.block_on(async { connect_async(address).map(start) })?;
    Ok(Box::new(move |calls| {
        runtime.block_on(async {
            let callers = (0..in_flight).map(|index| {
                let client = client.clone();
                async move {
                    for number in share(index, in_flight, calls) {
                        check(number, client.call(number).await?)?;
                    }
                    Ok(())
                }
            });
            JoinSet::from_iter(callers).join_all().await.into_iter().collect()
        })
    }))
}
