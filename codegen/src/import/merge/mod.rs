//! Laying a draft over the contract that people have.
//!
//! The crate decides what is on the wire, and the names of fields and variants. All else that the
//! contract says stays: [`spelling`] keeps its way of writing a shape, and [`wire`] a description
//! that says more of the same bytes. [`defs`] goes through the members of each type, and [`tables`]
//! drops what is no longer reached.

mod defs;
mod members;
mod merger;
mod renames;
mod spelling;
mod tables;
mod variants;
mod wire;

use std::collections::BTreeSet;

use self::merger::Merger;
use super::document::{Document, term};
use super::draft::Draft;
use super::object::{self, Object};
use super::roots::{Root, Roots};
use crate::json::Json;

pub struct Merged {
    pub json: Json,
    /// The pending parts of the draft that the contract describes.
    pub described: BTreeSet<String>,
    /// The types and pending parts that are new.
    pub added: BTreeSet<String>,
    /// What the contract had and has lost: types that nothing reaches now, and defaults.
    pub removed: Vec<String>,
}

/// `owner` answers for the payloads that are new. With `drops_defaults`, a field whose shape has
/// changed does not keep its default.
pub fn merge(
    old: &Document<'_>,
    draft: &Draft,
    roots: &Roots,
    owner: &str,
    drops_defaults: bool,
) -> Merged {
    let mut merger = Merger::new(old, draft, drops_defaults);
    let mut payloads = Object::of(object::get(old.json, "payloads"));
    for root in &roots.payloads {
        payloads.set(&root.payload, merger.payload(root, owner));
    }
    let defs = merger.defs();
    let (json, removed) = tables::assemble(old, payloads, defs, &merger);
    let names = ["types", "pending"].into_iter().flat_map(|table| object::members(&json, table));
    let added =
        names.filter(|(name, _)| !old.types.contains_key(name) && !old.pending.contains_key(name));
    let added = added.map(|(name, _)| name.into()).collect();
    let defaults = merger.dropped_defaults.iter().map(|field| format!("the default of `{field}`"));
    let removed = removed.iter().map(|name| format!("`{name}`")).chain(defaults).collect();
    Merged { json, described: merger.described, added, removed }
}

impl Merger<'_> {
    fn payload(&mut self, root: &Root, owner: &str) -> Object {
        let old = self.old.payload(&root.payload);
        let mut payload = Object::of(old);
        let written = old.and_then(|old| term(old, "shape"));
        let shape = match (&root.parts, written) {
            // The contract alone knows how the parts are put together.
            (Some(parts), Some(mut shape)) => {
                shape.edit_all(&mut |term| {
                    if let Some(part) = term.name().and_then(|name| parts.get(&name)) {
                        *term = self.term(&self.draft.roots[*part], Some(term));
                    }
                });
                shape
            }
            (_, written) => self.term(&self.draft.roots[root.whole], written.as_ref()),
        };
        payload.fill("class", Some("schema"));
        payload.fill("owner", Some(owner));
        if let Some(origin) = &root.origin {
            payload.set_before(&["shape"], "origin", &**origin);
        }
        payload.set("shape", merger::spelt(&shape, old.and_then(|old| old.get("shape"))));
        payload.fill("versioning", Some("track"));
        payload
    }
}
