//! The error type for encoding and decoding messages.

use core::fmt;

#[cfg(any(test, feature = "alloc"))]
use super::error_path::Path;

/// An error in a message, with its kind and its byte offset.
///
/// With the `alloc` feature, the error also has the path to the value that caused it. `==` ignores
/// the path.
#[derive(Clone, Copy)]
pub struct Error {
    kind: ErrorKind,
    pub(super) offset: usize,
    #[cfg(any(test, feature = "alloc"))]
    pub(super) path: Path,
}

/// The reason that a message could not be decoded or encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
// A `Result` of a value and an error overlays the two. With a one-byte kind, the compiler moves the
// rest of the value from an odd address, through a slow call of `memcpy`.
#[repr(u32)]
pub enum ErrorKind {
    /// The input ends inside a value.
    UnexpectedEnd,
    /// A length prefix is larger than the rest of the input can hold.
    LengthTooLong,
    /// A varint is too long, or too large for its type.
    BadVarint,
    /// A `bool` is neither 0 nor 1.
    BadBool,
    /// An option's tag is neither 0 nor 1.
    BadOptionTag,
    /// A string is not UTF-8.
    BadUtf8,
    /// A `char` is not exactly one UTF-8 character.
    BadChar,
    /// The index that was read belongs to no variant of the enum.
    UnknownVariant,
    /// An enum is encoded as its discriminant (as with `serde_repr`) instead of its variant index,
    /// and no variant has the discriminant that was read.
    UnknownValue,
    /// A string, list, map or set is longer than the maximum length that the contract gives it.
    BoundExceeded,
    /// An integer that the contract declares as `nonzero` is zero.
    UnexpectedZero,
    /// A `usize` or `isize` is too large for this target's pointer width.
    TooLargeForTarget,
    /// Bytes remain after the value.
    TrailingBytes,
    /// The message contains a pending part: one that the contract does not describe yet.
    Pending,
    /// The format number of an envelope (a versioned payload) is outside the range that this
    /// contract supports.
    UnsupportedFormat,
    /// The value holds a variant that does not exist in the format that the caller asked to encode.
    VariantNotInFormat,
    /// A packed message (a series of fixed-size records) ends in the middle of a record.
    PartialRecord,
    /// The caller's buffer cannot hold the message.
    BufferTooSmall,
    /// A value cannot be encoded in the requested older format, because its field has a narrower
    /// type there. An example is 300 in a field that used to be a `u8`.
    ValueNotInFormat,
    /// A decoded value cannot be converted to the user's own Rust type that the contract's
    /// `replace` option names.
    Unconvertible,
}

impl Error {
    #[inline(always)]
    pub(super) fn new(kind: ErrorKind, offset: usize) -> Self {
        Self {
            kind,
            offset,
            #[cfg(any(test, feature = "alloc"))]
            path: Path::default(),
        }
    }

    /// Returns the reason for the error.
    #[inline]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The byte offset of the error from the start of the message.
    #[inline]
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The path from the root to the value that caused the error, such as `Config.gains[2].p`.
    ///
    /// The path is empty for the root itself. Only the innermost 16 segments are kept, and `…`
    /// replaces the others.
    #[cfg(any(test, feature = "alloc"))]
    pub fn path(&self) -> alloc::string::String {
        alloc::string::ToString::to_string(&self.path)
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.offset) == (other.kind, other.offset)
    }
}

impl Eq for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(any(test, feature = "alloc"))]
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        write!(f, "{} at byte {}", self.kind, self.offset)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Error");
        fields.field("kind", &self.kind).field("offset", &self.offset);
        #[cfg(any(test, feature = "alloc"))]
        fields.field("path", &self.path());
        fields.finish()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Error {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{} at byte {=usize}", self.kind, self.offset);
    }
}

impl core::error::Error for Error {}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnexpectedEnd => "unexpected end of input",
            Self::LengthTooLong => "length runs past the end of the input",
            Self::BadVarint => "varint too large for its type",
            Self::BadBool => "invalid bool",
            Self::BadOptionTag => "invalid option tag",
            Self::BadUtf8 => "invalid UTF-8",
            Self::BadChar => "invalid char",
            Self::UnknownVariant => "unknown variant",
            Self::UnknownValue => "unknown value",
            Self::BoundExceeded => "length exceeds the bound",
            Self::UnexpectedZero => "zero for a nonzero integer",
            Self::TooLargeForTarget => "integer too large for this target",
            Self::TrailingBytes => "trailing bytes",
            Self::Pending => "pending part",
            Self::UnsupportedFormat => "unsupported format",
            Self::VariantNotInFormat => "variant that the format lacks",
            Self::PartialRecord => "record cut off",
            Self::BufferTooSmall => "buffer too small",
            Self::ValueNotInFormat => "value that the format cannot hold",
            Self::Unconvertible => "value that its Rust type refuses",
        })
    }
}
