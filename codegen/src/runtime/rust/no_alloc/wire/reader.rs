//! The reader: a cursor over one message, which validates the bytes.

use core::ops::RangeBounds;
use core::slice;

use super::error::{Error, ErrorKind};

/// A cursor over one message.
///
/// At the first error, the reader discards the rest of the input, and from then on returns
/// placeholders such as zero. Decoding still ends quickly, because no type is recursive and every
/// type has a bounded size.
#[derive(Debug)]
pub struct Reader<'a> {
    unread: slice::Iter<'a, u8>,
    /// The first error, if any. Its `offset` holds the number of bytes that were unread, until
    /// `run` converts that to an offset from the start.
    fault: Option<Error>,
    /// The version number that the message starts with, if it is an envelope (a versioned payload).
    /// Otherwise `u16::MAX`, which counts as newer than every real version.
    format: u16,
}

/// The error type of a read that has no value to return. It carries no details, because the actual
/// [`Error`] is stored in the [`Reader`].
#[derive(Clone, Copy, Debug)]
pub struct NoValue;

/// Defines methods that read a varint of at most `bits` bits into the given integer type.
macro_rules! varint {
    ($($name:ident: $type:ty),*) => {$(
        #[inline(never)]
        pub(super) fn $name(&mut self, bits: u32) -> $type {
            let start = self.unread();
            let mut value = 0;
            let mut shift = 0;
            for &byte in &mut self.unread {
                let room = bits.wrapping_sub(shift);
                // If this is the last byte that the integer type allows (the fifth, for a `u32`),
                // reject a continuation bit and any bit beyond the type's width.
                if room < 7 && byte.wrapping_shr(room) != 0 {
                    self.fail(ErrorKind::BadVarint, start);
                    return 0;
                }
                value |= <$type>::from(byte & 0x7f).wrapping_shl(shift);
                if byte < 0x80 {
                    return value;
                }
                shift = shift.wrapping_add(7);
            }
            self.fail(ErrorKind::UnexpectedEnd, 0);
            0
        }
    )*};
}

impl<'a> Reader<'a> {
    /// Runs `read` with a new reader over `bytes`. If `whole` is true, bytes left unread are an
    /// error.
    #[inline(always)]
    pub(super) fn run<T>(
        bytes: &'a [u8],
        whole: bool,
        read: impl FnOnce(&mut Self) -> Result<T, NoValue>,
    ) -> Result<T, Error> {
        let mut reader = Self { unread: bytes.iter(), fault: None, format: u16::MAX };
        let value = read(&mut reader);
        let mut error = match (reader.fault, value) {
            (Some(error), _) => error,
            (None, Ok(value)) if !whole || reader.unread() == 0 => return Ok(value),
            (None, _) => Error::new(ErrorKind::TrailingBytes, reader.unread()),
        };
        error.offset = bytes.len().wrapping_sub(error.offset);
        Err(error)
    }

    #[inline(always)]
    pub(super) fn rest(&self) -> &'a [u8] {
        self.unread.as_slice()
    }

    #[inline(always)]
    pub(super) fn unread(&self) -> usize {
        self.rest().len()
    }

    /// Stores an error of `kind`, located `unread` bytes before the end of the input, unless an
    /// error is already stored. Discards the rest of the input.
    #[cold]
    #[inline(never)]
    pub(super) fn fail(&mut self, kind: ErrorKind, unread: usize) {
        if self.fault.is_none() {
            self.fault = Some(Error::new(kind, unread));
        }
        self.unread = [].iter();
    }

    #[inline(never)]
    pub(super) fn byte(&mut self) -> u8 {
        match self.unread.next() {
            Some(byte) => *byte,
            None => {
                self.fail(ErrorKind::UnexpectedEnd, 0);
                0
            }
        }
    }

    #[inline(never)]
    pub(super) fn fixed<const N: usize>(&mut self) -> [u8; N] {
        let Some((bytes, rest)) = self.rest().split_first_chunk() else {
            self.fail(ErrorKind::UnexpectedEnd, 0);
            return [0; N];
        };
        self.unread = rest.iter();
        *bytes
    }

    /// Reads a byte that must be 0 or 1, as a `bool`. Any other byte is an error of `kind`.
    #[inline(never)]
    pub(super) fn flag(&mut self, kind: ErrorKind) -> bool {
        let start = self.unread();
        let byte = self.byte();
        if byte > 1 {
            self.fail(kind, start);
        }
        byte == 1
    }

    varint!(varint_32: u32, varint_64: u64, varint_128: u128);

    /// Reads a length prefix. If it exceeds `bound` or the number of bytes after it, stores an
    /// error and returns 0.
    #[inline(never)]
    pub(crate) fn length(&mut self, bound: Option<usize>) -> usize {
        // A length is read as 64 bits on every target, so that 32-bit and 64-bit peers agree.
        let start = self.unread();
        let length = self.varint_64(64);
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        if bound.is_some_and(|bound| length > bound) {
            self.fail(ErrorKind::BoundExceeded, start);
        } else if length > self.unread() {
            self.fail(ErrorKind::LengthTooLong, start);
        } else {
            return length;
        }
        0
    }

    /// Checks that the next length prefix is at most `bound`, without consuming it.
    pub fn check_bound(&mut self, bound: usize) {
        let start = self.rest();
        self.length(Some(bound));
        if self.fault.is_none() {
            self.unread = start.iter();
        }
    }

    #[inline(never)]
    pub(crate) fn bytes(&mut self, bound: Option<usize>) -> &'a [u8] {
        let length = self.length(bound);
        let (content, rest) = self.rest().split_at_checked(length).unwrap_or_default();
        self.unread = rest.iter();
        content
    }

    #[inline(never)]
    pub(crate) fn str(&mut self, bound: Option<usize>) -> &'a str {
        let content = self.bytes(bound);
        str::from_utf8(content).unwrap_or_else(|error| {
            let invalid = content.len().wrapping_sub(error.valid_up_to());
            self.fail(ErrorKind::BadUtf8, invalid.wrapping_add(self.unread()));
            ""
        })
    }

    #[inline(never)]
    pub(super) fn index(&mut self, count: u32) -> u32 {
        let start = self.unread();
        let index = self.varint_32(32);
        if index < count {
            return index;
        }
        self.fail(ErrorKind::UnknownVariant, start);
        0
    }

    /// Reads a variant index, and checks that it is less than `count`, the enum's number of
    /// variants.
    #[inline(always)]
    pub fn tag(&mut self, count: u32) -> Result<u32, NoValue> {
        Ok(self.index(count))
    }

    /// Returns the error for the `_` arm of a generated `match` on [`tag`](Self::tag). Only an enum
    /// with no variants reaches that arm, after `tag` has stored the actual error.
    #[inline(always)]
    pub fn no_variant(&self) -> NoValue {
        NoValue
    }

    /// Stores the error for a pending part: one that the contract does not describe yet.
    #[inline]
    pub fn pending(&mut self) -> NoValue {
        self.fail(ErrorKind::Pending, self.unread());
        NoValue
    }

    /// Reads a value with `read`, and converts it with `convert`. If that returns `None`, reports
    /// an error of `kind` at the value's first byte.
    #[inline(always)]
    pub(crate) fn narrowed<Wide, T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Wide, NoValue>,
        convert: impl FnOnce(&Self, Wide) -> Option<T>,
        kind: ErrorKind,
    ) -> Result<T, NoValue> {
        let start = self.unread();
        let wide = read(self)?;
        let narrow = convert(self, wide);
        if narrow.is_none() {
            self.fail(kind, start);
        }
        narrow.ok_or(NoValue)
    }

    /// Whether the version number of the envelope (a versioned payload) being read is in `formats`.
    #[inline(always)]
    pub fn is_in(&self, formats: impl RangeBounds<u16>) -> bool {
        formats.contains(&self.format)
    }

    /// Reads the version number at the front of an envelope (a versioned payload), and checks that
    /// it is in `oldest..=current`. Returns `current`, because a decoded value is always migrated
    /// to the current version.
    #[inline(always)]
    pub fn version(&mut self, name: &str, oldest: u16, current: u16) -> Result<u16, NoValue> {
        self.within(name, |r| {
            let start = r.unread();
            r.format = r.varint_32(16) as u16;
            if !r.is_in(oldest..=current) {
                r.fail(ErrorKind::UnsupportedFormat, start);
            }
            Ok(current)
        })
    }
}

#[cfg(not(any(test, feature = "alloc")))]
impl Reader<'_> {
    /// Runs `read`, and ignores `_name`. Without the `alloc` feature, errors have no path to add a
    /// field name to. With that feature, another version of this method adds it.
    #[inline(always)]
    pub fn within<T>(&mut self, _name: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        read(self)
    }

    #[inline(always)]
    pub(super) fn entry<T>(&mut self, _index: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        read(self)
    }
}

#[cfg(any(test, feature = "alloc"))]
impl Reader<'_> {
    /// Runs `read`, and adds `name` to the path of any error that it causes.
    #[inline]
    pub fn within<T>(&mut self, name: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        self.traced(read, |error| error.path.in_member(name))
    }

    #[inline]
    pub(super) fn entry<T>(&mut self, index: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        self.traced(read, |error| error.path.in_entry(index))
    }

    #[inline]
    fn traced<T>(&mut self, read: impl FnOnce(&mut Self) -> T, add: impl FnOnce(&mut Error)) -> T {
        let had_no_fault = self.fault.is_none();
        let value = read(self);
        if let (true, Some(error)) = (had_no_fault, &mut self.fault) {
            add(error);
        }
        value
    }
}
