//! Finds ambiguous `text` patterns, such as `{a}{b}` for two numbers, where a reader cannot tell
//! where one piece ends. It does so by tracking how each piece may start and end.

use std::collections::HashMap;

use super::limits::TEXT_PIECES;
use crate::contract::{Checked, Fields, PatternPiece, Shape, TypeId};

/// A set of character classes: letters, digits, both or neither.
#[derive(Clone, Copy, Default)]
struct CharKinds {
    letters: bool,
    digits: bool,
}

impl CharKinds {
    fn or(self, other: Self) -> Self {
        Self { letters: self.letters || other.letters, digits: self.digits || other.digits }
    }

    fn overlaps(self, other: Self) -> bool {
        (self.letters && other.letters) || (self.digits && other.digits)
    }
}

/// How the text that a `text` pattern (or a part of one) matches can start and end. This decides
/// whether a parser can tell where two adjacent parts meet.
#[derive(Clone, Copy, Default)]
pub struct Edges {
    starts_with: CharKinds,
    /// The kinds of character that must not follow this text, because a parser would read them as
    /// part of its last field. For example, a number consumes digits.
    consumes: CharKinds,
    may_be_empty: bool,
    /// How many literals and `{field}` placeholders the pattern has, including those in its fields'
    /// own patterns. It bounds the parser's work, and is checked against `limits::TEXT_PIECES`.
    pieces: usize,
}

impl Edges {
    fn of_literal(text: &str) -> Self {
        let digits = text.starts_with(|c: char| c.is_ascii_digit());
        let letters = !digits && text.starts_with(char::is_alphanumeric);
        Self { starts_with: CharKinds { letters, digits }, pieces: 1, ..Self::default() }
    }

    /// Returns the [`Edges`] of the text of `self` followed directly by the text of `next`.
    fn then(self, next: Self) -> Self {
        let unless_empty =
            |near: CharKinds, is_empty, far| if is_empty { near.or(far) } else { near };
        Self {
            starts_with: unless_empty(self.starts_with, self.may_be_empty, next.starts_with),
            consumes: unless_empty(next.consumes, next.may_be_empty, self.consumes),
            may_be_empty: self.may_be_empty && next.may_be_empty,
            pieces: self.pieces + next.pieces,
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            starts_with: self.starts_with.or(other.starts_with),
            consumes: self.consumes.or(other.consumes),
            may_be_empty: self.may_be_empty || other.may_be_empty,
            pieces: self.pieces + other.pieces,
        }
    }
}

pub struct EdgeFinder<'c> {
    contract: &'c Checked,
    of_types: HashMap<TypeId, Edges>,
}

impl<'c> EdgeFinder<'c> {
    pub fn new(contract: &'c Checked) -> Self {
        Self { contract, of_types: HashMap::new() }
    }

    /// Returns how text that matches the `text` pattern of `fields` can start and end, or an error
    /// message if the pattern cannot be parsed unambiguously.
    pub fn of_pattern(&mut self, fields: &Fields) -> Result<Edges, String> {
        let mut all = Edges { may_be_empty: true, ..Edges::default() };
        let mut last = "";
        for piece in fields.text.iter().flat_map(|pattern| &pattern.pieces) {
            let (next, field) = match piece {
                PatternPiece::Literal(text) => (Edges::of_literal(text), None),
                PatternPiece::Field(at) => {
                    (self.of_shape(&fields.list[*at].shape), fields.list.get(*at))
                }
            };
            if all.consumes.overlaps(next.starts_with) {
                return Err(format!("no punctuation shows where `{last}` ends"));
            }
            if let Some(field) = field {
                last = &field.item.name;
                if field.shape.list_entry().is_some() && next.consumes.overlaps(next.starts_with) {
                    return Err(format!("no punctuation shows where an entry of `{last}` ends"));
                }
            }
            all = all.then(next);
        }
        if all.pieces > TEXT_PIECES {
            return Err(format!(
                "together with the text forms of its fields, it has more than {TEXT_PIECES} \
                 literals and fields"
            ));
        }
        Ok(all)
    }

    fn of_shape(&mut self, shape: &Shape) -> Edges {
        if let Some(part) = shape.list_entry().or(shape.option_content()) {
            return Edges { may_be_empty: true, ..self.of_shape(part) };
        }
        let Some(id) = shape.type_id() else {
            let kinds = CharKinds { letters: shape.int().is_none(), digits: true };
            return Edges { starts_with: kinds, consumes: kinds, may_be_empty: false, pieces: 1 };
        };
        let def = &self.contract[id];
        // `filter_map` below drops an invalid `text` pattern without an error, because it is
        // reported when the type that declares it is checked.
        if !self.of_types.contains_key(&id) && !def.facts.recursive {
            let groups = def.body.groups().filter(|(_, fields)| fields.text.is_some());
            let forms = groups.filter_map(|(_, fields)| self.of_pattern(fields).ok());
            let edges = forms.reduce(Edges::or).unwrap_or_default();
            self.of_types.insert(id, edges);
        }
        self.of_types.get(&id).copied().unwrap_or_default()
    }
}
