//! `cargo xtask bench`: prints Markdown tables of ratios measured within one run.

mod codecs;
mod suite;

use anyhow::Result;
use clap::{Parser, Subcommand};
use contract_bench::operation::Operation;
use contract_bench::timing::Pass;

/// Runs one section of the benchmark, or all of them.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// The generated crate against postcard
    Codecs,
    /// Runs one contender without timing it, for callgrind (`--toggle-collect='*::spin'`) or perf
    Spin { workload: String, operation: Operation, passes: u64 },
}

fn main() -> Result<()> {
    match Cli::parse().command {
        None | Some(Command::Codecs) => codecs::run(),
        Some(Command::Spin { workload, operation, passes }) => {
            spin(suite::load_one(&workload)?.pass(operation), passes);
            Ok(())
        }
    }
}

/// Never inlined, so that a profiler can tell the passes from the loading.
#[inline(never)]
fn spin(mut pass: Pass<'_>, passes: u64) {
    (0..passes).for_each(|_| pass());
}
