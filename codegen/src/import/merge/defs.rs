//! Builds the JSON definition of each imported type, constant and pending part, keeping what the
//! existing contract already says about it.

use super::members::{BODIES, set_body};
use super::merger::{Merger, shape_json};
use super::refinement;
use crate::import::document;
use crate::import::draft::{Entry, EntryBody, Members};
use crate::import::json_edit::{Object, number};
use crate::json::Json;

/// Merged definitions, each as its contract table (`types`, `constants` or `pending`), its name and
/// its JSON.
pub type Defs<'a> = Vec<(&'static str, &'a str, Json)>;

impl<'a> Merger<'a> {
    pub fn defs(&mut self) -> Defs<'a> {
        let entries = &self.draft.entries;
        let def = |entry: &'a Entry| {
            let (table, json) = match &entry.body {
                EntryBody::Constant(value) => ("constants", number(value)),
                EntryBody::Pending(work) => {
                    let mut part = Object::of(self.old.pending.get(&*entry.name).copied());
                    part.fill_before(&["work"], "doc", entry.doc.as_deref());
                    part.fill("work", Some(&**work));
                    ("pending", part.into())
                }
                EntryBody::Alias(_) | EntryBody::Record(_) | EntryBody::Enum(_) => {
                    ("types", self.def(entry).into())
                }
            };
            (table, &*entry.name, json)
        };
        entries.iter().map(def).collect()
    }

    fn def(&mut self, entry: &Entry) -> Object {
        let name = self.renamed.get(&*entry.name).unwrap_or(&entry.name);
        let old = self.old.types.get(&**name).or(self.old.pending.get(&**name)).copied();
        let mut def = Object::of(old);
        def.remove(&["work"]);
        def.fill_before(
            &[&BODIES[..], &["repr", "tag", "default"]].concat(),
            "doc",
            entry.doc.as_deref(),
        );
        let has_body = |old: &&Json| BODIES.iter().any(|key| old.get(key).is_some());
        let is_refined = |old| refinement::def_refines(old, entry, self.old, &self.new);
        if entry.is_custom && old.filter(has_body).is_some_and(is_refined) {
            return def;
        }
        if let EntryBody::Enum(described) = &entry.body {
            let renames = self.variants(&mut def, described, old);
            self.renamed_members.insert(entry.name.clone(), renames);
            return def;
        }
        def.remove(&["repr", "tag", "default"]);
        match &entry.body {
            EntryBody::Alias(new) => {
                let shape = self.merge_shape(
                    new,
                    old.and_then(|old| document::shape_at(old, "alias")).as_ref(),
                );
                set_body(
                    &mut def,
                    "alias",
                    shape_json(&shape, old.and_then(|old| old.get("alias"))),
                );
            }
            EntryBody::Record(Members::Unit) => set_body(&mut def, "unit", Json::Bool(true)),
            EntryBody::Record(members) => {
                let renames = self.members(&mut def, members, old);
                self.renamed_members.insert(entry.name.clone(), renames);
            }
            EntryBody::Enum(_) | EntryBody::Pending(_) | EntryBody::Constant(_) => {}
        }
        def
    }
}
