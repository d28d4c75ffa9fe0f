//! A Rust type with the bytes of a shape, for a payload that names no type of its own.

use super::document::{self, Document};
use super::term::{Term, fixed_bytes};
use super::type_path::{Exports, is_primitive};
use crate::check::limits;

/// The longest array that serde has impls for.
const SERDE_ARRAY: usize = 32;

pub struct StandIn<'a> {
    pub document: &'a Document<'a>,
    pub exports: &'a Exports<'a>,
    /// Each type of the contract that it holds, with the crate's type of that name.
    pub parts: Vec<(String, String)>,
}

/// A type of the contract, with the crate's types that it may be. They are not just one.
pub struct Unmatched(pub String, pub Vec<String>);

impl StandIn<'_> {
    /// It has no bounds, since those would take a crate that the user may not have.
    pub fn of(&mut self, term: &Term, depth: usize) -> Result<String, Unmatched> {
        let parts = term.parts.iter().map(|part| self.of(part, depth + 1));
        let parts = parts.collect::<Result<Vec<_>, _>>()?.join(", ");
        let is_defined = term.name().is_some_and(|name| self.document.types.contains_key(name));
        Ok(match &*term.word {
            _ if term.is_pending => "()".into(),
            name if is_defined => return self.named(name, depth),
            "unit" => "()".into(),
            "string" => "String".into(),
            "bytes" => "Vec<u8>".into(),
            "option" => format!("Option<{parts}>"),
            "result" => format!("Result<{parts}>"),
            "list" => format!("Vec<{parts}>"),
            "set" | "map" if term.length.is_some() => format!("Vec<({parts},)>"),
            "set" => format!("std::collections::BTreeSet<{parts}>"),
            "map" => format!("std::collections::BTreeMap<{parts}>"),
            "tuple" => format!("({parts},)"),
            "nonzero" if parts.starts_with('[') => parts,
            "nonzero" => format!("std::num::NonZero<{parts}>"),
            "array" => array(
                &parts,
                term.length.as_ref().and_then(|it| self.document.length(it)).unwrap_or(0),
            ),
            word if let Some(length) = fixed_bytes(word) => format!("[u8; {length}]"),
            word if is_primitive(word) => word.into(),
            name => return self.named(name, depth),
        })
    }

    fn has_fixed_width(&self, term: &Term, depth: usize) -> bool {
        term.all().into_iter().any(|part| match self.document.types.get(&*part.word) {
            Some(def) => document::term(def, "alias").is_some_and(|meaning| {
                depth < limits::SHAPE_NESTING && self.has_fixed_width(&meaning, depth + 1)
            }),
            None => fixed_bytes(&part.word).is_some(),
        })
    }

    fn named(&mut self, name: &str, depth: usize) -> Result<String, Unmatched> {
        let alias = self.document.types.get(name).and_then(|def| document::term(def, "alias"));
        match (&self.exports.meant_by(name)[..], alias) {
            // A Rust alias has no place for the attribute that fixes a width.
            (_, Some(meaning))
                if depth < limits::SHAPE_NESTING
                    && self.has_fixed_width(&meaning, depth)
                    && self.exports.is_alias(name) =>
            {
                self.of(&meaning, depth + 1)
            }
            ([only], _) => {
                self.parts.push((name.into(), only.clone()));
                Ok(only.clone())
            }
            ([], Some(meaning)) if depth < limits::SHAPE_NESTING => self.of(&meaning, depth + 1),
            (others, _) => Err(Unmatched(name.into(), others.to_vec())),
        }
    }
}

fn array(entry: &str, length: usize) -> String {
    if length <= SERDE_ARRAY {
        return format!("[{entry}; {length}]");
    }
    let chunks = array(&array(entry, SERDE_ARRAY), length / SERDE_ARRAY);
    format!("({chunks}, {})", array(entry, length % SERDE_ARRAY))
}
