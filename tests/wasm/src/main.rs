//! Builds a sample Manifold mod (a game plugin) for wasm32, checks it in wasmtime, and prints its
//! size. With the argument `bench`, measures the codecs' speed as wasm instead.

mod bench;
mod checks;
mod guests;
mod host;
#[path = "../guest/src/probe.rs"]
mod probe;
mod sizes;
mod tally;

use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::guests::{Codec, Toolchain};
use crate::host::Mod;
use crate::tally::Tally;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run() -> Result<ExitCode> {
    let toolchain = Toolchain::find()?;
    match std::env::args().nth(1).as_deref() {
        None => {
            let tally = check(&toolchain)?;
            println!("\n{tally}");
            Ok(if tally.all_passed() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
        }
        Some("bench") => bench::run(&toolchain).map(|()| ExitCode::SUCCESS),
        Some(other) => bail!("unknown argument `{other}`"),
    }
}

fn check(toolchain: &Toolchain) -> Result<Tally> {
    let mut tally = Tally::default();

    // Check the normal exchange of messages with a guest built on each codec, to show that the
    // guests whose sizes are compared all do the same work.
    for codec in [Codec::Generated, Codec::Compact, Codec::Postcard] {
        let guest = Mod::compile(&toolchain.build(codec, "z")?)?;
        tally.run(codec.name(), &guest, checks::EXCHANGE);
    }
    for codec in [Codec::Generated, Codec::Compact] {
        let guest = Mod::compile(&toolchain.build_for_testing(codec)?)?;
        tally.run(&format!("garbage, {}", codec.name()), &guest, checks::GARBAGE);
        tally.run(&format!("32 bits, {}", codec.name()), &guest, checks::POINTER_WIDTH);
    }

    let sizes = sizes::measure(toolchain)?;
    // At `z` the two guests are about the same size. The margin of 3% lets a compiler favour either.
    let is_small = sizes.iter().all(|sizes| {
        let max_percent = if sizes.opt_level == "z" { 103 } else { 100 };
        sizes.compact * 100 <= sizes.postcard * max_percent
    });
    tally.record("size", "with `compact` the guest is no larger than serde's, +3% at z", is_small);
    println!("\n{}", sizes::table(&sizes));
    Ok(tally)
}
