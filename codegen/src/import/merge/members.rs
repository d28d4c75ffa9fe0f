//! The fields of a struct or variant, with all that the contract already says of them.

use std::collections::{HashMap, HashSet};

use super::merger::{Merger, spelt};
use super::renames::Renames;
use crate::check::shape_syntax::ShapeExpr;
use crate::import::document::{self, shapes};
use crate::import::draft::{Field, Members};
use crate::import::names::Spellings;
use crate::import::object::{Object, as_text, items, text};
use crate::json::{Json, Node};

pub const BODIES: [&str; 5] = ["struct", "tuple", "enum", "unit", "alias"];

/// `names`, each as the contract spells it.
pub fn respelt<'n>(names: Vec<&'n str>, old: &[&'n Json]) -> Vec<&'n str> {
    let mut spellings =
        Spellings::new(old.iter().filter_map(|it| text(it, "name")), names.iter().copied());
    names.into_iter().map(|name| spellings.of(name)).collect()
}

/// For each of `names`, the member that the contract had: that of its name, or else one that has
/// gone from just after the same neighbour, and `is_alike`.
pub fn counterparts<'j>(
    names: &[&str],
    old: &[&'j Json],
    is_alike: impl Fn(usize, &Json) -> bool,
) -> Vec<Option<&'j Json>> {
    let positions: HashMap<_, _> =
        old.iter().zip(0..).map(|(it, at)| (text(it, "name"), at)).collect();
    let mut next = 0;
    let mut taken = HashSet::new();
    let counterpart = |(position, name): (usize, &&str)| {
        let is_gone = |member: &Json| text(member, "name").is_none_or(|it| !names.contains(&it));
        let renamed =
            || old.get(next).filter(|it| is_gone(it) && is_alike(position, it)).map(|_| next);
        let at =
            positions.get(&Some(*name)).copied().or_else(renamed).filter(|at| taken.insert(*at))?;
        next = at + 1;
        Some(old[at])
    };
    names.iter().enumerate().map(counterpart).collect()
}

impl Merger<'_> {
    pub fn members(
        &mut self,
        owner: &mut Object,
        members: &Members,
        old: Option<&Json>,
    ) -> Renames {
        let mut renames = Renames::default();
        match members {
            Members::Unit => owner.remove(&BODIES),
            Members::Tuple(terms) => {
                let written =
                    old.filter(|old| old.get("tuple").is_some()).map_or(Vec::new(), shapes);
                let elements = terms.iter().enumerate().map(|(at, new)| {
                    // In a tuple of another length, what stood here says nothing of a pending part.
                    let is_known = new.all().iter().all(|term| !term.is_pending());
                    self.shape(
                        new,
                        written
                            .get(at)
                            .copied()
                            .filter(|_| is_known || written.len() == terms.len()),
                    )
                });
                set_body(owner, "tuple", elements.collect::<Vec<_>>().into());
            }
            Members::Struct(fields) => {
                let written = old.map_or(Vec::new(), |old| items(old, "struct"));
                set_body(owner, "struct", self.fields(fields, &written, &mut renames).into());
            }
        }
        if let Some(pattern) = old.and_then(|old| text(old, "text")) {
            owner.set("text", &*renames.in_pattern(pattern));
        }
        renames
    }

    fn shape(&mut self, new: &ShapeExpr, old: Option<&Node>) -> Json {
        let written = old.and_then(|old| ShapeExpr::parse(as_text(&old.value)?));
        spelt(&self.term(new, written.as_ref()), old)
    }

    /// A field that an envelope has removed is on no wire of the crate's, and stays after the
    /// field that it followed.
    fn fields(&mut self, fields: &[Field], written: &[&Json], renames: &mut Renames) -> Vec<Json> {
        let is_removed = |field: &&Json| field.get("removed_in").is_some();
        let current: Vec<_> = written.iter().copied().filter(|it| !is_removed(it)).collect();
        let names = respelt(fields.iter().map(|field| &*field.name).collect(), &current);
        // Its type may have been renamed too, but a field of another shape is another field.
        let is_type =
            |name: &str| self.old.types.contains_key(name) || self.new.types.contains_key(name);
        let olds = counterparts(&names, &current, |position, old| {
            let new = &fields[position].term;
            let outline = |term: &ShapeExpr| -> Vec<_> {
                let heads = term.all().into_iter().map(|it| &it.head);
                heads.map(|head| (!is_type(&head.word())).then(|| head.clone())).collect()
            };
            let old = document::term(old, "type").map_or(vec![None], |old| outline(&old));
            outline(new) == old || new.all().iter().any(|it| it.is_pending())
        });

        let pairs =
            olds.iter().zip(&names).filter_map(|(old, new)| Some((text((*old)?, "name")?, *new)));
        renames.fields.extend(
            pairs.filter(|(old, new)| old != new).map(|(old, new)| (old.into(), new.into())),
        );

        // Each with the position of the field that it follows.
        let mut removed = Vec::new();
        let mut after = None;
        for field in written {
            if is_removed(field) {
                // It may be an earlier shape of a field that is still there.
                let mut revision = Object::of(Some(field));
                revision.set("name", renames.of_field(text(field, "name").unwrap_or_default()));
                removed.push((after, Json::from(revision)));
            }
            after = olds
                .iter()
                .position(|old| old.is_some_and(|it| std::ptr::eq(it, *field)))
                .or(after);
        }
        let following = |at| removed.iter().filter(move |it| it.0 == at).map(|it| it.1.clone());

        let mut merged: Vec<_> = following(None).collect();
        for (position, (new, old)) in fields.iter().zip(&olds).enumerate() {
            let mut field = Object::of(*old);
            field.set("name", names[position]);
            let shape = self.shape(&new.term, old.and_then(|old| old.get("type")));
            let has_changed = old.is_some_and(|old| text(old, "type") != as_text(&shape));
            if self.drops_defaults && has_changed && (field.has("optional") || field.has("default"))
            {
                field.remove(&["optional", "default", "assumed"]);
                self.dropped_defaults.push(new.name.clone());
            }
            field.set("type", shape);
            if !field.has("optional") && !field.has("default") {
                field.fill_before(&["doc"], "optional", new.optional.then_some(Json::Bool(true)));
                field.fill_before(&["doc"], "default", new.default.clone());
            }
            // Generated code ends the doc with what the mark says already.
            let doc = match new.doc.as_deref() {
                Some(doc) if field.has("assumed") => doc.split("Its default of `").next(),
                doc => doc,
            };
            field.fill("doc", doc.map(str::trim_end).filter(|doc| !doc.is_empty()));
            merged.push(field.into());
            merged.extend(following(Some(position)));
        }
        merged
    }
}

pub fn set_body(owner: &mut Object, key: &str, body: Json) {
    let others: Vec<_> = BODIES.into_iter().filter(|other| *other != key).collect();
    owner.remove(&others);
    owner.set(key, body);
}
