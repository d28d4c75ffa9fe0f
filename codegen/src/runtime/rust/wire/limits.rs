//! Bounds on what one message may cost its reader.

/// Bounds on what one message may cost its reader.
///
/// Start from [`Limits::default`] and set the fields that you need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How many values of recursive types may lie inside one another. The default is 128.
    ///
    /// Up to the default, recursion fits a 2 MiB stack: if a contract's levels are large, fewer of
    /// them pass. Raise it only on a thread with room to match.
    pub max_depth: usize,
    /// The length of the longest message. The default is 64 MiB.
    pub max_input_bytes: usize,
    /// How much memory the value of one message may take. The default is 256 MiB.
    pub max_allocated_bytes: usize,
}

impl Limits {
    /// The limits of every function that takes none.
    pub const DEFAULT: Self =
        Self { max_depth: 128, max_input_bytes: 64 << 20, max_allocated_bytes: 256 << 20 };

    /// For bytes that cost nothing to read, or that are our own.
    pub(crate) const NONE: Self = Self {
        max_depth: usize::MAX,
        max_input_bytes: usize::MAX,
        max_allocated_bytes: usize::MAX,
    };
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}
