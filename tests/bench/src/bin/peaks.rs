//! Prints the peak heap use of each lap of a section, in bytes, one on a line.

use std::env;

use anyhow::{Result, bail};
use contract_bench::growth::contracts::Contracts;
use contract_bench::growth::messages;
use contract_bench::timing::Lap;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> Result<()> {
    match env::args().nth(1).as_deref() {
        Some("scaling") => report(messages::laps(&messages::load()?)),
        Some("generator") => report(Contracts::write()?.laps()),
        _ => bail!("usage: peaks scaling|generator"),
    }
    Ok(())
}

/// Each lap runs only once, so an arena starts empty and its growth counts.
fn report(laps: Vec<Lap<'_>>) {
    for mut lap in laps {
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        lap();
        let peak = HEAP.peak_usage() - before;
        println!("{peak}");
    }
}
