//! Refusing names that differ in the contract but become the same in Rust.

use crate::backend::clashes::Clashes;
use crate::backend::rust::names;
use crate::contract::{Checked, Item, TypeDef};
use crate::diagnostic::Faults;

/// The constant that the generator defines on every type of bounded length.
const TYPE_CONSTANT: &str = "MAX_ENCODED_LEN";

pub fn refuse(contract: &Checked, faults: &mut Faults) {
    let mut clashes = Clashes { contract, language: "Rust", faults };
    clashes.among_types(names::type_name);
    clashes.among(contract.pending.iter().map(|part| &part.item), names::type_name);
    clashes.among_constants(names::constant, &names::PAYLOAD_CONSTANTS);
    clashes.among_services(names::module, names::method);
    clashes.among_modules(names::module, names::module_of_channel);
    clashes.among_cases(names::type_name);
    clashes.among_fields(|field: &Item, _| names::field_name(field));
    clashes.among_flags(|flag| names::constant(&flag.name));
    let flags = contract.types.iter().flat_map(TypeDef::named_bits).map(|flag| &flag.item);
    for Item { name, span, .. } in flags.filter(|it| names::constant(&it.name) == TYPE_CONSTANT) {
        let message = format!(
            "`{name}` is `{TYPE_CONSTANT}` in Rust, and the type already has a constant with that \
             name"
        );
        faults.error(*span, message).help("rename it; names never go on the wire");
    }
}
