//! Prints the peak heap use of each pass of a section, in bytes, one on a line.

use std::env;

use anyhow::{Result, bail};
use contract_bench::timing::Pass;
use contract_bench_growth::contracts::Contracts;
use contract_bench_growth::messages;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> Result<()> {
    match env::args().nth(1).as_deref() {
        Some("scaling") => report(messages::passes(&messages::load()?)),
        Some("generator") => report(Contracts::write()?.passes()),
        _ => bail!("usage: peaks scaling|generator"),
    }
    Ok(())
}

/// Each pass runs only once, so an arena starts empty and its growth counts.
fn report(passes: Vec<Pass<'_>>) {
    for mut pass in passes {
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        pass();
        let peak = HEAP.peak_usage() - before;
        println!("{peak}");
    }
}
