//! Merges the fields of a struct or variant, keeping what the contract already says about them.

use std::collections::{HashMap, HashSet};

use super::equivalence::{self, Equivalence};
use super::merger::{Merger, shape_json};
use super::renames::Renames;
use crate::check::shape_syntax::ShapeExpr;
use crate::import::document::{self, name_of, shape_nodes};
use crate::import::draft::{DraftField, Members};
use crate::import::json_edit::{Object, as_text, items, text};
use crate::import::names::Spellings;
use crate::json::{Json, Node};

/// The keys that give a type its body. A type has exactly one of them.
pub const BODIES: [&str; 6] = ["struct", "tuple", "enum", "flags", "unit", "alias"];

/// Returns the crate's member `names`, respelled to match the contract's `old` members where they
/// differ only in case or separators. For example, `node_id` becomes `nodeId` if the contract has
/// that.
pub fn in_contract_spelling<'n>(names: Vec<&'n str>, old: &[&'n Json]) -> Vec<&'n str> {
    let mut spellings =
        Spellings::new(old.iter().filter_map(|it| name_of(it)), names.iter().copied());
    names.into_iter().map(|name| spellings.of(name)).collect()
}

/// For each of the crate's field or variant `names`, returns the same member among the contract's
/// `old` ones, or `None` if it is new.
///
/// Also detects renames: if `old` is `a, b, c` and `names` is `a, x, c`, then `x` is paired with
/// `b`. The old member must directly follow the previous match, must not be in `names`, and must
/// pass `is_alike`, which also gets the index of the new name.
pub fn counterparts<'j>(
    names: &[&str],
    old: &[&'j Json],
    is_alike: impl Fn(usize, &Json) -> bool,
) -> Vec<Option<&'j Json>> {
    let positions: HashMap<_, _> = old.iter().zip(0..).map(|(it, at)| (name_of(it), at)).collect();
    let mut next = 0;
    let mut taken = HashSet::new();
    let counterpart = |(position, name): (usize, &&str)| {
        let is_gone = |member: &Json| name_of(member).is_none_or(|it| !names.contains(&it));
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
    /// Writes `members` into the JSON `owner` of a type or variant, whose previous definition is
    /// `old`. Returns the fields that were renamed.
    pub fn members(
        &mut self,
        owner: &mut Object,
        members: &Members,
        old: Option<&Json>,
    ) -> Renames {
        let mut renames = Renames::default();
        match members {
            Members::Unit => owner.remove(&BODIES),
            Members::Tuple(shapes) => {
                let written =
                    old.filter(|old| old.get("tuple").is_some()).map_or(Vec::new(), shape_nodes);
                let elements = shapes.iter().enumerate().map(|(at, new)| {
                    // If an element's type could not be imported (it is pending), the merge
                    // normally keeps the contract's old shape. Prevent that if the tuple's length
                    // changed, since the old element at this index may be unrelated.
                    let is_known = new.all().iter().all(|shape| !shape.is_pending());
                    self.merge_shape_json(
                        new,
                        written
                            .get(at)
                            .copied()
                            .filter(|_| is_known || written.len() == shapes.len()),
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

    fn merge_shape_json(&mut self, new: &ShapeExpr, old: Option<&Node>) -> Json {
        let written = old.and_then(|old| ShapeExpr::parse(as_text(&old.value)?));
        shape_json(&self.merge_shape(new, written.as_ref()), old)
    }

    /// Merges the imported `fields` with the contract's `written` ones, and records renamed fields
    /// in `renames`. A field with a `removed_in` key exists only in older versions of a message, so
    /// the crate lacks it. It is kept, after the field that it followed.
    fn fields(
        &mut self,
        fields: &[DraftField],
        written: &[&Json],
        renames: &mut Renames,
    ) -> Vec<Json> {
        let is_removed = |field: &&Json| field.get("removed_in").is_some();
        let current: Vec<_> = written.iter().copied().filter(|it| !is_removed(it)).collect();
        let names =
            in_contract_spelling(fields.iter().map(|field| &*field.name).collect(), &current);
        // Count a field as renamed only if its shape is unchanged, or now holds a type that could
        // not be described, or has a bound of the contract's own. Ignore the names of types in that
        // comparison, since they may have been renamed too.
        let is_type =
            |name: &str| self.old.types.contains_key(name) || self.new.types.contains_key(name);
        let olds = counterparts(&names, &current, |position, old| {
            let new = &fields[position].shape;
            let outline = |shape: &ShapeExpr| -> Vec<_> {
                let heads = shape.all().into_iter().map(|it| &it.head);
                heads.map(|head| (!is_type(&head.word())).then(|| head.clone())).collect()
            };
            let old = document::shape_at(old, "type");
            let meaning = equivalence::meaning(new, self.old, &self.new);
            let is_bounded = old.as_ref().zip(meaning).is_some_and(|(old, meaning)| {
                equivalence::compare(old, &meaning, self.old, &self.new)
                    == Some(Equivalence::Bounded)
            });
            let old = old.map_or(vec![None], |old| outline(&old));
            outline(new) == old || is_bounded || new.all().iter().any(|it| it.is_pending())
        });

        let pairs =
            olds.iter().zip(&names).filter_map(|(old, new)| Some((text((*old)?, "name")?, *new)));
        renames.fields.extend(
            pairs.filter(|(old, new)| old != new).map(|(old, new)| (old.into(), new.into())),
        );

        // Collect the fields that exist only in older versions of a message (`removed_in`), to put
        // them back later. Each comes with the index in `fields` of the field that it follows, or
        // `None` if it comes first.
        let mut removed = Vec::new();
        let mut after = None;
        for field in written {
            if is_removed(field) {
                // A field with `removed_in` may be an older version of a current field of the same
                // name. If that field was renamed, rename this one too.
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
            let shape = self.merge_shape_json(&new.shape, old.and_then(|old| old.get("type")));
            let has_changed = old.is_some_and(|old| text(old, "type") != as_text(&shape));
            if self.drops_defaults && has_changed && (field.has("optional") || field.has("default"))
            {
                self.drop_keys(
                    &mut field,
                    &["optional", "default", "assumed"],
                    "default",
                    &new.name,
                );
            }
            self.drop_stale_measure(&mut field, &new.shape, &new.name);
            field.set("type", shape);
            if !field.has("optional") && !field.has("default") {
                field.fill_before(&["doc"], "optional", new.optional.then_some(Json::Bool(true)));
                field.fill_before(&["doc"], "default", new.default.clone());
            }
            // The code generator appends a sentence to the doc of a field whose default is marked
            // as a guess (`assumed`). Drop it, in case the crate was generated from this contract.
            let doc = match new.doc.as_deref() {
                Some(doc) if field.has("assumed") => doc.split("Its default of `").next(),
                doc => doc,
            };
            field.fill("doc", doc.map(str::trim_end).filter(|doc| !doc.is_empty()));
            field.fill("deprecated", new.deprecated.as_deref());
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
