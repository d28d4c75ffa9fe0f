//! The `codecs` benchmark: the generated crate against postcard. It runs natively or as wasm.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use crate::operation::Operation;
use crate::suite;
use crate::table::Table;
use crate::timing::best_times;
use crate::workload::AnyWorkload;

const BUDGET: Duration = Duration::from_secs(10);

/// For each column of the table: its heading, the operation measured, and the postcard operation
/// that it is compared with.
const COLUMNS: [(&str, Operation, Operation); 6] = {
    use Operation::*;
    [
        ("`view`", View, FromBytes),
        ("`validate`", Validate, FromBytes),
        ("`decode`", Decode, FromBytes),
        ("`encode`", Encode, ToStdvec),
        ("`encode_into`", EncodeInto, ToSlice),
        ("`clone`", Clone, FromBytes),
    ]
};

const BASELINES: [(&str, Operation); 3] = [
    ("`from_bytes`", Operation::FromBytes),
    ("`to_stdvec`", Operation::ToStdvec),
    ("`to_slice`", Operation::ToSlice),
];

/// The seconds that each operation takes for all the messages of one workload.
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

/// Times every operation on every workload. All are interleaved in one run, so that a slow moment
/// on the machine does not affect just one workload.
fn measure(suite: &[Box<dyn AnyWorkload>]) -> Vec<Times> {
    let operations = Operation::value_variants();
    let mut laps: Vec<_> = suite
        .iter()
        .flat_map(|workload| operations.iter().map(|&operation| workload.lap(operation)))
        .collect();
    best_times(&mut laps, BUDGET)
        .chunks(operations.len())
        .map(|times| operations.iter().copied().zip(times.iter().copied()).collect())
        .collect()
}

fn ratios(suite: &[Box<dyn AnyWorkload>], times: &[Times]) -> Table {
    let rows = suite.iter().zip(times).map(|(workload, times)| {
        (workload.name(), COLUMNS.map(|(_, ours, theirs)| times[&theirs] / times[&ours]))
    });
    Table::of_ratios(COLUMNS.map(|(heading, ..)| heading), &rows.collect::<Vec<_>>())
}

fn baselines(suite: &[Box<dyn AnyWorkload>], times: &[Times]) -> Table {
    let mut table = Table::new("Workload", BASELINES.map(|(heading, _)| heading));
    for (workload, times) in suite.iter().zip(times) {
        let megabytes = workload.bytes() as f64 / 1e6;
        let speeds = BASELINES.map(|(_, operation)| megabytes / times[&operation]);
        table.row(workload.name(), speeds.map(|speed| format!("{speed:.0}")));
    }
    table
}
