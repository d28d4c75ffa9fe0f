//! Compares the speed of the generated crate with that of an earlier commit's, in one process.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
#[cfg(feature = "against-itself")]
use contract_bench::payload::generated as earlier;
use contract_bench::payload::generated::Payload as _;
use contract_bench::payload::{self, generated as current};
use contract_bench::table::Table;
use contract_bench::timing::{Lap, best_times, consume, lap};
use contract_bench::workload::Workload;

const BUDGET: Duration = Duration::from_secs(20);
const HEADINGS: [&str; 5] = ["`view`", "`validate`", "`decode`", "`encode`", "`encode_into`"];

/// Builds a benchmark closure for each of `view`, `validate`, `decode`, `encode` and `encode_into`,
/// in that order, for the payload `$module` of the generated crate `$library`. This is a macro
/// because the two crates compared share no types or traits.
macro_rules! laps {
    ($library:ident, $module:ident, $messages:expr) => {{
        use $library::payloads::$module::{decode, encode, encode_into, validate, view};

        let values = $messages.iter().map(|message| decode(message));
        let values = &*values.collect::<Result<Vec<_>, _>>()?.leak();
        ensure!(values.iter().map(|value| encode(value)).eq($messages.iter().cloned()));
        let mut arena = $library::Arena::new();
        let mut buffer = Vec::new();
        [
            lap($messages, move |message| {
                arena.reset();
                consume(view(message, &arena));
            }),
            lap($messages, |message| consume(validate(message))),
            lap($messages, |message| consume(decode(message))),
            lap(values, |value| consume(encode(value))),
            lap(values, move |value| {
                buffer.clear();
                encode_into(value, &mut buffer);
                black_box(buffer.as_slice());
            }),
        ]
    }};
}

macro_rules! contenders {
    ($($payload:ident $module:ident),*) => {[$({
        let messages = &*Workload::<payload::$payload>::load()?.messages.leak();
        let both = [laps!(earlier, $module, messages), laps!(current, $module, messages)];
        (payload::$payload::INFO.name, both)
    }),*]};
}

fn main() -> Result<()> {
    let contenders = contenders!(
        ModDeclarations mod_declarations, ReadValue read_value, TxnResults txn_results,
        UiEvent ui_event, UiRegistrations ui_registrations, UiStateMap ui_state_map
    );
    let names = contenders.each_ref().map(|(name, _)| *name);
    let mut laps: Vec<Lap<'_>> =
        contenders.into_iter().flat_map(|(_, both)| both).flatten().collect();
    let times = best_times(&mut laps, BUDGET);
    let rows = names.into_iter().zip(times.chunks(2 * HEADINGS.len())).map(|(name, times)| {
        let (earlier, current) = times.split_at(HEADINGS.len());
        (name, std::array::from_fn(|column| earlier[column] / current[column]))
    });
    println!("Speed as a multiple of the earlier crate's.\n");
    println!("{}", Table::of_ratios(HEADINGS, &rows.collect::<Vec<_>>()));
    Ok(())
}
