//! Whether two shapes differ only in their aliases and constants, or in `bytes` for `list<u8>`.

use std::collections::{HashMap, HashSet};

use crate::check::limits;
use crate::import::document::{self, Document};
use crate::import::draft::{Body, Draft, Entry};
use crate::import::term::Term;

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
    pub fn value(&self, length: &str, old: &Document<'_>) -> Option<usize> {
        self.constants.get(length).copied().or_else(|| old.length(length))
    }
}

/// Whether `old` will mean `new`, and uses each alias and constant that `new` does.
pub fn says_the_same(
    old: &Term,
    new: &Term,
    document: &Document<'_>,
    entries: &Entries<'_>,
) -> bool {
    let [old, new] = [old, new].map(|term| {
        let mut expander =
            Expander { document, entries, names: HashSet::new(), fuel: 4 * limits::ALIAS_PARTS };
        expander.expand(term).map(|expanded| (expanded.to_string(), expander.names))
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
    fn expand(&mut self, term: &Term) -> Option<Term> {
        self.fuel = self.fuel.checked_sub(1)?;
        let meaning = term.name().and_then(|name| match self.entries.types.get(name) {
            Some(Entry { body: Body::Alias(meaning), .. }) => Some(meaning.clone()),
            Some(_) => None,
            None => document::term(self.document.types.get(name)?, "alias"),
        });
        if let Some(meaning) = meaning {
            self.names.insert(term.word.clone());
            return self.expand(&meaning);
        }
        let mut expanded = match &*term.word {
            "bytes" => Term::of("list", [Term::word("u8")]),
            _ => {
                let parts = term.parts.iter().map(|part| self.expand(part));
                Term { parts: parts.collect::<Option<_>>()?, ..term.clone() }
            }
        };
        if let Some(length) = &term.length {
            self.names.extend(length.parse::<usize>().is_err().then(|| length.clone()));
            expanded.length = Some(self.entries.value(length, self.document)?.to_string());
        }
        // `heapless` has sets of some sizes only, and such a map stands in for the rest.
        if expanded.word == "map"
            && term.length.is_some()
            && expanded.parts.get(1)?.name() == Some("unit")
        {
            expanded =
                Term { word: "set".into(), parts: vec![expanded.parts.swap_remove(0)], ..expanded };
        }
        Some(expanded)
    }
}
