//! What went wrong in a message, and where.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use core::fmt;

/// A fault in a message: its kind, its byte offset and the path of the value that holds it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>); // Boxed, so that every `Result` on the hot path stays small.

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    offset: usize,
    path: String,
}

/// Why a message was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input ends inside a value.
    UnexpectedEnd,
    /// A length prefix promises more than the input can hold.
    LengthTooLong {
        /// The length that was claimed.
        length: u64,
    },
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
    /// An enum has no variant with this index.
    UnknownVariant {
        /// The enum's name in the contract.
        type_name: String,
        /// The index that was read.
        index: u32,
    },
    /// Bytes remain after the value.
    TrailingBytes {
        /// How many.
        count: usize,
    },
    /// The message arrives at a part that the contract does not describe yet.
    Pending {
        /// The part's name.
        part: String,
        /// The work that will describe it.
        work: String,
    },
    /// An envelope's format is outside the range that this contract handles.
    UnsupportedFormat {
        /// The format that was read or asked for.
        found: u16,
        /// The oldest format handled.
        oldest: u16,
        /// The newest format handled.
        current: u16,
    },
    /// The value holds a variant that the format asked for lacks.
    VariantNotInFormat {
        /// The variant's name in the contract.
        variant: String,
        /// The format that was asked for.
        format: u16,
    },
    /// The message is longer than `Limits::max_input_bytes`.
    InputTooLarge,
    /// Recursive values nest deeper than `Limits::max_depth`.
    TooDeep,
    /// The value needs more memory than `Limits::max_allocated_bytes`.
    TooMuchMemory,
    /// A packed message ends inside a record.
    PartialRecord {
        /// The message's length.
        length: usize,
        /// The length of one record.
        record_size: usize,
    },
    /// The caller's buffer cannot hold the message.
    BufferTooSmall {
        /// The message's length.
        needed: usize,
    },
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, offset: usize) -> Self {
        let path = String::new();
        Self(Box::new(Details { kind, offset, path }))
    }

    /// Why the message was refused.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// The offset of the fault from the start of the message.
    pub fn offset(&self) -> usize {
        self.0.offset
    }

    /// The way from the root to the faulty value, such as `tree.VBox.children[3]`.
    ///
    /// It is empty for the root itself.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// Turns the count of unread bytes that the reader left here into an offset in `message`.
    #[inline]
    pub(crate) fn located_in(&mut self, message: &[u8]) {
        self.0.offset = message.len() - self.0.offset;
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Records, on the way out of a field or variant, that the fault lies inside it.
    #[cold]
    #[inline(never)]
    pub(crate) fn in_member(mut self, name: &str) -> Self {
        let path = &mut self.0.path;
        if !path.is_empty() && !path.starts_with('[') {
            path.insert(0, '.');
        }
        path.insert_str(0, name);
        self
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn in_entry(self, index: usize) -> Self {
        self.in_member(&format!("[{index}]"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path().is_empty() {
            write!(f, "{}: ", self.path())?;
        }
        write!(f, "{} at byte {}", self.kind(), self.offset())?;
        match self.kind() {
            ErrorKind::UnknownVariant { .. } => f.write_str("; the sender may be newer"),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error")
            .field("kind", self.kind())
            .field("offset", &self.offset())
            .field("path", &self.path())
            .finish()
    }
}

impl core::error::Error for Error {}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnexpectedEnd => f.write_str("unexpected end of input"),
            Self::LengthTooLong { length } => {
                write!(f, "length {length} runs past the end of the input")
            }
            Self::BadVarint => f.write_str("varint too large for its type"),
            Self::BadBool => f.write_str("invalid bool"),
            Self::BadOptionTag => f.write_str("invalid option tag"),
            Self::BadUtf8 => f.write_str("invalid UTF-8"),
            Self::BadChar => f.write_str("invalid char"),
            Self::UnknownVariant { type_name, index } => {
                write!(f, "unknown variant {index} of {type_name}")
            }
            Self::TrailingBytes { count: 1 } => f.write_str("1 trailing byte"),
            Self::TrailingBytes { count } => write!(f, "{count} trailing bytes"),
            Self::Pending { part, work } => {
                write!(f, "pending part {part} (to be described by {work})")
            }
            Self::UnsupportedFormat { found, oldest, current } => {
                write!(f, "unsupported format {found} (oldest {oldest}, current {current})")
            }
            Self::VariantNotInFormat { variant, format } => {
                write!(f, "format {format} has no variant {variant}")
            }
            Self::InputTooLarge => f.write_str("input exceeds the size limit"),
            Self::TooDeep => f.write_str("nesting exceeds the depth limit"),
            Self::TooMuchMemory => f.write_str("value exceeds the memory limit"),
            Self::PartialRecord { length, record_size } => write!(
                f,
                "{length} bytes are no whole number of {record_size}-byte records: one is cut off"
            ),
            Self::BufferTooSmall { needed } => {
                write!(f, "buffer too small: a message of {needed} bytes is cut off")
            }
        }
    }
}
