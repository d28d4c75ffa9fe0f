//! Merges the types that were imported from the crate (the [`Draft`]) into the existing contract.
//!
//! The crate decides what is on the wire, and the names of fields and variants. Everything else in
//! the contract is kept: [`equivalence`] keeps its way of writing a shape, and [`refinement`] keeps
//! a more detailed description of the same bytes. [`defs`] merges each definition, and [`tables`]
//! drops what is no longer reached.

mod defs;
mod equivalence;
mod flags;
mod forms;
mod members;
mod merger;
mod refinement;
mod renames;
mod rust_names;
mod services;
mod tables;
mod variants;

use std::collections::BTreeSet;

use self::merger::Merger;
use super::document::{Document, shape_of_payload};
use super::draft::Draft;
use super::json_edit::{self, Object, as_text};
use super::roots::{Root, Roots};
use crate::json::Json;

pub struct Merged {
    pub json: Json,
    /// The names of the placeholders (pending parts) for types that could not be imported, but for
    /// which the existing contract already has a shape. That shape is kept instead.
    pub described: BTreeSet<String>,
    /// The names of the types and pending parts that the old contract lacked.
    pub added: BTreeSet<String>,
    /// What the merge removed from the contract, as phrases for the user: types that are no longer
    /// used, and keys that no longer fit.
    pub removed: Vec<String>,
    /// The shapes that keep a bound which the crate lacks.
    pub own_bounds: BTreeSet<String>,
}

/// Merges the imported types in `draft`, and the payloads in `roots`, into the contract `old`.
/// `owner` is the value of the `owner` key for new payloads, where the others have one. If
/// `drops_defaults` is set, a field whose shape changed loses its default.
pub fn merge(
    old: &Document<'_>,
    draft: &Draft,
    roots: &Roots,
    owner: &str,
    drops_defaults: bool,
) -> Merged {
    let mut merger = Merger::new(old, draft, drops_defaults);
    let mut payloads = Object::of(json_edit::get(old.json, "payloads"));
    for root in roots.payloads.iter().filter(|root| !root.is_of_a_service) {
        payloads.set(&root.payload, merger.payload(root, owner));
    }
    let services = merger.services(roots);
    let defs = merger.defs();
    let (json, removed) = tables::assemble(payloads, services, defs, &merger, roots);
    let json = rust_names::add(json, &merger);
    let names = ["types", "pending"].into_iter().flat_map(|table| json_edit::members(&json, table));
    let added =
        names.filter(|(name, _)| !old.types.contains_key(name) && !old.pending.contains_key(name));
    let added = added.map(|(name, _)| name.into()).collect();
    let removed = removed.iter().map(|name| format!("the type `{name}`"));
    let removed = removed.chain(merger.dropped).collect();
    Merged { json, described: merger.described, added, removed, own_bounds: merger.own_bounds }
}

impl Merger<'_> {
    fn payload(&mut self, root: &Root, owner: &str) -> Json {
        let old = self.old.payload(&root.payload);
        let mut payload = Object::of_either_form(old, "shape");
        let shape = self.root_shape(root, old.and_then(shape_of_payload));
        let is_stated = |key| old.is_none() && forms::payloads_state(self.old, key);
        payload.fill("class", is_stated("class").then_some("schema"));
        payload.fill("owner", is_stated("owner").then_some(owner));
        if let Some(origin) = &root.origin {
            payload.set_before(&["shape"], "origin", &**origin);
        }
        let written =
            json_edit::get(self.old.json, "payloads").and_then(|it| it.get(&root.payload));
        let written = written.map(|node| node.value.get("shape").unwrap_or(node));
        payload.set("shape", merger::shape_json(&shape, written));
        payload.fill("versioning", is_stated("versioning").then_some("track"));
        forms::shortened(payload, "shape", old.and_then(as_text).is_some())
    }
}
