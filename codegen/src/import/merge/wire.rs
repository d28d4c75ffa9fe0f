//! Whether what the contract says is the very bytes that the probe saw, with more meaning.
//!
//! So a person may make an enum of a `u8`, a `u32le` of four bytes, or a struct of a tuple. A wider
//! integer is no such thing, though the old one's values keep their bytes.

use super::spelling::Entries;
use crate::check::shape_syntax::{Head, Keyword, ShapeExpr};
use crate::contract::Scalar;
use crate::import::document::{self, Document};
use crate::import::draft::{Body, Entry, Members};
use crate::import::object::{items, text};
use crate::json::Json;

/// How many shapes are gone through before two are taken to differ. It ends a recursive one too.
const FUEL: usize = 2000;
const MOST_ATOMS: usize = 1 << 16;

#[derive(Clone, PartialEq)]
enum Atom {
    /// A scalar other than a string.
    Scalar(Scalar),
    /// A type that the draft defines, or that nothing defines. It equals only itself.
    Named(String),
    Pending(String),
    NonZero(Vec<Atom>),
    Text(Option<usize>),
    Repetition(Vec<Atom>, Option<usize>),
    Sum(Vec<Vec<Atom>>),
}

pub fn refines(
    old: &ShapeExpr,
    new: &ShapeExpr,
    document: &Document<'_>,
    entries: &Entries<'_>,
) -> bool {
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
        (Atom::NonZero(old), new @ Atom::Scalar(_)) => old == std::slice::from_ref(new),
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

const BYTE: Atom = Atom::Scalar(Scalar::U8);

impl Side<'_> {
    fn row<'t>(&mut self, terms: impl IntoIterator<Item = &'t ShapeExpr>) -> Option<Vec<Atom>> {
        let rows = terms.into_iter().map(|term| self.term(term)).collect::<Option<Vec<_>>>()?;
        Some(rows.concat()).filter(|atoms| atoms.len() <= MOST_ATOMS)
    }

    fn term(&mut self, term: &ShapeExpr) -> Option<Vec<Atom>> {
        self.fuel = self.fuel.checked_sub(1)?;
        if let Some(name) = term.name() {
            match (self.entries.types.get(&*name), self.document.types.get(&*name)) {
                (Some(Entry { body: Body::Alias(meaning), .. }), _) => return self.term(meaning),
                (Some(_), _) => return Some(vec![Atom::Named(name)]),
                (None, Some(def)) if self.is_old => return self.written(def),
                (None, _) => {}
            }
        }
        let keyword = match &term.head {
            Head::Keyword(keyword) => *keyword,
            Head::Name(name) => return Some(vec![Atom::Named(name.clone())]),
            Head::Pending(name) => return Some(vec![Atom::Pending(name.clone())]),
        };
        let length = term.length.as_ref().map(|it| self.entries.value(it, self.document));
        let length = length.map_or(Some(None), |value| value.map(Some))?;
        let cases = |this: &mut Self| {
            term.parts.iter().map(|part| this.term(part)).collect::<Option<Vec<_>>>()
        };
        Some(match keyword {
            Keyword::Unit | Keyword::Tuple => self.row(&term.parts)?,
            Keyword::Array => {
                let entry = self.row(&term.parts)?;
                let total =
                    entry.len().checked_mul(length?).filter(|total| *total <= MOST_ATOMS)?;
                entry.into_iter().cycle().take(total).collect()
            }
            Keyword::String => vec![Atom::Text(length)],
            Keyword::Bytes => vec![Atom::Repetition(vec![BYTE], length)],
            Keyword::List | Keyword::Set | Keyword::Map => {
                vec![Atom::Repetition(self.row(&term.parts)?, length)]
            }
            Keyword::Option => vec![Atom::Sum([vec![Vec::new()], cases(self)?].concat())],
            Keyword::Result => vec![Atom::Sum(cases(self)?)],
            Keyword::NonZero => match self.row(&term.parts)? {
                bytes if bytes.len() > 1 => bytes,
                int => vec![Atom::NonZero(int)],
            },
            Keyword::Scalar(scalar) => self.scalar(scalar),
        })
    }

    fn scalar(&mut self, scalar: Scalar) -> Vec<Atom> {
        let Some(int) = scalar.as_int() else { return vec![Atom::Scalar(scalar)] };
        if !int.is_fixed() {
            // A `usize` has the bytes of a `u64`.
            return vec![Atom::Scalar(Scalar::Int(int.usual()))];
        }
        self.knows_byte_order |= !self.is_old;
        if self.knows_byte_order {
            vec![Atom::Scalar(scalar)]
        } else {
            vec![BYTE; int.bits as usize / 8]
        }
    }

    fn written(&mut self, def: &Json) -> Option<Vec<Atom>> {
        if text(def, "tag") == Some("value") {
            let Keyword::Scalar(repr) = Keyword::named(text(def, "repr")?)? else { return None };
            return Some(vec![Atom::Scalar(repr)]);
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
