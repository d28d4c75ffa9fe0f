//! The `Limits` type, which protects a decoder from hostile input.

/// Limits on the depth, size and memory use of one decoded message.
///
/// Start from [`Limits::default`] and set the fields that you need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The maximum nesting depth of values of recursive types. The default is 128.
    ///
    /// Up to the default, decoding fits a 2 MiB stack: if each level of a contract uses a lot of
    /// stack, fewer levels are accepted. Raise this limit only on a thread with a larger stack.
    pub max_depth: usize,
    /// The maximum length of a message in bytes. The default is 64 MiB.
    pub max_input_bytes: usize,
    /// The maximum bytes of memory that one decoded value may allocate. The default is 256 MiB.
    pub max_allocated_bytes: usize,
}

impl Limits {
    /// The limits used by every function that has no `limits` parameter.
    pub const DEFAULT: Self =
        Self { max_depth: 128, max_input_bytes: 64 << 20, max_allocated_bytes: 256 << 20 };

    /// Limits that allow everything. Used for reads that allocate nothing and do not recurse, and
    /// for bytes that this runtime has just written.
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
