//! How a text form may start and end, and so whether one piece of it would run into the next.

use std::collections::HashMap;

use super::limits::TEXT_PIECES;
use crate::contract::{Checked, Fields, PatternPiece, Shape, TypeId};

/// The runs of characters that may lie at one end of a text.
#[derive(Clone, Copy, Default)]
struct Runs {
    letters: bool,
    digits: bool,
}

impl Runs {
    fn or(self, other: Self) -> Self {
        Self { letters: self.letters || other.letters, digits: self.digits || other.digits }
    }

    fn meets(self, other: Self) -> bool {
        (self.letters && other.letters) || (self.digits && other.digits)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Edges {
    starts_with: Runs,
    /// What its last string or number would take in, if that came next.
    swallows: Runs,
    may_be_empty: bool,
    /// How many pieces a reader may try.
    pieces: usize,
}

impl Edges {
    fn of_literal(text: &str) -> Self {
        let digits = text.starts_with(|c: char| c.is_ascii_digit());
        let letters = !digits && text.starts_with(char::is_alphanumeric);
        Self { starts_with: Runs { letters, digits }, pieces: 1, ..Self::default() }
    }

    fn then(self, next: Self) -> Self {
        let unless_empty = |near: Runs, is_empty, far| if is_empty { near.or(far) } else { near };
        Self {
            starts_with: unless_empty(self.starts_with, self.may_be_empty, next.starts_with),
            swallows: unless_empty(next.swallows, next.may_be_empty, self.swallows),
            may_be_empty: self.may_be_empty && next.may_be_empty,
            pieces: self.pieces + next.pieces,
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            starts_with: self.starts_with.or(other.starts_with),
            swallows: self.swallows.or(other.swallows),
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

    /// The error says why the pattern of `fields` cannot be read.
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
            if all.swallows.meets(next.starts_with) {
                return Err(format!("no punctuation shows where `{last}` ends"));
            }
            if let Some(field) = field {
                last = &field.item.name;
                if field.shape.list_entry().is_some() && next.swallows.meets(next.starts_with) {
                    return Err(format!("no punctuation shows where an entry of `{last}` ends"));
                }
            }
            all = all.then(next);
        }
        if all.pieces > TEXT_PIECES {
            return Err(format!("with the forms in it, it has more than {TEXT_PIECES} pieces"));
        }
        Ok(all)
    }

    fn of_shape(&mut self, shape: &Shape) -> Edges {
        if let Some(part) = shape.list_entry().or(shape.option_content()) {
            return Edges { may_be_empty: true, ..self.of_shape(part) };
        }
        let Some(id) = shape.type_id() else {
            let runs = Runs { letters: shape.int().is_none(), digits: true };
            return Edges { starts_with: runs, swallows: runs, may_be_empty: false, pieces: 1 };
        };
        let def = &self.contract[id];
        // A faulty pattern has an error of its own, and counts for nothing here.
        if !self.of_types.contains_key(&id) && !def.facts.recursive {
            let groups = def.body.groups().filter(|(_, fields)| fields.text.is_some());
            let forms = groups.filter_map(|(_, fields)| self.of_pattern(fields).ok());
            let edges = forms.reduce(Edges::or).unwrap_or_default();
            self.of_types.insert(id, edges);
        }
        self.of_types.get(&id).copied().unwrap_or_default()
    }
}
