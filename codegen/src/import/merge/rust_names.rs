//! Writes the `name` options that keep the crate's identifiers, such as `i32` or `_Neg5_5V`, where
//! the Rust backend would respell them.
//!
//! Only an item that is new to the contract gets one. So an import never renames anything in code
//! that is already generated, and an option that a person has deleted stays deleted.

use std::collections::HashSet;

use super::merger::Merger;
use crate::backend::rust::{is_identifier, snake, upper_camel};
use crate::import::document::{member_names, name_of};
use crate::import::draft::{Entry, EntryBody, Members};
use crate::import::json_edit::{Object, get, items, members, text};
use crate::import::names::normalized;
use crate::json::Json;

/// A type or variant in the contract, before and after the merge.
#[derive(Clone, Copy)]
struct Versions<'j> {
    old: Option<&'j Json>,
    new: Option<&'j Json>,
}

/// Returns the merged `contract` with the `name` options of its new items.
pub fn add(contract: Json, merger: &Merger<'_>) -> Json {
    let mut rust = Object::of(get(&contract, "rust"));
    let mut types = Object::of(rust.get("types"));
    // The backend refuses a field whose Rust name is also that of a type, or of a variant in scope.
    let type_names = members(&contract, "types").into_iter().map(|(name, _)| upper_camel(name));
    let idents = merger.draft.entries.iter().filter_map(|entry| entry.ident.clone());
    let reserved = type_names.chain(idents).chain(["Ok", "Err", "Some", "None"].map(String::from));
    let reserved: HashSet<_> = reserved.collect();
    for entry in &merger.draft.entries {
        let Some(new) = get(&contract, "types").and_then(|types| get(types, &entry.name)) else {
            continue;
        };
        let former = merger.renamed.get(&*entry.name).unwrap_or(&entry.name);
        let def = Versions { old: merger.old.types.get(&**former).copied(), new: Some(new) };
        types.edit(&entry.name, |options| of_type(options, entry, former, def, &reserved));
    }
    if types.is_empty() && !rust.has("types") {
        return contract;
    }
    rust.set("types", types);
    let mut contract = Object::of(Some(&contract));
    contract.set("rust", rust);
    contract.into()
}

fn of_type(
    options: &mut Object,
    entry: &Entry,
    former: &str,
    def: Versions<'_>,
    reserved: &HashSet<String>,
) {
    if def.old.is_none() || former != entry.name {
        // The backend refuses a type's name in lower case, which could hide a primitive type.
        let ident = entry.ident.as_deref().filter(|it| !it.starts_with(char::is_lowercase));
        set_name(options, &entry.name, ident, upper_camel, &[former]);
    }
    match &entry.body {
        EntryBody::Record(members) => of_fields(options, members, def, reserved),
        EntryBody::Enum(described) => options.edit("variants", |variants| {
            for variant in &described.variants {
                let find = |def| {
                    items(def, "enum").into_iter().find(|it| name_of(it) == Some(&variant.name))
                };
                let own = Versions { old: def.old.and_then(find), new: def.new.and_then(find) };
                variants.edit(&variant.name, |options| {
                    if own.old.is_none() && own.new.is_some() {
                        let old_names = def.old.map(member_names).unwrap_or_default();
                        let ident = variant.ident.as_deref();
                        set_name(options, &variant.name, ident, upper_camel, &old_names);
                    }
                    of_fields(options, &variant.members, own, reserved);
                });
            }
        }),
        EntryBody::Alias(_) | EntryBody::Pending(_) | EntryBody::Constant(_) => {}
    }
}

fn of_fields(
    options: &mut Object,
    members: &Members,
    owner: Versions<'_>,
    reserved: &HashSet<String>,
) {
    let Members::Struct(fields) = members else { return };
    let old_names = owner.old.map(member_names).unwrap_or_default();
    let new_names = owner.new.map(member_names).unwrap_or_default();
    let is_added = |name: &str| !old_names.contains(&name) && new_names.contains(&name);
    options.edit("fields", |all| {
        for field in fields.iter().filter(|field| is_added(&field.name)) {
            let ident = field.ident.as_deref().filter(|ident| !reserved.contains(*ident));
            all.edit(&field.name, |it| set_name(it, &field.name, ident, snake, &old_names));
        }
    });
}

/// Gives the new item `name` its `ident` from the source, if the backend's `spelling` differs from
/// that only in style. A renamed item has brought its options along, so first this removes a `name`
/// that only spells one of the `old_names`.
fn set_name(
    options: &mut Object,
    name: &str,
    ident: Option<&str>,
    spelling: fn(&str) -> String,
    old_names: &[&str],
) {
    let written = Json::from(options.clone());
    let is_stale = |option: &str| old_names.iter().any(|old| normalized(old) == normalized(option));
    if text(&written, "name").is_some_and(is_stale) {
        options.remove(&["name"]);
    }
    let is_respelled = |ident: &&str| {
        is_identifier(ident) && normalized(ident) == normalized(name) && spelling(name) != *ident
    };
    options.fill("name", ident.filter(is_respelled));
}
