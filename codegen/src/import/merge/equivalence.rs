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
    let [old, new] = [old, new].map(|shape| {
        let mut expander =
            Expander { document, entries, names: HashSet::new(), fuel: 4 * limits::ALIAS_PARTS };
        expander.expand(shape).map(|expanded| (expanded, expander.names))
    });
    let ((old, old_names), (new, new_names)) = old.zip(new)?;
    let kind = if old == new { Equivalence::Same } else { Equivalence::Bounded };
    (is_same_or_bounded(&old, &new) && old_names.is_superset(&new_names)).then_some(kind)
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
        let meaning = shape.name().and_then(|name| match self.entries.types.get(&*name) {
            Some(Entry { body: EntryBody::Alias(meaning), measure: None, .. }) => {
                Some(meaning.clone())
            }
            Some(_) => None,
            None if measure::is_alias_name(&name) => None,
            None => document::underlying_shape(self.document.types.get(&*name)?),
        });
        if let Some(meaning) = meaning {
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
