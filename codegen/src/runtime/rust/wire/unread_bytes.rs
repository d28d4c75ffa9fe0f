//! The unread bytes of a message, with general decoding routines that accept any input.
//!
//! `Reader` first tries its fast paths for common cases, such as one-byte lengths, and falls back
//! on these routines. A build that favours small code (`COMPACT`) uses only these routines.

use core::slice;

use super::error::{Error, ErrorKind};
use super::{COMPACT, read_error, utf8, varint};

#[derive(Clone, Debug)]
pub(crate) struct UnreadBytes<'a>(slice::Iter<'a, u8>);

impl<'a> UnreadBytes<'a> {
    #[inline]
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.iter())
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.0.as_slice()
    }

    /// Advances past the `count` bytes that `value` was decoded from, and returns `value`. `count`
    /// must be at least 1.
    #[inline]
    pub(crate) fn consume<T>(&mut self, value: T, count: usize) -> T {
        // Advance with `nth`, which updates only the slice iterator's start pointer. Making a new
        // iterator from a subslice would write its end pointer too.
        self.0.nth(count.wrapping_sub(1));
        value
    }

    /// Runs `read` on a copy of `self`, and then advances `self` by as much as the copy advanced.
    /// `read` never gets the address of `self`, so the compiler can keep `self` in registers in the
    /// calling code.
    #[inline]
    pub(crate) fn on_copy<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if COMPACT {
            return read(self);
        }
        let mut copy = self.clone();
        let value = read(&mut copy)?;
        Ok(self.consume(value, self.0.len() - copy.0.len()))
    }

    /// Reads a varint for an integer type of `BITS` bits, which must be at most 64.
    #[inline]
    pub(crate) fn varint<const BITS: u32>(&mut self) -> Result<u64, Error> {
        if COMPACT {
            return self.bytewise_varint(BITS);
        }
        let (value, length) = varint::decode_long::<BITS>(self.rest());
        if length.wrapping_sub(1) < self.0.len() {
            return Ok(self.consume(value, length));
        }
        Err(read_error::bad_varint(self.rest(), BITS))
    }

    /// Reads a varint for an integer type of `bits` bits, one byte at a time. Builds that favour
    /// small code use this, because it is short and one copy serves every integer width.
    #[inline(never)]
    pub(crate) fn bytewise_varint(&mut self, bits: u32) -> Result<u64, Error> {
        let start = self.0.len();
        let mut value = 0;
        let mut shift = 0;
        for &byte in &mut self.0 {
            // If this is the last byte that the integer type allows (the fifth, for a `u32`),
            // reject a continuation bit and any bit beyond the type's width.
            if bits - shift < 7 && u32::from(byte) >> (bits - shift) != 0 {
                return Err(read_error::plain(start, || ErrorKind::BadVarint));
            }
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
            shift += 7;
        }
        Err(read_error::unexpected_end())
    }

    /// Reads a length prefix, and checks that it exceeds neither `max` nor the number of bytes
    /// after it.
    #[cold]
    pub(crate) fn length(&mut self, max: usize) -> Result<usize, Error> {
        let start = self.rest();
        // A length is read as 64 bits on every target, so that 32-bit and 64-bit peers agree.
        let length = self.varint::<64>()?;
        match usize::try_from(length) {
            Ok(length) if length <= self.0.len().min(max) => Ok(length),
            _ => Err(read_error::at(start, ErrorKind::LengthTooLong { length })),
        }
    }

    #[inline]
    pub(crate) fn bytes(&mut self) -> Result<&'a [u8], Error> {
        let length = match self.rest() {
            [length @ ..0x80, rest @ ..] if !COMPACT && usize::from(*length) <= rest.len() => {
                self.consume(usize::from(*length), 1)
            }
            _ => self.on_copy(|copy| copy.length(usize::MAX))?,
        };
        let (content, rest) = self.rest().split_at_checked(length).unwrap_or_default();
        *self = Self::new(rest);
        Ok(content)
    }

    pub(crate) fn str(&mut self) -> Result<&'a str, Error> {
        let content = self.bytes()?;
        utf8::validate(content).map_err(|error| {
            let unread = content.len() - error.valid_up_to() + self.0.len();
            read_error::plain(unread, || ErrorKind::BadUtf8)
        })
    }

    #[cold]
    pub(crate) fn tag(&mut self, type_name: &str, count: u32) -> Result<u32, Error> {
        let start = self.rest();
        let index = self.varint::<32>()? as u32;
        if index < count {
            return Ok(index);
        }
        Err(read_error::at(start, ErrorKind::UnknownVariant { type_name: type_name.into(), index }))
    }
}
