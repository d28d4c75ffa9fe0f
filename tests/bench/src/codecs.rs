//! The `codecs` section: the generated crate against postcard.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use contract_bench::operation::Operation;
use contract_bench::table::{Table, ratio};
use contract_bench::timing::{geometric_mean, race};
use contract_bench::workload::Entry;

use crate::suite;

const BUDGET: Duration = Duration::from_secs(10);

struct Column {
    heading: &'static str,
    ours: Operation,
    against: Operation,
    target: &'static str,
}

const COLUMNS: [Column; 6] = {
    use Operation::*;
    [
        Column { heading: "`view`", ours: View, against: FromBytes, target: "3.2×" },
        Column { heading: "`validate`", ours: Validate, against: FromBytes, target: "3.7×" },
        Column { heading: "`decode`", ours: Decode, against: FromBytes, target: "1.35×" },
        Column { heading: "`encode`", ours: Encode, against: ToStdvec, target: "1.6×" },
        Column { heading: "`encode_into`", ours: EncodeInto, against: ToSlice, target: "1.8×" },
        Column { heading: "Clone floor", ours: Clone, against: FromBytes, target: "" },
    ]
};

const BASELINES: [(&str, Operation); 3] = [
    ("`from_bytes`", Operation::FromBytes),
    ("`to_stdvec`", Operation::ToStdvec),
    ("`to_slice`", Operation::ToSlice),
];

/// Seconds for a pass over one workload.
type Times = BTreeMap<Operation, f64>;

pub fn run() -> Result<()> {
    let suite = suite::load()?;
    let times = measure(&suite);
    println!("## Codecs\n");
    println!("Speed as a multiple of postcard's: `encode` against `to_stdvec`, `encode_into`");
    println!("against `to_slice`, and the rest against `from_bytes`.\n");
    println!("{}", ratios(&suite, &times));
    println!("Further targets: 7× for `view` on mod-declarations, and no workload below 1×.\n");
    println!("Postcard's own speed, in MB/s:\n\n{}", baselines(&suite, &times));
    Ok(())
}

/// All workloads share one race, so that a slow second does not fall on one of them alone.
fn measure(suite: &[Box<dyn Entry>]) -> Vec<Times> {
    let operations = Operation::value_variants();
    let mut passes: Vec<_> = suite
        .iter()
        .flat_map(|entry| operations.iter().map(|&operation| entry.pass(operation)))
        .collect();
    race(&mut passes, BUDGET)
        .chunks(operations.len())
        .map(|times| operations.iter().copied().zip(times.iter().copied()).collect())
        .collect()
}

fn ratios(suite: &[Box<dyn Entry>], times: &[Times]) -> Table {
    let speedup = |column: &Column, times: &Times| times[&column.against] / times[&column.ours];
    let mut table = Table::new("Workload", COLUMNS.map(|column| column.heading));
    for (entry, times) in suite.iter().zip(times) {
        table.row(entry.name(), COLUMNS.map(|column| ratio(speedup(&column, times))));
    }
    let means = COLUMNS.map(|column| geometric_mean(times.iter().map(|t| speedup(&column, t))));
    table.row("**Geometric mean**", means.map(ratio));
    table.row("Target", COLUMNS.map(|column| column.target));
    table
}

fn baselines(suite: &[Box<dyn Entry>], times: &[Times]) -> Table {
    let mut table = Table::new("Workload", BASELINES.map(|(heading, _)| heading));
    for (entry, times) in suite.iter().zip(times) {
        let megabytes = entry.bytes() as f64 / 1e6;
        let speeds = BASELINES.map(|(_, operation)| megabytes / times[&operation]);
        table.row(entry.name(), speeds.map(|speed| format!("{speed:.0}")));
    }
    table
}
