//! A `text` pattern, which says how a record or variant is written as a string.

use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Pattern {
    pub written: String,
    pub span: Span,
    pub pieces: Vec<PatternPiece>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PatternPiece {
    Literal(String),
    /// A placeholder for the value of the record's or variant's field at this index.
    Field(usize),
}
