//! Preparing a contract for TypeScript: working out the facts that code generation needs, and
//! reporting the errors that apply only to TypeScript.

use std::collections::HashSet;
use std::sync::Arc;

use super::names;
use crate::backend::clashes::Clashes;
use crate::backend::scripting::{BaseSizes, Footprints, PAYLOAD_CONSTANTS};
use crate::contract::Checked;
use crate::diagnostic::Faults;
use crate::model;

/// The memory in bytes that each kind of JavaScript value takes in V8 on a 64-bit machine, rounded
/// up.
const BASE_SIZES: BaseSizes = BaseSizes {
    small_int_bits: 16,
    number: 24,
    flags: 0,
    text: 32,
    bytes: 224,
    object: 48,
    wrapper: 40,
    keyed: 192,
    keyed_entry: 160,
};

#[derive(Debug)]
pub struct Lowered {
    pub contract: Arc<Checked>,
    pub footprints: Footprints,
    /// The TypeScript names of the contract's types. One such as `Map` hides the built-in type of
    /// that name.
    pub type_names: HashSet<String>,
}

/// Works out what the TypeScript generator needs to know about `contract`, and adds the errors that
/// apply only to TypeScript to `faults`. Returns `None` if `faults` then has any error.
pub fn lower(contract: &Arc<Checked>, _: &model::Contract, faults: &mut Faults) -> Option<Lowered> {
    let mut clashes = Clashes { contract, language: "TypeScript", faults };
    clashes.among_types(names::type_name);
    clashes.among_constants(names::constant, &PAYLOAD_CONSTANTS);
    clashes.among_services(names::module, names::method);
    clashes.among_modules(names::module, names::module);
    clashes.among_flags(names::type_name);
    clashes.among_fields(names::property);
    if faults.has_errors() {
        return None;
    }
    Some(Lowered {
        type_names: contract.type_items().map(names::type_name).collect(),
        footprints: Footprints::new(contract, &BASE_SIZES),
        contract: Arc::clone(contract),
    })
}
