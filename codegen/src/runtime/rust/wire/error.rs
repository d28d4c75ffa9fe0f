//! What went wrong in a message, and where.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use super::short_path::write_shortened;
use super::spelling::{write_ascii, write_number};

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
    /// An enum that is tagged by its values has no variant with this one.
    UnknownValue {
        /// The enum's name in the contract.
        type_name: String,
        /// The value that was read.
        value: i128,
    },
    /// A string, list, map or set is longer than the bound in its shape.
    BoundExceeded {
        /// The length that was claimed.
        length: u64,
        /// The most that the shape allows.
        bound: usize,
    },
    /// A `nonzero` is zero.
    UnexpectedZero,
    /// A `usize` or `isize` does not fit this target.
    TooLargeForTarget,
    /// Bytes remain after the value.
    TrailingBytes {
        /// How many.
        count: usize,
    },
    /// The message arrives at a part that the contract does not describe yet.
    Pending {
        /// The part's name.
        part: String,
        /// The task or team that is to supply its shape.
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
    /// Recursive values nest deeper than `Limits::max_depth`, or than the stack has room for.
    TooDeep,
    /// The value needs more memory than `Limits::max_allocated_bytes`, or than the allocator gives.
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
    /// A field's value does not fit the shape that it has in the format asked for.
    ValueNotInFormat {
        /// The format that was asked for.
        format: u16,
    },
    /// The Rust type that replaces a shape has no such value.
    Unconvertible,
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
    /// It is empty for the root itself. Displaying the error shortens a long one, and this does not.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// Turns the count of unread bytes that the reader left here into an offset in `message`.
    #[cold]
    #[inline(never)]
    pub(crate) fn located_in(mut self, message: &[u8]) -> Self {
        self.0.offset = message.len() - self.0.offset;
        self
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Records, on the way out of a field or variant, that the fault lies inside it.
    #[cold]
    #[inline(never)]
    pub(crate) fn in_member(mut self, name: &str) -> Self {
        if !matches!(self.0.path.as_bytes(), [] | [b'[', ..]) {
            self.prepend(".");
        }
        self.prepend(name);
        self
    }

    /// Writes the digits itself, since `format!` would add much to a small guest.
    #[cold]
    #[inline(never)]
    pub(crate) fn in_entry(self, mut index: usize) -> Self {
        let mut error = self.in_member("]");
        loop {
            let digit = index % 10;
            error.prepend("0123456789".get(digit..=digit).unwrap_or_default());
            index /= 10;
            if index == 0 {
                error.prepend("[");
                return error;
            }
        }
    }

    fn prepend(&mut self, text: &str) {
        self.0.path.insert_str(0, text);
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { kind, offset, path } = &*self.0;
        if !path.is_empty() {
            write_shortened(path, f)?;
            f.write_str(": ")?;
        }
        kind.fmt(f)?;
        f.write_str(" at byte ")?;
        write_number(*offset as u64, f)?;
        match kind {
            ErrorKind::UnknownVariant { .. } | ErrorKind::UnknownValue { .. } => {
                f.write_str("; the sender may be newer")
            }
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
        // Every guest links this, and a `write!` for each kind would be much more code.
        // In a template, `#` stands for the next number and `$` for the next name.
        let (mut numbers, mut names) = ([0, 0, 0], ["", ""]);
        let template = match self {
            Self::UnexpectedEnd => "unexpected end of input",
            Self::LengthTooLong { length } => {
                numbers[0] = *length;
                "length # runs past the end of the input"
            }
            Self::BadVarint => "varint too large for its type",
            Self::BadBool => "invalid bool",
            Self::BadOptionTag => "invalid option tag",
            Self::BadUtf8 => "invalid UTF-8",
            Self::BadChar => "invalid char",
            Self::UnknownVariant { type_name, index } => {
                (numbers[0], names[0]) = ((*index).into(), type_name);
                "unknown variant # of $"
            }
            Self::UnknownValue { type_name, value } => {
                // No `repr` is wider than 64 bits.
                numbers[0] = value.unsigned_abs() as u64;
                names = [if *value < 0 { "-" } else { "" }, type_name];
                "unknown value $# of $"
            }
            Self::BoundExceeded { length, bound } => {
                (numbers[0], numbers[1]) = (*length, *bound as u64);
                "length # exceeds the bound of #"
            }
            Self::UnexpectedZero => "zero for a nonzero integer",
            Self::TooLargeForTarget => "integer too large for this target",
            Self::TrailingBytes { count } => {
                (numbers[0], names[0]) = (*count as u64, if *count == 1 { "" } else { "s" });
                "# trailing byte$"
            }
            Self::Pending { part, work } => {
                names = [part, work];
                "pending part $ (to be described by $)"
            }
            Self::UnsupportedFormat { found, oldest, current } => {
                numbers = [(*found).into(), (*oldest).into(), (*current).into()];
                "unsupported format # (oldest #, current #)"
            }
            Self::VariantNotInFormat { variant, format } => {
                (numbers[0], names[0]) = ((*format).into(), variant);
                "format # has no variant $"
            }
            Self::ValueNotInFormat { format } => {
                numbers[0] = (*format).into();
                "format # cannot hold the value"
            }
            Self::Unconvertible => "value that its Rust type refuses",
            Self::InputTooLarge => "input exceeds the size limit",
            Self::TooDeep => "nesting exceeds the depth limit",
            Self::TooMuchMemory => "value exceeds the memory limit",
            Self::PartialRecord { length, record_size } => {
                (numbers[0], numbers[1]) = (*length as u64, *record_size as u64);
                "# bytes are no whole number of #-byte records: one is cut off"
            }
            Self::BufferTooSmall { needed } => {
                numbers[0] = *needed as u64;
                "buffer too small: a message of # bytes is cut off"
            }
        };
        let (mut numbers, mut names) = (numbers.iter(), names.iter());
        for byte in template.bytes() {
            match byte {
                b'#' => write_number(*numbers.next().unwrap_or(&0), f)?,
                b'$' => f.write_str(names.next().unwrap_or(&""))?,
                _ => write_ascii(byte, f)?,
            }
        }
        Ok(())
    }
}
