//! Refusing names that differ in the contract but become the same in Rust.

use crate::backend::clashes::Clashes;
use crate::backend::rust::names;
use crate::contract::{Checked, Item};
use crate::diagnostic::Faults;

pub fn refuse(contract: &Checked, faults: &mut Faults) {
    let mut clashes = Clashes { contract, language: "Rust", faults };
    clashes.among_types(names::type_name);
    clashes.among(contract.pending.iter().map(|part| &part.item), names::type_name);
    clashes.among_constants(names::constant, &names::PAYLOAD_CONSTANTS);
    clashes.among_modules(names::module, names::module_of_channel);
    clashes.among_cases(names::type_name);
    clashes.among_fields(|field: &Item, _| names::field_name(field));
}
