//! Refusing names that differ in the contract, but not in Rust.

use std::collections::HashMap;

use crate::backend::rust::names;
use crate::check::is_valid_name;
use crate::contract::{Checked, Class, Fields, Item, Style};
use crate::diagnostic::Faults;

pub fn refuse(contract: &Checked, faults: &mut Faults) {
    let (constants, payloads) = (contract.constants.iter(), contract.payloads.iter());
    refuse_merges(contract.type_items(), names::type_name, faults);
    refuse_merges(constants.map(|it| &it.item), |item| names::constant(&item.name), faults);
    refuse_merges(contract.pending.iter().map(|part| &part.item), names::type_name, faults);
    refuse_merges(payloads.map(|it| &it.item), |item| names::module(&item.name), faults);
    let channels = contract.channels.iter().map(|channel| &channel.item);
    refuse_merges(channels, |item| names::module_of_channel(&item.name), faults);
    for channel in &contract.channels {
        refuse_merges(channel.messages.iter().map(|it| &it.item), names::type_name, faults);
    }
    for def in &contract.types {
        let variants = def.body.variants().iter();
        refuse_merges(variants.map(|variant| &variant.item), names::type_name, faults);
        def.body.groups().for_each(|(_, fields)| check_fields(fields, faults));
    }
    for payload in &contract.payloads {
        if let Class::Packed(fields) = &payload.class {
            check_fields(fields, faults);
        }
    }
    for constant in contract.schemas().filter_map(|(_, schema)| schema.constant.as_ref()) {
        if names::PAYLOAD_CONSTANTS.contains(&names::constant(&constant.name).as_str()) {
            let message = format!("a payload's module already has a constant `{}`", constant.name);
            faults.error(constant.span, message);
        }
    }
}

fn check_fields(fields: &Fields, faults: &mut Faults) {
    if fields.style == Style::Struct {
        refuse_merges(fields.list.iter().map(|field| &field.item), names::field_name, faults);
    }
}

fn refuse_merges<'c>(
    items: impl Iterator<Item = &'c Item>,
    rust_name: fn(&Item) -> String,
    faults: &mut Faults,
) {
    let mut taken = HashMap::new();
    for item @ Item { name, span, .. } in items.filter(|item| is_valid_name(&item.name)) {
        let first = *taken.entry(rust_name(item)).or_insert(name);
        if first != name {
            let message = format!("`{first}` and `{name}` are both `{}` in Rust", rust_name(item));
            faults.error(*span, message).help("rename one; names never go on the wire");
        }
    }
}
