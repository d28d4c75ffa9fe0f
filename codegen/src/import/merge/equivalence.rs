//! Decides whether two shapes are the same apart from how they are written: with aliases and
//! constants, with `bytes` for `list<u8>`, with flags for an integer, or with a bound that only the
//! contract has.

use std::collections::{HashMap, HashSet};

use crate::check::limits;
use crate::check::shape_syntax::{Head, Keyword, LengthExpr, ShapeExpr};
use crate::contract::Scalar;
use crate::import::document::{self, Document};
use crate::import::draft::{Draft, Entry, EntryBody};
use crate::import::measure;

/// The types and constants of a draft, indexed by name.
pub struct Entries<'d> {
    pub types: HashMap<&'d str, &'d Entry>,
    constants: HashMap<&'d str, usize>,
}

impl<'d> Entries<'d> {
    pub fn of(draft: &'d Draft) -> Self {
        let mut types = HashMap::new();
        let mut constants = HashMap::new();
        for entry in &draft.entries {
            match entry.body {
                EntryBody::Constant(value) => _ = constants.insert(&*entry.name, value),
                EntryBody::Pending(_) => {}
                EntryBody::Alias(_) | EntryBody::Record(_) | EntryBody::Enum(_) => {
                    _ = types.insert(&*entry.name, entry)
                }
            }
        }
        Self { types, constants }
    }

    /// Whether `shape` holds only numbers, and so may have `units` and `scale`. A type that is not
    /// imported is taken to.
    pub fn is_numeric(&self, shape: &ShapeExpr) -> bool {
        let mut shape = shape;
        // A newtype may hold itself, so limit the steps.
        for _ in 0..limits::ALIAS_PARTS {
            let inner = match (&shape.head, self.types.get(&*shape.head.word())) {
                (_, Some(entry)) => entry.body.content().filter(|_| entry.flags.is_empty()),
                (Head::Name(_) | Head::Keyword(Keyword::Bytes), None) => return true,
                (Head::Keyword(Keyword::Scalar(scalar)), None) => {
                    return scalar.as_int().is_some() || scalar.is_float();
                }
                _ => shape
                    .parts
                    .first()
                    .filter(|_| shape.parts.len() == 1 && !shape.is(Keyword::Tuple)),
            };
            let Some(inner) = inner else { return false };
            shape = inner;
        }
        false
    }

    /// Whether the numbers that `shape` holds get their `units` or `scale` from the crate.
    pub fn is_measured(&self, shape: &ShapeExpr) -> bool {
        let entry = |shape: &ShapeExpr| self.types.get(&*shape.head.word()).copied();
        let contents = std::iter::successors(Some(shape), |shape| match entry(shape) {
            Some(entry) => entry.body.content(),
            None => shape.parts.first().filter(|_| shape.parts.len() == 1),
        });
        // A newtype may hold itself, so limit the steps.
        contents.take(limits::ALIAS_PARTS).filter_map(entry).any(|entry| entry.measure.is_some())
    }

    /// Returns the value that `length` will have after the merge, in which the draft's constants
    /// override the contract's.
    pub fn value(&self, length: &LengthExpr, old: &Document<'_>) -> Option<usize> {
        match length {
            LengthExpr::Constant(name) if let Some(value) = self.constants.get(&**name) => {
                Some(*value)
            }
            LengthExpr::Constant(_) | LengthExpr::Number(_) => old.length(length),
        }
    }
}

/// How a shape of the contract relates to an imported one, once aliases and constants are expanded.
#[derive(PartialEq)]
pub enum Equivalence {
    Same,
    /// They are the same, apart from a bound that only the contract has.
    Bounded,
}

/// Compares the contract's shape `old` with the imported shape `new`. Returns `None` if they
/// differ, or if `old` lacks an alias or constant that `new` uses. For example, `list<u8, MAX>` is
/// the same as an imported `bytes<8>` if `MAX` is 8.
pub fn compare(
    old: &ShapeExpr,
    new: &ShapeExpr,
    document: &Document<'_>,
    entries: &Entries<'_>,
) -> Option<Equivalence> {
    let [old, new] = [old, new].map(|shape| expanded(shape, document, entries));
    let ((old, old_names), (new, new_names)) = old.zip(new)?;
    let kind = if old == new { Equivalence::Same } else { Equivalence::Bounded };
    (is_same_or_bounded(&old, &new) && old_names.is_superset(&new_names)).then_some(kind)
}

/// Whether the contract's shape `old` has a bound at a place where the imported shape `new` has
/// none, once aliases are expanded. The two may differ in other ways too.
pub fn has_own_bound(
    old: &ShapeExpr,
    new: &ShapeExpr,
    document: &Document<'_>,
    entries: &Entries<'_>,
) -> bool {
    fn at_any_depth(old: &ShapeExpr, new: &ShapeExpr) -> bool {
        is_own_bound(old, new)
            || old.parts.len() == new.parts.len()
                && old.parts.iter().zip(&new.parts).any(|(old, new)| at_any_depth(old, new))
    }
    let [old, new] = [old, new].map(|shape| expanded(shape, document, entries));
    old.zip(new).is_some_and(|((old, _), (new, _))| at_any_depth(&old, &new))
}

/// Whether `old` and `new` are both strings or both collections, and only `old` has a bound.
pub fn is_own_bound(old: &ShapeExpr, new: &ShapeExpr) -> bool {
    let are_strings = old.is(Keyword::String) && new.is(Keyword::String);
    let are_alike = are_strings || old.is_collection() && new.is_collection();
    are_alike && old.length.is_some() && new.length.is_none()
}

/// Returns what `shape` stands for, if it names an alias or flags. The draft's definition overrides
/// the contract's, and an alias that has the crate's `units` or `scale` stands only for itself.
pub fn meaning(
    shape: &ShapeExpr,
    document: &Document<'_>,
    entries: &Entries<'_>,
) -> Option<ShapeExpr> {
    let name = shape.name()?;
    match entries.types.get(&*name) {
        Some(Entry { body: EntryBody::Alias(meaning), measure: None, .. }) => Some(meaning.clone()),
        Some(_) => None,
        None if measure::is_alias_name(&name) => None,
        None => document::underlying_shape(document.types.get(&*name)?),
    }
}

/// Returns `shape` without its aliases and constants, and the names of those.
fn expanded(
    shape: &ShapeExpr,
    document: &Document<'_>,
    entries: &Entries<'_>,
) -> Option<(ShapeExpr, HashSet<String>)> {
    let mut expander =
        Expander { document, entries, names: HashSet::new(), fuel: 4 * limits::ALIAS_PARTS };
    expander.expand(shape).map(|expanded| (expanded, expander.names))
}

/// Whether `old` is `new`, apart from bounds that only `old` has.
fn is_same_or_bounded(old: &ShapeExpr, new: &ShapeExpr) -> bool {
    old.head == new.head
        && (new.length.is_none() || old.length == new.length)
        && old.parts.len() == new.parts.len()
        && old.parts.iter().zip(&new.parts).all(|(old, new)| is_same_or_bounded(old, new))
}

/// Expands the aliases and constants in a shape.
struct Expander<'a> {
    document: &'a Document<'a>,
    entries: &'a Entries<'a>,
    /// The aliases and constants that have been expanded.
    names: HashSet<String>,
    /// How many more shapes may be visited. This stops a cycle among the contract's aliases.
    fuel: usize,
}

impl Expander<'_> {
    fn expand(&mut self, shape: &ShapeExpr) -> Option<ShapeExpr> {
        self.fuel = self.fuel.checked_sub(1)?;
        if let Some(meaning) = meaning(shape, self.document, self.entries) {
            self.names.insert(shape.head.word());
            return self.expand(&meaning);
        }
        let mut expanded = if shape.is(Keyword::Bytes) {
            ShapeExpr::of(Keyword::List, [ShapeExpr::scalar(Scalar::U8)])
        } else {
            let parts = shape.parts.iter().map(|part| self.expand(part));
            ShapeExpr { parts: parts.collect::<Option<_>>()?, ..shape.head.clone().into() }
        };
        if let Some(length) = &shape.length {
            if let LengthExpr::Constant(name) = length {
                self.names.insert(name.clone());
            }
            expanded.length = Some(self.entries.value(length, self.document)?.into());
        }
        // Treat a bounded map to `()` as a set. Generated code uses such a map for a set whose
        // bound is not a capacity that `heapless` sets support.
        if expanded.is(Keyword::Map)
            && shape.length.is_some()
            && expanded.parts.pop_if(|value| value.is(Keyword::Unit)).is_some()
        {
            expanded.head = Head::Keyword(Keyword::Set);
        }
        Some(expanded)
    }
}
