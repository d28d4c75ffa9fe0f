//! The error type for encoding and decoding messages.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use super::minimal_fmt::{write_ascii, write_number};
use super::path_display::write_shortened;

/// An error in a message, with its kind, its byte offset and the path to the value that caused it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>); // Boxed, so that every `Result` on the hot path stays small.

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    offset: usize,
    path: String,
    /// A colon, a space and the error of the user's conversion that refused the value. It is empty
    /// if there is no such error.
    cause: String,
}

/// The reason that a message could not be decoded or encoded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input ends inside a value.
    UnexpectedEnd,
    /// A length prefix is larger than the rest of the input can hold.
    LengthTooLong {
        /// The length that was read from the message's length prefix.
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
    /// The index that was read belongs to no variant of the enum.
    UnknownVariant {
        /// The enum's name in the contract.
        type_name: String,
        /// The variant index that was read from the message.
        index: u32,
    },
    /// An enum is encoded as its discriminant (as with `serde_repr`) instead of its variant index,
    /// and no variant has the discriminant that was read.
    UnknownValue {
        /// The enum's name in the contract.
        type_name: String,
        /// The integer that was read, which is not the value of any variant.
        value: i128,
    },
    /// A string, list, map or set is longer than the maximum length that the contract gives it.
    BoundExceeded {
        /// The length that was read from the message's length prefix.
        length: u64,
        /// The maximum length that the contract allows for this string or collection.
        bound: usize,
    },
    /// An integer that the contract declares as `nonzero` is zero.
    UnexpectedZero,
    /// A `usize` or `isize` is too large for this target's pointer width.
    TooLargeForTarget,
    /// Bytes remain after the value.
    TrailingBytes {
        /// The number of bytes left in the message after the value.
        count: usize,
    },
    /// The message contains a pending part: one that the contract does not describe yet.
    Pending {
        /// The name of the pending part, which the contract does not describe yet.
        part: String,
        /// The task or team that is expected to add the pending part's description to the contract.
        work: String,
    },
    /// The format number of an envelope (a versioned payload) is outside the range that this
    /// contract supports.
    UnsupportedFormat {
        /// The unsupported format number, which was read from the message or requested for
        /// encoding.
        found: u16,
        /// The oldest format that the contract supports.
        oldest: u16,
        /// The newest format that the contract supports.
        current: u16,
    },
    /// The value holds a variant that does not exist in the format that the caller asked to encode.
    VariantNotInFormat {
        /// The variant's name in the contract.
        variant: String,
        /// The format that the caller asked to encode.
        format: u16,
    },
    /// The message is longer than `Limits::max_input_bytes`.
    InputTooLarge,
    /// Recursive values nest deeper than `Limits::max_depth`, or than the stack has room for.
    TooDeep,
    /// The value needs more memory than `Limits::max_allocated_bytes`, or an allocation failed.
    TooMuchMemory,
    /// A packed message (a series of fixed-size records) ends in the middle of a record.
    PartialRecord {
        /// The message's length in bytes.
        length: usize,
        /// The length of one record in bytes.
        record_size: usize,
    },
    /// The caller's buffer cannot hold the message.
    BufferTooSmall {
        /// The message's length in bytes.
        needed: usize,
    },
    /// A value cannot be encoded in the requested older format, because its field has a narrower
    /// type there. An example is 300 in a field that used to be a `u8`.
    ValueNotInFormat {
        /// The format that the caller asked to encode.
        format: u16,
    },
    /// A decoded value cannot be converted to the user's own Rust type that the contract's
    /// `replace` option names. The error's message ends with the conversion's own error.
    Unconvertible,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, offset: usize) -> Self {
        Self(Box::new(Details { kind, offset, path: String::new(), cause: String::new() }))
    }

    /// Returns the reason for the error.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// The byte offset of the error from the start of the message.
    pub fn offset(&self) -> usize {
        self.0.offset
    }

    /// The path from the root to the value that caused the error, such as `tree.VBox.children[3]`.
    ///
    /// The path is empty for the root itself. `Display` shortens a long path, but this method
    /// returns all of it.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// Converts the error's position to an offset from the start of `message`. Until this call, the
    /// position is the number of bytes that were still unread.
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

    /// Creates the error for a value at the start of `rest` that the user's conversion refused with
    /// the error `cause`.
    #[cold]
    #[allow(dead_code, reason = "the contract may replace no type")]
    pub(crate) fn unconvertible(rest: &[u8], cause: &dyn fmt::Display) -> Self {
        let mut error = Self::new(ErrorKind::Unconvertible, rest.len());
        error.0.cause = alloc::format!(": {cause}");
        error
    }

    /// Prepends the field or variant `name` to the path, as the error propagates out of that
    /// member.
    #[cold]
    #[inline(never)]
    pub(crate) fn in_member(mut self, name: &str) -> Self {
        if !matches!(self.0.path.as_bytes(), [] | [b'[', ..]) {
            self.prepend(".");
        }
        self.prepend(name);
        self
    }

    /// Prepends `[index]` to the path. Formats the digits by hand, because `format!` would add a
    /// lot of code to a small wasm module.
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
        let Details { kind, offset, path, cause } = &*self.0;
        if !path.is_empty() {
            write_shortened(path, f)?;
            f.write_str(": ")?;
        }
        kind.write(" at byte #", *offset as u64, f)?;
        f.write_str(match kind {
            ErrorKind::UnknownVariant { .. } | ErrorKind::UnknownValue { .. } => {
                "; the sender may be newer"
            }
            _ => cause,
        })
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { kind, offset, path, cause } = &*self.0;
        let mut fields = f.debug_struct("Error");
        fields.field("kind", kind).field("offset", offset).field("path", path);
        if let Some(cause) = cause.strip_prefix(": ") {
            fields.field("cause", &cause);
        }
        fields.finish()
    }
}

impl core::error::Error for Error {}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write("", 0, f)
    }
}

impl ErrorKind {
    /// Writes this kind's message, and then `ending`, in which `#` stands for `offset`.
    fn write(&self, ending: &str, offset: u64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Build the error message from a template, because a `write!` for each kind would add much
        // more code to every wasm module. In a template, `#` stands for the next of `numbers` and
        // `$` for the next of `names`. The `#` of `ending` gets a number that no arm has set.
        let mut numbers = [offset; 3];
        let mut names = ["", ""];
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
                numbers[0] = (*index).into();
                names[0] = type_name;
                "unknown variant # of $"
            }
            Self::UnknownValue { type_name, value } => {
                // The cast loses nothing, because no enum's `repr` is wider than 64 bits.
                numbers[0] = value.unsigned_abs() as u64;
                names = [if *value < 0 { "-" } else { "" }, type_name];
                "unknown value $# of $"
            }
            Self::BoundExceeded { length, bound } => {
                numbers[0] = *length;
                numbers[1] = *bound as u64;
                "length # exceeds the bound of #"
            }
            Self::UnexpectedZero => "zero for a nonzero integer",
            Self::TooLargeForTarget => "integer too large for this target",
            Self::TrailingBytes { count } => {
                numbers[0] = *count as u64;
                names[0] = if *count == 1 { "" } else { "s" };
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
                numbers[0] = (*format).into();
                names[0] = variant;
                "format # has no variant $"
            }
            Self::ValueNotInFormat { format } => {
                numbers[0] = (*format).into();
                "format # cannot hold the value"
            }
            Self::Unconvertible => "value that its Rust type refuses",
            Self::InputTooLarge => "input exceeds the size limit (max_input_bytes)",
            Self::TooDeep => "nesting exceeds the depth limit (max_depth)",
            Self::TooMuchMemory => "value exceeds the memory limit (max_allocated_bytes)",
            Self::PartialRecord { length, record_size } => {
                numbers[0] = *length as u64;
                numbers[1] = *record_size as u64;
                "# bytes are not a whole number of #-byte records"
            }
            Self::BufferTooSmall { needed } => {
                numbers[0] = *needed as u64;
                "buffer too small: a message of # bytes is cut off"
            }
        };
        let mut numbers = numbers.iter();
        let mut names = names.iter();
        for byte in template.bytes().chain(ending.bytes()) {
            match byte {
                b'#' => write_number(*numbers.next().unwrap_or(&offset), f)?,
                b'$' => names.next().map_or(Ok(()), |name| f.write_str(name))?,
                _ => write_ascii(byte, f)?,
            }
        }
        Ok(())
    }
}
