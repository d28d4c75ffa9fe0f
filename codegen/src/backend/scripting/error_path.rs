//! The path that a generated reading or writing function reports in an error, to say which part of
//! a value is at fault.

use std::fmt;

use crate::codec_plan::Slot;
use crate::contract::Variant;

/// The path from a function's own value to a part of it, such as `Move.target[0]`. It displays as a
/// string literal.
#[derive(Clone, Default)]
pub struct ErrorPath(String);

impl ErrorPath {
    /// Returns the start of the error path for a field: the name of `variant`, as `Move` in
    /// `Move.target`, or an empty path if the field is not in a variant.
    pub fn of_variant(variant: Option<&Variant>) -> Self {
        Self(variant.map(|variant| variant.item.name.clone()).unwrap_or_default())
    }

    pub fn member(&self, name: impl fmt::Display) -> Self {
        Self(if self.0.is_empty() { name.to_string() } else { format!("{}.{name}", self.0) })
    }

    pub fn slot(&self, slot: &Slot<'_>) -> Self {
        slot.name.map_or_else(|| self.clone(), |name| self.member(name))
    }

    pub fn entry(&self, index: usize) -> Self {
        Self(format!("{}[{index}]", self.0))
    }
}

impl fmt::Display for ErrorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Quotes are enough to make a string literal, since a contract's names have no character
        // that needs an escape.
        write!(f, "\"{}\"", self.0)
    }
}
