//! Edits that change names and nothing else.

use super::places::{pick, swap_two};
use super::{Edit, allowed, other};
use crate::gate_property::model::{Contract, Definition, Shape, same_name};
use crate::gate_property::random::{
    CHANNEL_NAMES, Draft, FIELD_NAMES, PAYLOAD_NAMES, VARIANT_NAMES,
};

pub const EDITS: &[Edit] = &[
    allowed("respell a field", |draft| rename_field(draft, respelt)),
    allowed("respell a variant", |draft| rename_variant(draft, respelt)),
    allowed("respell a message", |draft| rename_message(draft, respelt)),
    allowed("respell a channel", |draft| rename_channel(draft, respelt)),
    allowed("respell a type", |draft| {
        let name = draft.pick_type(|_| true)?;
        rename_type(&mut draft.contract, &name, &respelt(&name))
    }),
    allowed("respell a payload", |draft| {
        let name = draft.pick_payload()?;
        rename_payload(&mut draft.contract, &name, &respelt(&name))
    }),
    allowed("give a struct, enum or flags a fresh name", |draft| {
        let name = draft.pick_type(Definition::has_named_members)?;
        // Flags that were released as an alias or newtype had only that name.
        let mut released = draft.released.iter().flat_map(|old| &old.types);
        if released.any(|(old, each)| same_name(old, &name) && !each.has_named_members()) {
            return None;
        }
        let fresh = draft.fresh("Renamed");
        rename_type(&mut draft.contract, &name, &fresh)
    }),
    allowed("rename a payload that has sites or named messages", |draft| {
        let name = draft.pick_payload().filter(|name| draft.may_lose_name(name))?;
        let fresh = draft.fresh("renamed");
        draft.contract.pin_message_names(&name);
        rename_payload(&mut draft.contract, &name, &fresh)
    }),
    other("rename a field", |draft| {
        let name = draft.name(FIELD_NAMES);
        rename_field(draft, |_| name)
    }),
    other("rename a variant", |draft| {
        let name = draft.name(VARIANT_NAMES);
        rename_variant(draft, |_| name)
    }),
    other("rename a message", |draft| {
        let name = draft.name(PAYLOAD_NAMES);
        rename_message(draft, |_| name)
    }),
    other("rename a channel", |draft| {
        let name = draft.name(CHANNEL_NAMES);
        rename_channel(draft, |_| name)
    }),
    other("rename any type or alias", |draft| {
        let name = draft.pick_type(|_| true)?;
        let unused = draft.unused_type_name();
        rename_type(&mut draft.contract, &name, &unused)
    }),
    other("rename any payload", |draft| {
        let name = draft.pick_payload()?;
        let new_name = draft.name(PAYLOAD_NAMES);
        rename_payload(&mut draft.contract, &name, &new_name)
    }),
    other("swap the names of two fields", |Draft { contract, rng, .. }| {
        swap_two(rng, contract.field_lists().flatten().map(|field| &mut field.name))
    }),
    other("swap the names of two variants", |Draft { contract, rng, .. }| {
        swap_two(rng, contract.variant_lists().flatten().map(|variant| &mut variant.name))
    }),
    other("swap the names of two channels", |Draft { contract, rng, .. }| {
        swap_two(rng, contract.channels.iter_mut().map(|channel| &mut channel.name))
    }),
    other("swap the names of two messages", |Draft { contract, rng, .. }| {
        for payload in contract.payloads.clone() {
            contract.pin_message_names(&payload.name);
        }
        swap_two(rng, contract.messages_mut().map(|message| &mut message.name))
    }),
    other("swap the names of two types", |draft| {
        let names = [draft.pick_type(|_| true)?, draft.pick_type(|_| true)?];
        swap_names(&mut draft.contract, names, rename_type)
    }),
    other("swap the names of two payloads", |draft| {
        let names = [draft.pick_payload()?, draft.pick_payload()?];
        if draft.rng.bool() {
            names.iter().for_each(|name| draft.contract.pin_message_names(name));
        }
        swap_names(&mut draft.contract, names, rename_payload)
    }),
];

/// `name` with other letter case or separators.
fn respelt(name: &str) -> String {
    if name.contains('-') {
        name.replace('-', "_")
    } else if name.contains('_') {
        name.replace('_', "")
    } else if name == name.to_uppercase() {
        name.to_lowercase()
    } else {
        name.to_uppercase()
    }
}

fn rename_field(draft: &mut Draft, rename: impl FnOnce(&str) -> String) -> Option<()> {
    let type_name = draft.pick_type(Definition::has_named_members)?;
    let Draft { contract, rng, .. } = draft;
    let field = pick(rng, contract.types.get_mut(&type_name)?.field_lists().flatten())?;
    let new_name = rename(&field.name);
    for header in contract.channels.iter_mut().filter_map(|channel| channel.header.as_mut()) {
        if header.type_name == type_name && header.select == field.name {
            header.select.clone_from(&new_name);
        }
    }
    field.name = new_name;
    Some(())
}

fn rename_variant(draft: &mut Draft, rename: impl FnOnce(&str) -> String) -> Option<()> {
    let variant = pick(&mut draft.rng, draft.contract.variant_lists().flatten())?;
    variant.name = rename(&variant.name);
    Some(())
}

fn rename_message(draft: &mut Draft, rename: impl FnOnce(&str) -> String) -> Option<()> {
    let payload = draft.pick_payload()?;
    draft.contract.pin_message_names(&payload);
    let messages = draft.contract.messages_mut().filter(|message| message.payload == payload);
    let name = pick(&mut draft.rng, messages)?.name.as_mut()?;
    *name = rename(name);
    Some(())
}

fn rename_channel(draft: &mut Draft, rename: impl FnOnce(&str) -> String) -> Option<()> {
    let channel = pick(&mut draft.rng, &mut draft.contract.channels)?;
    channel.name = rename(&channel.name);
    Some(())
}

fn rename_type(contract: &mut Contract, from: &str, to: &str) -> Option<()> {
    let definition = contract.types.remove(from)?;
    contract.types.insert(to.into(), definition);
    let reference = Shape::Named(from.into());
    for shape in contract.shapes_where(|shape| *shape == reference) {
        *shape = Shape::Named(to.into());
    }
    let headers = contract.channels.iter_mut().filter_map(|channel| channel.header.as_mut());
    headers.filter(|each| each.type_name == from).for_each(|each| each.type_name = to.into());
    Some(())
}

fn rename_payload(contract: &mut Contract, from: &str, to: &str) -> Option<()> {
    contract.payloads.iter_mut().find(|payload| payload.name == from)?.name = to.into();
    contract.redirect_messages(from, to);
    Some(())
}

fn swap_names(
    contract: &mut Contract,
    [first, second]: [String; 2],
    rename: fn(&mut Contract, &str, &str) -> Option<()>,
) -> Option<()> {
    rename(contract, &first, "spare")?;
    rename(contract, &second, &first)?;
    rename(contract, "spare", &second)
}
