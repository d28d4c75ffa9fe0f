//! Whether what the contract says is the very bytes that the probe saw, with more meaning.
//!
//! So a person may make an enum of a `u8`, a `u32le` of four bytes, or a struct of a tuple. A wider
//! integer is no such thing, though the old one's values keep their bytes.

use super::spelling::Entries;
use crate::import::document::{self, Document};
use crate::import::draft::{Body, Entry, Members};
use crate::import::object::{items, text};
use crate::import::term::{Term, fixed_bytes};
use crate::json::Json;

/// How many shapes are gone through before two are taken to differ. It ends a recursive one too.
const FUEL: usize = 2000;
const MOST_ATOMS: usize = 1 << 16;

#[derive(Clone, PartialEq)]
enum Atom {
    /// A scalar, a pending part, or a type that the derive has described.
    Word(String),
    NonZero(Vec<Atom>),
    Text(Option<usize>),
    Repetition(Vec<Atom>, Option<usize>),
    Sum(Vec<Vec<Atom>>),
}

pub fn refines(old: &Term, new: &Term, document: &Document<'_>, entries: &Entries<'_>) -> bool {
    compare(document, entries, |side| side.term(old), |side| side.term(new))
}

/// The same for the contract's definition of a type and the draft's.
pub fn def_refines(
    old: &Json,
    new: &Entry,
    document: &Document<'_>,
    entries: &Entries<'_>,
) -> bool {
    compare(document, entries, |side| side.written(old), |side| side.drafted(&new.body))
}

fn compare(
    document: &Document<'_>,
    entries: &Entries<'_>,
    old: impl Fn(&mut Side<'_>) -> Option<Vec<Atom>>,
    new: impl Fn(&mut Side<'_>) -> Option<Vec<Atom>>,
) -> bool {
    let mut side = Side { document, entries, is_old: false, knows_byte_order: false, fuel: FUEL };
    let new = new(&mut side);
    (side.is_old, side.fuel) = (true, FUEL);
    old(&mut side).zip(new).is_some_and(|(old, new)| all_refine(&old, &new))
}

fn all_refine(old: &[Atom], new: &[Atom]) -> bool {
    let fits = |old: &Option<usize>, new: &Option<usize>| new.is_none() || old == new;
    let refines = |pair: (&Atom, &Atom)| match pair {
        (Atom::NonZero(old), new @ Atom::Word(_)) => old == std::slice::from_ref(new),
        (Atom::Text(old), Atom::Text(new)) => fits(old, new),
        (Atom::Repetition(old, old_bound), Atom::Repetition(new, bound)) => {
            fits(old_bound, bound) && all_refine(old, new)
        }
        (Atom::Sum(old), Atom::Sum(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| all_refine(old, new))
        }
        (old, new) => old == new,
    };
    old.len() == new.len() && old.iter().zip(new).all(refines)
}

struct Side<'a> {
    document: &'a Document<'a>,
    entries: &'a Entries<'a>,
    is_old: bool,
    /// Whether the draft has a fixed-width integer. If not, the contract's are just bytes.
    knows_byte_order: bool,
    fuel: usize,
}

fn word(word: impl Into<String>) -> Vec<Atom> {
    vec![Atom::Word(word.into())]
}

impl Side<'_> {
    fn row<'t>(&mut self, terms: impl IntoIterator<Item = &'t Term>) -> Option<Vec<Atom>> {
        let rows = terms.into_iter().map(|term| self.term(term)).collect::<Option<Vec<_>>>()?;
        Some(rows.concat()).filter(|atoms| atoms.len() <= MOST_ATOMS)
    }

    fn term(&mut self, term: &Term) -> Option<Vec<Atom>> {
        self.fuel = self.fuel.checked_sub(1)?;
        if term.is_pending {
            return Some(word(term.to_string()));
        }
        if let Some(name) = term.name() {
            match (self.entries.types.get(name), self.document.types.get(name)) {
                (Some(Entry { body: Body::Alias(meaning), .. }), _) => return self.term(meaning),
                (Some(_), _) => return Some(word(name)),
                (None, Some(def)) if self.is_old => return self.written(def),
                (None, _) => {}
            }
        }
        let length = term.length.as_ref().map(|it| self.entries.value(it, self.document));
        let length = length.map_or(Some(None), |value| value.map(Some))?;
        let cases = |this: &mut Self| {
            term.parts.iter().map(|part| this.term(part)).collect::<Option<Vec<_>>>()
        };
        Some(match &*term.word {
            "unit" | "tuple" => self.row(&term.parts)?,
            "array" => {
                let entry = self.row(&term.parts)?;
                let total =
                    entry.len().checked_mul(length?).filter(|total| *total <= MOST_ATOMS)?;
                entry.into_iter().cycle().take(total).collect()
            }
            "string" => vec![Atom::Text(length)],
            "bytes" => vec![Atom::Repetition(word("u8"), length)],
            "list" | "set" | "map" => vec![Atom::Repetition(self.row(&term.parts)?, length)],
            "option" => vec![Atom::Sum([vec![Vec::new()], cases(self)?].concat())],
            "result" => vec![Atom::Sum(cases(self)?)],
            "nonzero" => match self.row(&term.parts)? {
                bytes if bytes.len() > 1 => bytes,
                int => vec![Atom::NonZero(int)],
            },
            "usize" => word("u64"),
            "isize" => word("i64"),
            other => {
                self.knows_byte_order |= !self.is_old && fixed_bytes(other).is_some();
                let bytes = fixed_bytes(other).filter(|_| !self.knows_byte_order);
                bytes.map_or_else(|| word(other), |length| vec![Atom::Word("u8".into()); length])
            }
        })
    }

    fn written(&mut self, def: &Json) -> Option<Vec<Atom>> {
        if text(def, "tag") == Some("value") {
            return text(def, "repr").map(word);
        }
        if def.get("enum").is_none() {
            return self.row(&document::terms(def));
        }
        let cases = items(def, "enum").into_iter().map(|it| self.row(&document::terms(it)));
        Some(vec![Atom::Sum(cases.collect::<Option<_>>()?)])
    }

    fn drafted(&mut self, body: &Body) -> Option<Vec<Atom>> {
        match body {
            Body::Alias(term) => self.term(term),
            Body::Record(Members::Tuple(terms)) => self.row(terms),
            // The names of its members are known, and are for the crate to decide.
            Body::Record(_) | Body::Enum(_) | Body::Pending(_) | Body::Constant(_) => None,
        }
    }
}
