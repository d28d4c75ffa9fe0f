//! What holds for a type.

use super::Formats;

/// What the check stage works out about each type.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// It can lie inside itself, so each of its values counts towards the depth limit.
    pub recursive: bool,
    /// It holds a float or pending part, so its values have no total order.
    pub unordered: bool,
    /// Its shortest message in the current format, unless it has no values.
    pub min_wire_len: Option<usize>,
    /// Its longest message in the current format, if there is one.
    pub max_wire_len: Option<usize>,
    /// The formats in which it takes no bytes, in order.
    pub empty_in: Vec<Emptiness>,
    /// It has format marks, or holds a type that has.
    pub has_marks: bool,
    /// A registry reaches it, so people write it by hand.
    pub is_data: bool,
}

/// Formats in which a record takes no bytes.
#[derive(Clone, Copy, Debug)]
pub struct Emptiness {
    pub formats: Formats,
    /// How many levels of recursive types its value then has.
    pub levels: usize,
}
