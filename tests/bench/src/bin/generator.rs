//! The `generator` benchmark: how the generator's time and memory grow with the contract's size.

use std::time::Duration;

use anyhow::Result;
use contract_bench::growth::contracts::Contracts;
use contract_bench::growth::{FACTORS, peaks};
use contract_bench::table::{Table, ratio};
use contract_bench::timing::best_times;

const BUDGET: Duration = Duration::from_secs(15);

fn main() -> Result<()> {
    let contracts = Contracts::write()?;
    let peaks = peaks("generator")?;
    let times = best_times(&mut contracts.laps(), BUDGET);

    let mut table = Table::new("Contract size", ["Time", "Peak heap"]);
    for ((factor, seconds), bytes) in FACTORS.iter().zip(&times).zip(&peaks) {
        let cells = [format!("{:.0} ms", seconds * 1e3), format!("{:.1} MB", bytes / 1e6)];
        table.row(&format!("{factor}×"), cells);
    }
    table.row("**Ratio**", [times, peaks].map(|costs| ratio(costs[1] / costs[0])));
    println!("## Generator\n\nLoading, checking and generating in memory.\n\n{table}");
    Ok(())
}
