//! Whether two shapes differ only in their aliases and constants, or in `bytes` for `list<u8>`.

use std::collections::{HashMap, HashSet};

use crate::check::limits;
use crate::check::shape_syntax::{Head, Keyword, LengthExpr, ShapeExpr};
use crate::contract::Scalar;
use crate::import::document::{self, Document};
use crate::import::draft::{Body, Draft, Entry};

/// The entries of a draft, by name.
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
                Body::Constant(value) => _ = constants.insert(&*entry.name, value),
                Body::Pending(_) => {}
                Body::Alias(_) | Body::Record(_) | Body::Enum(_) => {
                    _ = types.insert(&*entry.name, entry)
                }
            }
        }
        Self { types, constants }
    }

    /// What `length` will be once the draft's constants have replaced the contract's.
    pub fn value(&self, length: &LengthExpr, old: &Document<'_>) -> Option<usize> {
        match length {
            LengthExpr::Constant(name) if let Some(value) = self.constants.get(&**name) => {
                Some(*value)
            }
            LengthExpr::Constant(_) | LengthExpr::Number(_) => old.length(length),
        }
    }
}

/// Whether `old` will mean `new`, and uses each alias and constant that `new` does.
pub fn says_the_same(
    old: &ShapeExpr,
    new: &ShapeExpr,
    document: &Document<'_>,
    entries: &Entries<'_>,
) -> bool {
    let [old, new] = [old, new].map(|term| {
        let mut expander =
            Expander { document, entries, names: HashSet::new(), fuel: 4 * limits::ALIAS_PARTS };
        expander.expand(term).map(|expanded| (expanded, expander.names))
    });
    old.zip(new).is_some_and(|(old, new)| old.0 == new.0 && old.1.is_superset(&new.1))
}

struct Expander<'a> {
    document: &'a Document<'a>,
    entries: &'a Entries<'a>,
    names: HashSet<String>,
    /// The contract's aliases may lead in a circle.
    fuel: usize,
}

impl Expander<'_> {
    fn expand(&mut self, term: &ShapeExpr) -> Option<ShapeExpr> {
        self.fuel = self.fuel.checked_sub(1)?;
        let meaning = term.name().and_then(|name| match self.entries.types.get(&*name) {
            Some(Entry { body: Body::Alias(meaning), .. }) => Some(meaning.clone()),
            Some(_) => None,
            None => document::term(self.document.types.get(&*name)?, "alias"),
        });
        if let Some(meaning) = meaning {
            self.names.insert(term.head.word());
            return self.expand(&meaning);
        }
        let mut expanded = if term.is(Keyword::Bytes) {
            ShapeExpr::of(Keyword::List, [ShapeExpr::scalar(Scalar::U8)])
        } else {
            let parts = term.parts.iter().map(|part| self.expand(part));
            ShapeExpr { parts: parts.collect::<Option<_>>()?, ..term.head.clone().into() }
        };
        if let Some(length) = &term.length {
            if let LengthExpr::Constant(name) = length {
                self.names.insert(name.clone());
            }
            expanded.length = Some(self.entries.value(length, self.document)?.into());
        }
        // `heapless` has sets of some sizes only, and such a map stands in for the rest.
        if expanded.is(Keyword::Map)
            && term.length.is_some()
            && expanded.parts.pop_if(|value| value.is(Keyword::Unit)).is_some()
        {
            expanded.head = Head::Keyword(Keyword::Set);
        }
        Some(expanded)
    }
}
