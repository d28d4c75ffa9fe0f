//! The `calls` benchmark: each generated client and postcard-rpc's `HostClient` call `ping` on one
//! `real-server` over loopback. It reads memory from `/proc`, so it runs on Linux.
//!
//! Each measurement is a process of its own, which prints a [`Measurement`] as a line of JSON. For
//! a Rust client that process is this program, with the arguments `client NAME ADDRESS IN_FLIGHT
//! CALLS`. The argument `rust` leaves out the other languages.

mod contenders;
mod rust_clients;

use std::collections::BTreeMap;
use std::env;
use std::net::SocketAddr;

use anyhow::{Context, Result, bail, ensure};
use rpc_tests::process::RealServer;

use self::contenders::Contender;
use self::rust_clients::{HOST_CLIENT, Measurement};

const IN_FLIGHT: [usize; 2] = [1, 64];
const ROUNDS: usize = 11;
const MEMORY_CALLS: u32 = 1_000_000;
/// The most bytes by which memory may differ. A leak of one byte a call would exceed it.
const MEMORY_TOLERANCE: u64 = MEMORY_CALLS as u64 - 1;

/// The calls a second of each client in one round, by name.
type Round = BTreeMap<String, f64>;

fn main() -> Result<()> {
    // `cargo bench` adds `--bench`.
    let arguments = Vec::from_iter(env::args().skip(1).filter(|it| it != "--bench"));
    let contenders = match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["client", name, address, in_flight, calls] => {
            let measured =
                rust_clients::measure(name, address.parse()?, in_flight.parse()?, calls.parse()?)?;
            println!("{}", serde_json::to_string(&measured)?);
            return Ok(());
        }
        ["rust"] => Contender::in_rust()?,
        [] => Contender::all()?,
        _ => bail!("usage: cargo xtask rpc bench [rust]"),
    };
    let server = RealServer::start(env!("CARGO_BIN_EXE_real-server"), 1)?;
    print_speeds(&contenders, server.address)?;
    print_memory(&contenders, server.address)
}

fn print_speeds(contenders: &[Contender], address: SocketAddr) -> Result<()> {
    let mut columns = IN_FLIGHT.map(|_| Vec::new());
    let mut names = Vec::new();
    for round in 0..ROUNDS {
        for (in_flight, rounds) in IN_FLIGHT.into_iter().zip(&mut columns) {
            let mut speeds = Round::new();
            // Each round starts with another contender, so that none always follows a pause.
            for contender in contenders.iter().cycle().skip(round).take(contenders.len()) {
                for measured in contender.measure_speed(address, in_flight)? {
                    names.extend(
                        (!names.contains(&measured.client)).then(|| measured.client.clone()),
                    );
                    speeds.insert(measured.client, measured.calls_per_second);
                }
            }
            rounds.push(speeds);
        }
    }

    println!("## Calls\n");
    println!("| Client | One at a time | Ratio | 64 in flight | Ratio |\n|---|--:|--:|--:|--:|");
    for name in &names {
        print!("| {name} |");
        for rounds in &columns {
            let baseline = baseline(rounds)?;
            let ratios = sorted(rounds.iter().map(|round| round[name] / round[baseline]));
            let [low, median, high] = [1, 2, 3].map(|quartile| ratios[quartile * ROUNDS / 4]);
            print!(" {:.0} | {median:.2}× ({low:.2}–{high:.2}) |", median_speed(rounds, name));
        }
        println!();
    }
    Ok(())
}

/// Returns the name of `HostClient` on the transport that has the higher median in `rounds`. The
/// higher speed of each round would be no fair baseline, since noise alone would raise it.
fn baseline(rounds: &[Round]) -> Result<&String> {
    let names = rounds[0].keys().filter(|name| name.starts_with(HOST_CLIENT));
    let faster = names.max_by(|a, b| median_speed(rounds, a).total_cmp(&median_speed(rounds, b)));
    faster.context("`HostClient` was not measured")
}

fn median_speed(rounds: &[Round], name: &str) -> f64 {
    sorted(rounds.iter().map(|round| round[name]))[ROUNDS / 2]
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values
}

fn print_memory(contenders: &[Contender], address: SocketAddr) -> Result<()> {
    println!("\n| Client | Before, kB | After a million calls, kB |\n|---|--:|--:|");
    let mut grown = Vec::new();
    for contender in contenders {
        for measured in contender.measure_memory(address, MEMORY_CALLS)? {
            let Measurement { client, memory_before, memory_after, .. } = measured;
            println!("| {client} | {} | {} |", memory_before / 1000, memory_after / 1000);
            if memory_after > memory_before + MEMORY_TOLERANCE {
                grown.push(client);
            }
        }
    }
    ensure!(grown.is_empty(), "memory has grown: {}", grown.join("; "));
    Ok(())
}
