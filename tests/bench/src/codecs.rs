//! The generated crate against postcard, natively and inside a wasm module.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use crate::operation::Operation;
use crate::suite;
use crate::table::Table;
use crate::timing::race;
use crate::workload::Entry;

const BUDGET: Duration = Duration::from_secs(10);

/// Each column's heading, our operation, and postcard's.
const COLUMNS: [(&str, Operation, Operation); 6] = {
    use Operation::*;
    [
        ("`view`", View, FromBytes),
        ("`validate`", Validate, FromBytes),
        ("`decode`", Decode, FromBytes),
        ("`encode`", Encode, ToStdvec),
        ("`encode_into`", EncodeInto, ToSlice),
        ("Clone floor", Clone, FromBytes),
    ]
};

const BASELINES: [(&str, Operation); 3] = [
    ("`from_bytes`", Operation::FromBytes),
    ("`to_stdvec`", Operation::ToStdvec),
    ("`to_slice`", Operation::ToSlice),
];

/// Seconds for a lap over one workload.
type Times = BTreeMap<Operation, f64>;

/// Measures every workload, and returns the tables as Markdown.
pub fn report() -> Result<String> {
    let suite = suite::load()?;
    let times = measure(&suite);
    Ok(format!(
        "Speed as a multiple of postcard's: `encode` against `to_stdvec`, `encode_into`\n\
         against `to_slice`, and the rest against `from_bytes`.\n\n{}\n\
         Postcard's own speed, in MB/s:\n\n{}",
        ratios(&suite, &times),
        baselines(&suite, &times),
    ))
}

/// All workloads share one race, so that a slow second does not fall on one of them alone.
fn measure(suite: &[Box<dyn Entry>]) -> Vec<Times> {
    let operations = Operation::value_variants();
    let mut laps: Vec<_> = suite
        .iter()
        .flat_map(|entry| operations.iter().map(|&operation| entry.lap(operation)))
        .collect();
    race(&mut laps, BUDGET)
        .chunks(operations.len())
        .map(|times| operations.iter().copied().zip(times.iter().copied()).collect())
        .collect()
}

fn ratios(suite: &[Box<dyn Entry>], times: &[Times]) -> Table {
    let rows = suite.iter().zip(times).map(|(entry, times)| {
        (entry.name(), COLUMNS.map(|(_, ours, theirs)| times[&theirs] / times[&ours]))
    });
    Table::of_ratios(COLUMNS.map(|(heading, ..)| heading), &rows.collect::<Vec<_>>())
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
