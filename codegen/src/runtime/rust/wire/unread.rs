//! The unread bytes of a message, and the general ways to read them.
//!
//! The reader tries its quick paths first. A compact build has only these.

use core::slice;

use super::error::{Error, ErrorKind};
use super::{COMPACT, fault, text, varint};

#[derive(Clone, Debug)]
pub(crate) struct Unread<'a>(slice::Iter<'a, u8>);

impl<'a> Unread<'a> {
    #[inline]
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.iter())
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.0.as_slice()
    }

    /// Passes the `count` bytes, at least one, that `value` was found in.
    #[inline]
    pub(crate) fn took<T>(&mut self, value: T, count: usize) -> T {
        // Unlike a new slice, this leaves the end as it is.
        self.0.nth(count.wrapping_sub(1));
        value
    }

    /// Runs `read` on a copy, so that the quick paths around it can keep this in registers.
    #[inline]
    pub(crate) fn detour<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if COMPACT {
            return read(self);
        }
        let mut copy = self.clone();
        let value = read(&mut copy)?;
        Ok(self.took(value, self.0.len() - copy.0.len()))
    }

    /// Reads a varint of a type `BITS` wide, at most 64.
    #[inline]
    pub(crate) fn varint<const BITS: u32>(&mut self) -> Result<u64, Error> {
        if COMPACT {
            return self.bytewise_varint(BITS);
        }
        let (value, length) = varint::decode_long::<BITS>(self.rest());
        if length.wrapping_sub(1) < self.0.len() {
            return Ok(self.took(value, length));
        }
        Err(fault::bad_varint(self.rest(), BITS))
    }

    /// Does the same in far less code, and one copy of it for all widths.
    #[inline(never)]
    pub(crate) fn bytewise_varint(&mut self, bits: u32) -> Result<u64, Error> {
        let (start, mut value, mut shift) = (self.0.len(), 0, 0);
        for &byte in &mut self.0 {
            // The last byte that the type allows has room for a few bits, and none to go on.
            if bits - shift < 7 && u32::from(byte) >> (bits - shift) != 0 {
                return Err(fault::plain(start, || ErrorKind::BadVarint));
            }
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
            shift += 7;
        }
        Err(fault::unexpected_end())
    }

    /// Reads a length, and checks that it is no more than `most` or the bytes after it.
    #[cold]
    pub(crate) fn length(&mut self, most: usize) -> Result<usize, Error> {
        let start = self.rest();
        // 64 bits on every target, so that a host and a 32-bit guest agree.
        let length = self.varint::<64>()?;
        match usize::try_from(length) {
            Ok(length) if length <= self.0.len().min(most) => Ok(length),
            _ => Err(fault::at(start, ErrorKind::LengthTooLong { length })),
        }
    }

    #[inline]
    pub(crate) fn bytes(&mut self) -> Result<&'a [u8], Error> {
        let length = match self.rest() {
            [length @ ..0x80, rest @ ..] if !COMPACT && usize::from(*length) <= rest.len() => {
                self.took(usize::from(*length), 1)
            }
            _ => self.detour(|copy| copy.length(usize::MAX))?,
        };
        let (content, rest) = self.rest().split_at_checked(length).unwrap_or_default();
        *self = Self::new(rest);
        Ok(content)
    }

    pub(crate) fn str(&mut self) -> Result<&'a str, Error> {
        let content = self.bytes()?;
        text::check(content).map_err(|error| {
            let unread = content.len() - error.valid_up_to() + self.0.len();
            fault::plain(unread, || ErrorKind::BadUtf8)
        })
    }

    #[cold]
    pub(crate) fn tag(&mut self, type_name: &str, count: u32) -> Result<u32, Error> {
        let start = self.rest();
        let index = self.varint::<32>()? as u32;
        if index < count {
            return Ok(index);
        }
        Err(fault::at(start, ErrorKind::UnknownVariant { type_name: type_name.into(), index }))
    }
}
