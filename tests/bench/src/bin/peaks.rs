//! Prints the peak heap use of each case in the `scaling` or `generator` benchmark, in bytes, one
//! on a line.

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

/// Runs each benchmark closure in `laps` once and prints its peak heap use in bytes. There is no
/// warm-up run, so the figure for `view` includes the memory that its arena allocates on first use.
fn report(laps: Vec<Lap<'_>>) {
    for mut lap in laps {
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        lap();
        let peak = HEAP.peak_usage() - before;
        println!("{peak}");
    }
}
