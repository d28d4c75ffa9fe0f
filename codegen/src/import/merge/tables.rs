//! Puts the merged definitions into the contract's `constants`, `types` and `pending`, and removes
//! those that are no longer used.

use std::collections::{HashMap, HashSet};

use super::defs::Defs;
use super::merger::Merger;
use crate::import::document::{Document, UsedNames};
use crate::import::json_edit::{Object, get, members};
use crate::import::roots::Roots;
use crate::json::Json;

/// The top-level keys of a contract that hold definitions, in the order in which they follow
/// `payloads`.
const TABLES: [&str; 3] = ["constants", "types", "pending"];

/// The top-level keys that follow the [`TABLES`].
const USERS: [&str; 3] = ["registries", "channels", "services"];

fn names<'r>(reach: &'r UsedNames, table: &str) -> &'r HashSet<String> {
    match table {
        "constants" => &reach.constants,
        "types" => &reach.types,
        _ => &reach.pending,
    }
}

/// Returns the merged contract, and the names of the types that were removed from it.
pub fn assemble(
    payloads: Object,
    services: Object,
    defs: Defs<'_>,
    merger: &Merger<'_>,
    roots: &Roots,
) -> (Json, Vec<String>) {
    let Merger { old, renamed, renamed_members, .. } = merger;
    let mut contract = Object::of(Some(old.json));
    if !payloads.is_empty() {
        contract.set_before(&[&TABLES[..], &USERS].concat(), "payloads", payloads);
    }
    if !services.is_empty() {
        contract.set_before(&["rust"], "services", services);
    }
    let mut whole = contract.clone();
    for table in TABLES {
        let new = defs.iter().filter(|def| def.0 == table).map(|def| (def.1, &def.2));
        whole.set(table, combined(members(old.json, table), new));
    }
    merger.follow_renames(&mut whole, roots);
    whole
        .get("services")
        .into_iter()
        .for_each(|services| contract.set("services", services.clone()));
    let whole = Json::from(whole);
    let document = Document::new(&whole);

    // A definition that was already unused before the import is presumably there on purpose, so it
    // is kept.
    let was_reached = old.reach(old.roots());
    let is_spare = |table, name: &str| {
        get(old.json, table).is_some_and(|it| it.get(name).is_some())
            && !names(&was_reached, table).contains(name)
    };
    let spare = document.types.iter().filter(|(name, _)| is_spare("types", name));
    let reach = document.reach(document.roots().into_iter().chain(spare.map(|(_, def)| *def)));
    let stays = |table, name: &str| {
        // An entry of `pending` is a placeholder, so it is no longer needed once `types` defines
        // the same name.
        let is_described = table == "pending" && document.types.contains_key(name);
        names(&reach, table).contains(name) || is_spare(table, name) && !is_described
    };

    for (position, table) in TABLES.into_iter().enumerate() {
        let mut entries = members(&whole, table);
        entries.retain(|(name, _)| stays(table, name));
        if !entries.is_empty() {
            let followers = [&TABLES[position + 1..], &USERS].concat();
            contract.set_before(
                &followers,
                table,
                Object::from_iter(entries.into_iter().map(|(name, it)| (name, it.clone()))),
            );
        } else if !members(old.json, table).is_empty() {
            contract.remove(&[table]);
        }
    }

    let successors: HashMap<_, _> = renamed.iter().map(|(new, old)| (&**old, *new)).collect();
    let successor =
        |name| if stays("types", name) { Some(name) } else { successors.get(name).copied() };
    if let Some(rust) = get(old.json, "rust").filter(|rust| rust.get("types").is_some()) {
        let extras = members(rust, "types").into_iter().filter_map(|(name, extras)| {
            let name = if old.types.contains_key(name) { successor(name)? } else { name };
            Some((
                name,
                renamed_members.get(name).map_or(extras.clone(), |it| it.in_options(extras)),
            ))
        });
        let mut rust = Object::of(Some(rust));
        rust.set("types", Object::from_iter(extras));
        contract.set("rust", rust);
    }
    if get(old.json, "channels").is_some() {
        let channels = members(old.json, "channels").into_iter();
        let channels = channels.map(|(name, it)| (name, merger.with_renamed_header_fields(it)));
        contract.set("channels", Object::from_iter(channels));
    }
    let removed =
        members(old.json, "types").into_iter().filter(|(name, _)| successor(name).is_none());
    (contract.into(), removed.map(|(name, _)| name.into()).collect())
}

/// Combines the `old` and `new` entries of a JSON object such as `types`. Old entries keep their
/// order. New entries are sorted in among them if that order is alphabetical, and otherwise go
/// last.
fn combined<'j>(
    old: Vec<(&'j str, &'j Json)>,
    new: impl Iterator<Item = (&'j str, &'j Json)>,
) -> Object {
    let mut new: HashMap<_, _> = new.collect();
    let is_sorted = old.is_sorted_by_key(|(name, _)| *name);
    let kept = old.into_iter().map(|(name, def)| (name, new.remove(name).unwrap_or(def)));
    let mut all: Vec<_> = kept.collect();
    let unsorted = if is_sorted { 0 } else { all.len() };
    all.extend(new);
    all[unsorted..].sort_by_key(|(name, _)| *name);
    all.into_iter().map(|(name, def)| (name, def.clone())).collect()
}
