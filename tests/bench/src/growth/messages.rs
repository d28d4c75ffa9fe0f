//! Builds the inputs of the `scaling` benchmark: sample messages that are made longer by repeating
//! the entries of their lists.

use crate::operation::Operation;
use crate::payload::{self, Payload};
use crate::timing::Lap;
use crate::workload::{AnyWorkload, Workload};
use anyhow::{Context, Result};

use super::FACTORS;

/// The operations that the `scaling` benchmark measures, each with its column heading.
pub const OPERATIONS: [(&str, Operation); 4] = [
    ("`decode`", Operation::Decode),
    ("`view`", Operation::View),
    ("`validate`", Operation::Validate),
    ("`encode`", Operation::Encode),
];

/// The versions of one sample message, one for each size in [`FACTORS`]. In the version for size
/// 10, for example, the message's lists are ten times as long.
pub type Sizes = [Box<dyn AnyWorkload>; FACTORS.len()];

/// Returns the messages that the `scaling` benchmark measures: one sample, at each size in
/// [`FACTORS`], of each benchmarked payload that consists mostly of lists.
pub fn load() -> Result<Vec<Sizes>> {
    Ok(vec![
        sizes::<payload::ModDeclarations>(|value, factor| {
            repeat(&mut value.shared, factor);
            repeat(&mut value.server, factor);
            repeat(&mut value.client, factor);
            repeat(&mut value.commands_server, factor);
            repeat(&mut value.commands_client, factor);
            repeat(&mut value.synced_resources, factor);
        })?,
        sizes::<payload::TxnResults>(repeat)?,
        sizes::<payload::UiRegistrations>(repeat)?,
        sizes::<payload::UiStateMap>(|value, factor| repeat(&mut value.fields, factor))?,
    ])
}

/// Returns a benchmark closure for each operation on each size of each message, ordered by message,
/// then operation, then size.
pub fn laps(messages: &[Sizes]) -> Vec<Lap<'_>> {
    let mut laps = Vec::new();
    for sizes in messages {
        for (_, operation) in OPERATIONS {
            laps.extend(sizes.iter().map(|message| message.lap(operation)));
        }
    }
    laps
}

/// Returns the longest sample message of `P` at each size in [`FACTORS`]. `grow(value, factor)`
/// makes the value's lists `factor` times as long. The longest message is used because fixed costs
/// affect it least.
fn sizes<P: Payload>(grow: impl Fn(&mut P::Value, usize)) -> Result<Sizes> {
    let messages = Workload::<P>::load()?.messages;
    let longest = messages.iter().max_by_key(|message| message.len()).context("no messages")?;
    let [small, large] = FACTORS.map(|factor| {
        let mut value = P::decode(longest)?;
        grow(&mut value, factor);
        Workload::<P>::new(vec![P::encode(&value)])
    });
    Ok([Box::new(small?), Box::new(large?)])
}

fn repeat<T: Clone>(list: &mut Vec<T>, factor: usize) {
    let len = list.len();
    (1..factor).for_each(|_| list.extend_from_within(..len));
}
