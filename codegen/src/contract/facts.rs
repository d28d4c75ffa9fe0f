//! Properties of a type that follow from its whole definition, such as its length on the wire.

use super::Formats;

/// The properties of a type that are computed when the contract is checked, such as whether it is
/// recursive and how long its encoding can be.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// Whether the type can contain itself. Each value of such a type counts towards the depth
    /// limit.
    pub recursive: bool,
    /// Whether the type holds a float or a pending part, so that its values have no total order.
    pub unordered: bool,
    /// The length in bytes of the type's shortest encoding (in an envelope, for the current
    /// format). It is `None` if the type has no values.
    pub min_wire_len: Option<usize>,
    /// The length in bytes of the type's longest encoding (in an envelope, for the current format).
    /// It is `None` if there is no limit.
    pub max_wire_len: Option<usize>,
    /// The ranges of envelope formats in which the type takes no bytes on the wire, in ascending
    /// order.
    pub empty_in: Vec<Emptiness>,
    /// Whether the type, or a type that it holds, has a field or variant with `added_in` or
    /// `removed_in`, so that its bytes depend on the envelope format.
    pub has_marks: bool,
    /// Whether a registry's entries can hold the type, so that people write it by hand in RON.
    pub is_data: bool,
}

/// A range of envelope formats in which a struct or tuple type takes no bytes on the wire.
#[derive(Clone, Copy, Debug)]
pub struct Emptiness {
    pub formats: Formats,
    /// How many levels of recursive types are nested in a value that takes no bytes on the wire.
    /// The decoder counts these levels towards its depth limit, although it reads nothing for them.
    pub levels: usize,
}
