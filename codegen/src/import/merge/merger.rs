//! Merges a shape that was imported from the crate with the shape that the existing contract has
//! for the same field or payload.

use std::collections::{BTreeSet, HashMap};

use super::equivalence::Equivalence;
use super::forms::VariantForm;
use super::renames::Renames;
use super::{equivalence, refinement};
use crate::check::shape_syntax::{Head, Keyword, ShapeExpr};
use crate::import::document::Document;
use crate::import::draft::{Draft, Entry, EntryBody};
use crate::import::json_edit::{Object, as_text};
use crate::import::roots::Root;
use crate::json::{Json, Node};

pub const MEASURE: [&str; 2] = ["units", "scale"];

pub struct Merger<'a> {
    pub old: &'a Document<'a>,
    pub draft: &'a Draft,
    pub new: equivalence::Entries<'a>,
    /// Maps the new name of each renamed type to its name in the old contract.
    pub renamed: HashMap<&'a str, String>,
    /// The renamed fields and variants of each type, keyed by the type's new name.
    pub renamed_members: HashMap<String, Renames>,
    /// The names of the placeholders (pending parts) for types that could not be imported, but for
    /// which the existing contract already has a shape. That shape is kept instead.
    pub described: BTreeSet<String>,
    /// Whether to remove a `default` from the contract when the import changes its shape, and the
    /// `units` and `scale` of what is no longer a number.
    pub drops_defaults: bool,
    /// What was removed because it no longer fits, as phrases such as "the default of `count`".
    pub dropped: Vec<String>,
    /// The shapes that keep a bound which the crate lacks.
    pub own_bounds: BTreeSet<String>,
    /// The form of the variants of a new enum.
    pub variant_form: VariantForm,
}

/// Returns `shape` as a JSON string. If `old` is the same shape apart from spaces, its text is
/// kept.
pub fn shape_json(shape: &ShapeExpr, old: Option<&Node>) -> Json {
    let old = old.and_then(|old| as_text(&old.value));
    let old = old.filter(|old| ShapeExpr::parse(old).is_some_and(|old| old == *shape));
    Json::String(old.map_or_else(|| shape.to_string(), String::from))
}

impl<'a> Merger<'a> {
    pub fn new(old: &'a Document<'a>, draft: &'a Draft, drops_defaults: bool) -> Self {
        Self {
            old,
            draft,
            new: equivalence::Entries::of(draft),
            renamed: HashMap::new(),
            renamed_members: HashMap::new(),
            described: BTreeSet::new(),
            drops_defaults,
            dropped: Vec::new(),
            own_bounds: BTreeSet::new(),
            variant_form: VariantForm::usual_in(old),
        }
    }

    /// Removes `keys` from `object`, the definition of `name`, and notes that as `what` if it had any.
    pub fn drop_keys(&mut self, object: &mut Object, keys: &[&str], what: &str, name: &str) {
        if keys.iter().any(|key| object.has(key)) {
            self.dropped.push(format!("the {what} of `{name}`"));
        }
        object.remove(keys);
    }

    /// Removes the `units` and `scale` of the field or alias `name` if its new `shape` can have
    /// none, or has its own from the crate.
    pub fn drop_stale_measure(&mut self, object: &mut Object, shape: &ShapeExpr, name: &str) {
        if self.drops_defaults && !self.new.is_numeric(shape) || self.new.is_measured(shape) {
            self.drop_keys(object, &MEASURE, "units", name);
        }
    }

    /// Returns the shape to write for `root`, for which the contract has the shape `written`.
    pub fn root_shape(&mut self, root: &Root, written: Option<ShapeExpr>) -> ShapeExpr {
        match (&root.parts, written) {
            // The payload has no Rust type of its own: one was built from its shape, such as
            // `Vec<Mode>` from `list<Mode, 4>`. So keep the contract's shape, and merge only the
            // types that it names.
            (Some(parts), Some(mut shape)) => {
                shape.edit_all(&mut |inner| {
                    if let Some(part) = inner.name().and_then(|it| parts.get(&it)) {
                        *inner = self.merge_shape(&self.draft.roots[*part], Some(inner));
                    }
                });
                shape
            }
            (_, written) => self.merge_shape(&self.draft.roots[root.whole], written.as_ref()),
        }
    }

    /// Returns the shape to write, given the imported shape `new` and the existing contract's
    /// `old`. Parts of `old` that still describe the crate's bytes, such as an alias, are kept.
    pub fn merge_shape(&mut self, new: &ShapeExpr, old: Option<&ShapeExpr>) -> ShapeExpr {
        if new.is_pending() {
            return self.pending(new, old);
        }
        let Some(old) = old else { return self.merge_parts(new, None) };
        if new.is_custom && refinement::refines(old, new, self.old, &self.new) {
            return old.clone();
        }
        if let Some(equivalence) = equivalence::compare(old, new, self.old, &self.new) {
            self.own_bounds.extend((equivalence == Equivalence::Bounded).then(|| old.to_string()));
            return old.clone();
        }
        if let Some((entry, former)) =
            new.name().and_then(|it| self.new.types.get(&*it)).zip(old.name())
        {
            self.note_rename(entry, &former);
        }
        if let Some(merged) = self.merge_through_alias(new, old) {
            return merged;
        }
        let mut old = old.clone();
        if new.is(Keyword::List) {
            old.rewrite_as_list();
        }
        let mut merged =
            self.merge_parts(new, Some(&old).filter(|old| old.parts.len() == new.parts.len()));
        // A bound that the crate lacks is the contract's own, so it stays.
        if equivalence::is_own_bound(&old, &merged) {
            merged.length = old.length;
            self.own_bounds.insert(merged.to_string());
        }
        merged
    }

    /// If `new` or `old` is an alias, and only `old` has some bound, merges what the alias stands
    /// for, so that the bound stays. A renamed alias keeps its bounds in its own definition.
    fn merge_through_alias(&mut self, new: &ShapeExpr, old: &ShapeExpr) -> Option<ShapeExpr> {
        let former = new.name().and_then(|name| self.renamed.get(&*name).cloned());
        let is_renamed = former.is_some() && former == old.name();
        let [of_new, of_old] = [new, old].map(|it| equivalence::meaning(it, self.old, &self.new));
        let (new, old) = match (&of_new, &of_old) {
            (Some(meaning), _) => (meaning, old),
            (None, meaning) => (new, meaning.as_ref()?),
        };
        let keeps_bound = !is_renamed && equivalence::has_own_bound(old, new, self.old, &self.new);
        keeps_bound.then(|| self.merge_shape(new, Some(old)))
    }

    fn merge_parts(&mut self, new: &ShapeExpr, old: Option<&ShapeExpr>) -> ShapeExpr {
        let part =
            |(at, part)| self.merge_shape(part, old.and_then(|old: &ShapeExpr| old.parts.get(at)));
        ShapeExpr { parts: new.parts.iter().enumerate().map(part).collect(), ..new.clone() }
    }

    /// Returns the shape to write for a type that could not be imported, and for which `new` is a
    /// placeholder such as `pending(Foo)`. That is the existing contract's shape `old` if there is
    /// one, and otherwise `new`. In either case, `pending(Foo)` becomes `Foo` if the contract
    /// defines that type.
    fn pending(&mut self, new: &ShapeExpr, old: Option<&ShapeExpr>) -> ShapeExpr {
        let mut shape = old.unwrap_or(new).clone();
        if let Head::Pending(name) = &shape.head
            && self.old.types.contains_key(&**name)
        {
            shape = Head::of_bare_word(name).into();
        }
        if !shape.is_pending() {
            self.described.insert(new.head.word());
        }
        shape
    }

    /// Records that the imported type `entry` is the contract's type `former` under a new name, so
    /// that it inherits that type's docs and options. Does nothing unless only the crate has the
    /// new name, and only the contract has `former`.
    fn note_rename(&mut self, entry: &'a Entry, former: &str) {
        let is_gone = self.old.types.contains_key(former) && !self.new.types.contains_key(former);
        let is_new = !self.old.types.contains_key(&*entry.name);
        let is_free = || self.renamed.values().all(|name| name != former);
        if is_gone && is_new && !matches!(entry.body, EntryBody::Pending(_)) && is_free() {
            self.renamed.entry(&entry.name).or_insert_with(|| former.into());
        }
    }
}
