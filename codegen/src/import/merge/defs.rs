//! The JSON of each entry, with all that the contract already says of it and of its members.

use super::members::{BODIES, set_body};
use super::merger::{Merger, spelt};
use super::wire;
use crate::import::document;
use crate::import::draft::{Body, Entry, Members};
use crate::import::object::{Object, number};
use crate::json::Json;

/// Each with the key of its table and its name.
pub type Defs<'a> = Vec<(&'static str, &'a str, Json)>;

impl<'a> Merger<'a> {
    pub fn defs(&mut self) -> Defs<'a> {
        let entries = &self.draft.entries;
        let def = |entry: &'a Entry| {
            let (table, json) = match &entry.body {
                Body::Constant(value) => ("constants", number(value)),
                Body::Pending(work) => {
                    let mut part = Object::of(self.old.pending.get(&*entry.name).copied());
                    part.fill_before(&["work"], "doc", entry.doc.as_deref());
                    part.fill("work", Some(&**work));
                    ("pending", part.into())
                }
                Body::Alias(_) | Body::Record(_) | Body::Enum(_) => {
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
        let is_refined = |old| wire::def_refines(old, entry, self.old, &self.new);
        if entry.is_custom && old.filter(has_body).is_some_and(is_refined) {
            return def;
        }
        if let Body::Enum(described) = &entry.body {
            let renames = self.variants(&mut def, described, old);
            self.renamed_members.insert(entry.name.clone(), renames);
            return def;
        }
        def.remove(&["repr", "tag", "default"]);
        match &entry.body {
            Body::Alias(new) => {
                let term =
                    self.term(new, old.and_then(|old| document::term(old, "alias")).as_ref());
                set_body(&mut def, "alias", spelt(&term, old.and_then(|old| old.get("alias"))));
            }
            Body::Record(Members::Unit) => set_body(&mut def, "unit", Json::Bool(true)),
            Body::Record(members) => {
                let renames = self.members(&mut def, members, old);
                self.renamed_members.insert(entry.name.clone(), renames);
            }
            Body::Enum(_) | Body::Pending(_) | Body::Constant(_) => {}
        }
        def
    }
}
