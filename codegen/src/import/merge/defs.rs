//! Builds the JSON definition of each imported type, constant and pending part, keeping what the
//! existing contract already says about it.

use super::members::{BODIES, set_body};
use super::merger::{MEASURE, Merger, shape_json};
use super::{flags, refinement};
use crate::import::document;
use crate::import::draft::{Entry, EntryBody, Members};
use crate::import::json_edit::{Object, get, number};
use crate::import::measure::Measure;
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
        let followers = [&BODIES[..], &["repr", "tag", "default", "fallback"]].concat();
        def.fill_before(&followers, "doc", entry.doc.as_deref());
        def.fill_before(&followers, "deprecated", entry.deprecated.as_deref());
        let has_body = |old: &&Json| BODIES.iter().any(|key| old.get(key).is_some());
        let is_refined = |old| refinement::def_refines(old, entry, self.old, &self.new);
        // Any code may have bits that only the contract names, or a default that its alias cannot.
        let is_alias = matches!(entry.body, EntryBody::Alias(_));
        let may_refine = entry.is_custom
            || def.has("flags")
            || (is_alias && def.has("tuple") && def.has("default"));
        let states_meaning = !entry.flags.is_empty() || entry.measure.is_some();
        if may_refine && !states_meaning && old.filter(has_body).is_some_and(is_refined) {
            def.fill("default", entry.default.clone().filter(|_| def.has("flags")));
            return def;
        }
        if !is_alias || !entry.flags.is_empty() {
            self.drop_keys(&mut def, &MEASURE, "units", &entry.name);
        }
        if def.has("enum") && !matches!(entry.body, EntryBody::Enum(_)) {
            def.remove(&["default", "fallback"]);
        }
        let is_flags = flags::merge(&mut def, entry, old);
        if !is_flags && def.has("flags") {
            def.remove(&["default"]);
            self.drop_keys(&mut def, &["flags"], "flags", &entry.name);
        }
        if let EntryBody::Enum(described) = &entry.body {
            let renames = self.variants(&mut def, &entry.name, described, old);
            self.renamed_members.insert(entry.name.clone(), renames);
            return def;
        }
        if !is_flags {
            self.body(&mut def, entry, old);
        }
        self.default(&mut def, entry, old);
        def
    }

    /// Keeps the `default` of a tuple type or flags while it may still fit, or else takes the crate's.
    fn default(&mut self, def: &mut Object, entry: &Entry, old: Option<&Json>) {
        let new = Json::from(def.clone());
        let has_changed = ["tuple", "flags", "repr"].into_iter().any(|key| {
            old.and_then(|old| get(old, key)).map(Json::to_string)
                != get(&new, key).map(Json::to_string)
        });
        if !(def.has("tuple") || def.has("flags")) || (self.drops_defaults && has_changed) {
            self.drop_keys(def, &["default"], "default", &entry.name);
        }
        def.fill("default", entry.default.clone());
    }

    /// Writes the body of an alias or struct into `def`, whose previous definition is `old`.
    fn body(&mut self, def: &mut Object, entry: &Entry, old: Option<&Json>) {
        def.remove(&["repr", "tag"]);
        match &entry.body {
            EntryBody::Alias(new) => {
                self.drop_stale_measure(def, new, &entry.name);
                let shape = self.merge_shape(
                    new,
                    old.and_then(|old| document::shape_at(old, "alias")).as_ref(),
                );
                set_body(def, "alias", shape_json(&shape, old.and_then(|old| old.get("alias"))));
                if let Some(measure) = &entry.measure {
                    set_measure(def, measure);
                }
            }
            EntryBody::Record(Members::Unit) => set_body(def, "unit", Json::Bool(true)),
            EntryBody::Record(members) => {
                let renames = self.members(def, members, old);
                self.renamed_members.insert(entry.name.clone(), renames);
            }
            EntryBody::Enum(_) | EntryBody::Pending(_) | EntryBody::Constant(_) => {}
        }
    }
}

/// Writes the crate's `measure` into the alias `def`. A fixed-point number has only a scale, so it
/// keeps the `units` that a person gave it.
fn set_measure(def: &mut Object, measure: &Measure) {
    if let Some(units) = measure.units {
        def.set("units", units);
    }
    let written = def.get("scale").and_then(|scale| scale.to_string().parse().ok());
    match measure.scale {
        Some(scale) if written == Some(scale) => {}
        // These are the fewest digits that give the scale exactly.
        Some(scale) => def.set("scale", number(format!("{scale:?}"))),
        None => def.remove(&["scale"]),
    }
}
