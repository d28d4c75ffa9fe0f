//! The `scaling` benchmark: time and memory per byte as a message grows.

use std::time::Duration;

use anyhow::Result;
use contract_bench::growth::messages::{self, OPERATIONS, Sizes};
use contract_bench::growth::{FACTORS, peaks};
use contract_bench::table::{Table, ratio};
use contract_bench::timing::best_times;

const BUDGET: Duration = Duration::from_secs(6);

fn main() -> Result<()> {
    let messages = messages::load()?;
    let peaks = peaks("scaling")?;
    let times = best_times(&mut messages::laps(&messages), BUDGET);
    let nanoseconds: Vec<_> = times.iter().map(|seconds| seconds * 1e9).collect();
    let [small, large] = FACTORS;
    println!("## Scaling\n\nEach cell goes from {small}× to {large}× the message size.\n");
    println!("Nanoseconds per byte:\n\n{}", per_byte(&messages, &nanoseconds));
    println!("Peak allocated bytes per byte:\n\n{}", per_byte(&messages, &peaks));
    Ok(())
}

/// Builds a table of time or memory per message byte, for the small and the large size of each
/// message. `costs` has one figure for each closure that [`messages::laps`] returns, in that order.
fn per_byte(messages: &[Sizes], costs: &[f64]) -> Table {
    let headings = ["Bytes"].into_iter().chain(OPERATIONS.map(|(name, _)| name));
    let mut table = Table::new("Workload", headings);
    let rows = costs.as_chunks().0.chunks(OPERATIONS.len());
    for ([small, large], row) in messages.iter().zip(rows) {
        let bytes = format!("{} → {}", small.bytes(), large.bytes());
        let cells = row.iter().map(|[small_cost, large_cost]| {
            change(small_cost / small.bytes() as f64, large_cost / large.bytes() as f64)
        });
        table.row(small.name(), [bytes].into_iter().chain(cells));
    }
    table
}

fn change(from: f64, to: f64) -> String {
    if from == 0.0 {
        format!("0 → {to}")
    } else {
        format!("{from:.2} → {to:.2} ({})", ratio(to / from))
    }
}
