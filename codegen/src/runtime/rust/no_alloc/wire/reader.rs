//! A cursor over one message, which makes every wire check.

use core::ops::RangeBounds;
use core::slice;

use super::error::{Error, ErrorKind};

/// A cursor over one message.
///
/// At the first fault it drops the rest of the input, and from then on gives stand-ins such as
/// zero. No type is recursive and each has a bounded size, so the pass soon ends all the same.
#[derive(Debug)]
pub struct Reader<'a> {
    unread: slice::Iter<'a, u8>,
    /// Until the end, its offset is the count of bytes that were unread.
    fault: Option<Error>,
    /// That of the envelope being read, or else later than any.
    format: u16,
}

/// What a reader returns for a type that has no stand-in, once it has kept a fault.
#[derive(Clone, Copy, Debug)]
pub struct NoValue;

/// Defines a method that reads a varint of a type `bits` wide into an integer that holds it.
macro_rules! varint {
    ($($name:ident: $type:ty),*) => {$(
        #[inline(never)]
        pub(super) fn $name(&mut self, bits: u32) -> $type {
            let (start, mut value, mut shift) = (self.unread(), 0, 0);
            for &byte in &mut self.unread {
                let room = bits.wrapping_sub(shift);
                // The last byte that the type allows has room for a few bits, and none to go on.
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
    /// Runs `read` on the front of `bytes`, or on all of them if `whole`.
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

    /// Keeps a fault at the point where `unread` bytes were left, unless there is one already.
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

    /// Reads a byte that must be 0 or 1.
    #[inline(never)]
    pub(super) fn flag(&mut self, kind: ErrorKind) -> bool {
        let (start, byte) = (self.unread(), self.byte());
        if byte > 1 {
            self.fail(kind, start);
        }
        byte == 1
    }

    varint!(varint_32: u32, varint_64: u64, varint_128: u128);

    /// Reads a length, which is then no more than `bound` or the bytes after it.
    #[inline(never)]
    pub(crate) fn length(&mut self, bound: Option<usize>) -> usize {
        // 64 bits on every target, so that a device and its host agree.
        let (start, length) = (self.unread(), self.varint_64(64));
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

    /// Checks the length that comes next against `bound`, and leaves it unread.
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
        let (start, index) = (self.unread(), self.varint_32(32));
        if index < count {
            return index;
        }
        self.fail(ErrorKind::UnknownVariant, start);
        0
    }

    /// Reads the index of a variant of an enum that has `count` of them.
    #[inline(always)]
    pub fn tag(&mut self, count: u32) -> Result<u32, NoValue> {
        Ok(self.index(count))
    }

    /// What follows the [`tag`](Self::tag) of an enum that has no variants.
    #[inline(always)]
    pub fn no_variant(&self) -> NoValue {
        NoValue
    }

    /// Stops at a part that the contract does not describe.
    #[inline]
    pub fn pending(&mut self) -> NoValue {
        self.fail(ErrorKind::Pending, self.unread());
        NoValue
    }

    /// Reads a number and converts it. If that fails, the fault is at the number's first byte.
    #[inline(always)]
    pub(crate) fn narrowed<Wide, T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Wide, NoValue>,
        convert: impl FnOnce(&Self, Wide) -> Option<T>,
        kind: ErrorKind,
    ) -> Result<T, NoValue> {
        let (start, wide) = (self.unread(), read(self)?);
        let narrow = convert(self, wide);
        if narrow.is_none() {
            self.fail(kind, start);
        }
        narrow.ok_or(NoValue)
    }

    /// Whether the message's format is one of `formats`.
    #[inline(always)]
    pub fn is_in(&self, formats: impl RangeBounds<u16>) -> bool {
        formats.contains(&self.format)
    }

    /// Reads the version field of an envelope, and returns what the migrated value holds there.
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
    /// Runs `read`. The name is for the paths that `alloc` adds, and takes no flash without it.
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
    /// Runs `read`, and adds `name` to the path of a fault that it meets.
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
        let was_sound = self.fault.is_none();
        let value = read(self);
        if let (true, Some(error)) = (was_sound, &mut self.fault) {
            add(error);
        }
        value
    }
}
