//! Merges flags: those of a `bitflags!` type, and those that only the contract names.

use super::members::{BODIES, in_contract_spelling, set_body};
use crate::check::flags_reprs;
use crate::check::shape_syntax::Keyword;
use crate::contract::{Int, Scalar};
use crate::import::draft::{DraftFlag, Entry};
use crate::import::json_edit::{Object, get, items, number, text, whole_number};
use crate::json::Json;

/// The integer of `entry`, if it is an alias or newtype of one that flags may have.
fn repr_of(entry: &Entry) -> Option<Int> {
    let content = entry.body.content()?;
    flags_reprs().find(|int| content.is(Keyword::Scalar(Scalar::Int(*int))))
}

fn bit_of(flag: &Json) -> Option<i128> {
    get(flag, "bit").and_then(whole_number)
}

/// Writes the flags of `entry` into `def`, whose previous definition is `old`. If the crate names no
/// bits, the contract's names stay. Returns `false` if there are no flags that fit the crate's type.
pub fn merge(def: &mut Object, entry: &Entry, old: Option<&Json>) -> bool {
    let Some(repr) = repr_of(entry) else { return false };
    let written = old.map_or(Vec::new(), |old| items(old, "flags"));
    if entry.flags.is_empty() {
        let fits = |flag: &&Json| bit_of(flag) < Some(repr.portable().bits.into());
        if written.is_empty() || !written.iter().all(fits) {
            return false;
        }
    } else {
        def.remove(&["tag", "fallback"]);
        set_body(def, "flags", merged(&entry.flags, &written).into());
    }
    def.set_before(&BODIES, "repr", &*repr.to_string());
    true
}

/// The crate's `flags`, each with the keys of the `written` flag that has its name, or else its
/// bit. They keep the contract's order, which is that of their JSON.
fn merged(flags: &[DraftFlag], written: &[&Json]) -> Vec<Json> {
    let names = in_contract_spelling(flags.iter().map(|flag| &*flag.name).collect(), written);
    let merged = flags.iter().zip(&names).map(|(flag, name)| {
        let is_renamed = |old: &&Json| {
            bit_of(old) == Some(flag.bit.into())
                && text(old, "name").is_none_or(|old| !names.contains(&old))
        };
        let namesake = written.iter().position(|old| text(old, "name") == Some(name));
        let position = namesake.or_else(|| written.iter().position(is_renamed));
        let mut merged = Object::of(position.map(|at| written[at]));
        merged.set("name", *name);
        merged.set("bit", number(flag.bit));
        merged.fill("doc", flag.doc.as_deref());
        (position.unwrap_or(usize::MAX), Json::from(merged))
    });
    let mut merged: Vec<_> = merged.collect();
    merged.sort_by_key(|(position, _)| *position);
    merged.into_iter().map(|(_, flag)| flag).collect()
}
