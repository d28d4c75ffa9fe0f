//! Refusing names that differ in the contract but become the same in Rust.

use crate::backend::clashes::Clashes;
use crate::backend::rust::names;
use crate::contract::{Checked, Item};
use crate::diagnostic::Faults;

/// The constant that the generator defines on every type of bounded length.
const TYPE_CONSTANT: &str = "MAX_ENCODED_LEN";

pub fn refuse(contract: &Checked, faults: &mut Faults) {
    let mut clashes = Clashes { contract, language: "Rust", faults };
    clashes.among_types(names::type_name);
    clashes.among(contract.pending.iter().map(|part| &part.item), names::type_name);
    clashes.among_constants(names::constant, &names::PAYLOAD_CONSTANTS);
    clashes.among_modules(names::module, names::module_of_channel);
    clashes.among_cases(names::type_name);
    clashes.among_fields(|field: &Item, _| names::field_name(field));
    for flags in contract.types.iter().filter_map(|def| def.flags.as_ref()) {
        let items = flags.list.iter().map(|flag| &flag.item);
        clashes.among(items.clone(), |flag| names::constant(&flag.name));
        for Item { name, span, .. } in items.filter(|it| names::constant(&it.name) == TYPE_CONSTANT)
        {
            let message =
                format!("`{name}` is `{TYPE_CONSTANT}` in Rust, which the type has already");
            clashes.faults.error(*span, message).help("rename it; names never go on the wire");
        }
    }
}
