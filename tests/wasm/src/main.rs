//! Builds a mod for wasm32, runs it in wasmtime, and prints its size.

mod checks;
mod guests;
mod host;
mod sizes;
mod tally;

use std::process::ExitCode;

use anyhow::Result;

use crate::guests::{Codec, Toolchain};
use crate::host::Mod;
use crate::tally::Tally;

fn main() -> ExitCode {
    match run() {
        Ok(tally) => {
            println!("\n{tally}");
            if tally.all_passed() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<Tally> {
    let toolchain = Toolchain::find()?;
    let mut tally = Tally::default();

    // Running both shows that the sizes are those of guests that do the same work.
    for codec in [Codec::Generated, Codec::Postcard] {
        let guest = Mod::compile(&toolchain.build(codec, "z")?)?;
        tally.run(codec.name(), &guest, checks::EXCHANGE);
    }
    let guest = Mod::compile(&toolchain.build_for_testing()?)?;
    tally.run("garbage", &guest, checks::GARBAGE);
    tally.run("32 bits", &guest, checks::WIDTH);

    println!("\n{}", sizes::table(&toolchain)?);
    Ok(tally)
}
