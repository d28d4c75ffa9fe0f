//! Preparing a contract for C: working out how its values lie in memory, and reporting the errors
//! that apply only to C.

use std::sync::Arc;

use super::identifiers::Identifiers;
use super::memory::Memory;
use super::names::{self, Prefix};
use super::sizes::refuse_large_values;
use crate::backend::clashes::Clashes;
use crate::contract::Checked;
use crate::diagnostic::Faults;
use crate::model;

#[derive(Debug)]
pub struct Lowered {
    pub contract: Arc<Checked>,
    pub prefix: Prefix,
    pub memory: Memory,
}

/// Works out what the C generator needs to know about `contract`, and adds the errors that apply
/// only to C to `faults`. Returns `None` if `faults` then has any error.
pub fn lower(contract: &Arc<Checked>, _: &model::Contract, faults: &mut Faults) -> Option<Lowered> {
    // The types of a faulty contract may not fit together.
    let was_faulty = faults.has_errors();
    refuse_merged_members(contract, faults);
    if was_faulty {
        return None;
    }
    let prefix = Prefix::of(contract);
    let memory = Memory::of(contract);
    refuse_large_values(contract, &memory, faults);
    Identifiers::claim_all(contract, &prefix, &memory, faults);
    (!faults.has_errors()).then(|| Lowered { contract: Arc::clone(contract), prefix, memory })
}

/// Reports the members of one struct or union that would have the same name.
fn refuse_merged_members(contract: &Checked, faults: &mut Faults) {
    let mut clashes = Clashes { contract, language: "C", faults };
    clashes.among_fields(|field, _| names::member(field));
    for def in &contract.types {
        let with_fields = def.body.variants().iter().filter(|it| !it.fields.list.is_empty());
        clashes.among(with_fields.map(|variant| &variant.item), names::member);
    }
    for channel in contract.all_channels() {
        clashes.among(channel.messages.iter().map(|message| &message.item), names::member);
    }
}
