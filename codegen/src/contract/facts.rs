//! Properties of a type that follow from its whole definition, such as its length on the wire.

use super::Formats;

/// The properties of a type that are computed when the contract is checked, such as whether it is
/// recursive and how long its encoding can be.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// Whether the type can contain itself. Each value of such a type counts towards the depth
    /// limit.
    pub recursive: bool,
    /// Whether the type's values have no total order, because it holds a float, or a `pending`
    /// placeholder that may turn out to hold one.
    pub unordered: bool,
    /// The length in bytes of the type's shortest encoding, in the current format version. It is
    /// `None` if the type is uninhabited, like an enum with no variants.
    pub min_wire_len: Option<usize>,
    /// The length in bytes of the type's longest encoding, in the current format version. It is
    /// `None` if there is no limit.
    pub max_wire_len: Option<usize>,
    /// The ranges of format versions in which the type takes no bytes on the wire, in ascending
    /// order. For example, a struct whose only field was added in version 3 is empty before 3.
    pub empty_in: Vec<Emptiness>,
    /// Whether the type, or a type that it holds, has a field or variant with `added_in` or
    /// `removed_in`, so that its bytes depend on the envelope format.
    pub has_marks: bool,
    /// Whether the type can occur in the hand-written RON data files that the contract's
    /// `registries` describe.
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
