//! How the values of a record or variant are written as strings.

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
    /// The field at this position.
    Field(usize),
}
