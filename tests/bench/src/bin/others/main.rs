//! The `others` benchmark: facet-postcard and bitcode against postcard, on the same values.

mod libraries;
mod mirrors;

use std::array;
use std::time::Duration;

use anyhow::{Context, Result};
use contract_bench::operation::Operation;
use contract_bench::payload::{self, Payload};
use contract_bench::table::{Table, ratio};
use contract_bench::timing::{best_times, geometric_mean};
use contract_bench::workload::Workload;
use facet::Facet;

use self::libraries::{BitcodeDerive, BitcodeSerde, FacetPostcard, Library, Native};
use self::mirrors::{for_bitcode, for_facet};

const BUDGET_PER_WORKLOAD: Duration = Duration::from_secs(2);

const HEADINGS: [&str; 6] = [
    "Our decode",
    "Our encode",
    "facet decode",
    "facet encode",
    "bitcode decode",
    "bitcode encode",
];

struct Row {
    workload: &'static str,
    speedups: [f64; HEADINGS.len()],
    bitcode_mode: &'static str,
}

macro_rules! row {
    ($payload:ident, $module:ident, $mode:ident) => {{
        let workload = Workload::<payload::$payload>::load()?;
        let bitcode = row!(@$mode workload, $module)?;
        measure::<_, for_facet::payloads::$module::Value>(&workload, &bitcode, stringify!($mode))?
    }};
    (@derive $workload:ident, $module:ident) => {
        BitcodeDerive::<for_bitcode::payloads::$module::Value>::new(&$workload.messages)
    };
    (@serde $workload:ident, $module:ident) => {
        BitcodeSerde::new(&$workload)
    };
}

fn main() -> Result<()> {
    let rows = [
        row!(ModDeclarations, mod_declarations, derive),
        row!(ReadValue, read_value, derive),
        row!(TxnResults, txn_results, serde),
        row!(UiEvent, ui_event, serde),
        row!(UiRegistrations, ui_registrations, serde),
        row!(UiStateMap, ui_state_map, serde),
    ];
    let mut table = Table::new("Workload", HEADINGS.into_iter().chain(["bitcode mode"]));
    for row in &rows {
        let cells = row.speedups.into_iter().map(ratio);
        table.row(row.workload, cells.chain([row.bitcode_mode.to_owned()]));
    }
    let mean = |column: usize| geometric_mean(rows.iter().map(|row| row.speedups[column]));
    table.row("**Geometric mean**", (0..HEADINGS.len()).map(mean).map(ratio));
    println!("## Other libraries\n");
    println!("Speed as a multiple of postcard's `from_bytes` and `to_stdvec`.\n\n{table}");
    Ok(())
}

fn measure<P: Payload, F: Facet<'static>>(
    workload: &Workload<P>,
    bitcode: &dyn Library,
    bitcode_mode: &'static str,
) -> Result<Row> {
    let libraries: [&dyn Library; _] = [
        &Native(workload, [Operation::FromBytes, Operation::ToStdvec]),
        &Native(workload, [Operation::Decode, Operation::Encode]),
        &FacetPostcard::<F>::new(&workload.messages).context(P::INFO.name)?,
        bitcode,
    ];
    let mut laps: Vec<_> = libraries.into_iter().flat_map(Library::laps).collect();
    let times = best_times(&mut laps, BUDGET_PER_WORKLOAD);
    let (postcard, rest) = times.split_at(2);
    let speedups = array::from_fn(|column| postcard[column % 2] / rest[column]);
    Ok(Row { workload: P::INFO.name, speedups, bitcode_mode })
}
