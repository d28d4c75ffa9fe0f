//! Messages made longer by repeating the entries of their lists.

use anyhow::{Context, Result};
use contract_bench::operation::Operation;
use contract_bench::payload::{self, Payload};
use contract_bench::timing::Pass;
use contract_bench::workload::{Entry, Workload};

use crate::FACTORS;

/// The operations that are measured, and their names.
pub const OPERATIONS: [(&str, Operation); 4] = [
    ("`decode`", Operation::Decode),
    ("`view`", Operation::View),
    ("`validate`", Operation::Validate),
    ("`encode`", Operation::Encode),
];

/// One message at each of [`FACTORS`].
pub type Sizes = [Box<dyn Entry>; FACTORS.len()];

/// A message for each workload that is made of lists.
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

/// A pass for each message, operation and size, with the last changing fastest.
pub fn passes(messages: &[Sizes]) -> Vec<Pass<'_>> {
    let mut passes = Vec::new();
    for sizes in messages {
        for (_, operation) in OPERATIONS {
            passes.extend(sizes.iter().map(|message| message.pass(operation)));
        }
    }
    passes
}

/// Grows the workload's longest message, in which fixed costs count least.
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
