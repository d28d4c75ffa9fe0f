//! A cursor over one message, which makes every wire check and enforces the limits.

use core::ops::{Deref, DerefMut, RangeBounds};
use core::slice;

use super::error::{Error, ErrorKind};
use super::format::Format;
use super::limits::Limits;
use super::{text, varint};

/// A cursor over one message in format `F`.
#[derive(Debug)]
pub struct Reader<'a, F> {
    rest: slice::Iter<'a, u8>,
    length: usize,
    /// Each entry of each list starts at a byte of its own, so a message has no more entries than
    /// bytes. Counting them stops nested lists from each claiming the rest of the input.
    entries_left: usize,
    depth_left: usize,
    memory_left: usize,
    format: F,
}

impl<'a, F: Format> Reader<'a, F> {
    #[inline]
    pub(crate) fn new(bytes: &'a [u8], limits: &Limits, format: F) -> Result<Self, Error> {
        if bytes.len() > limits.max_input_bytes {
            return Err(Error::new(ErrorKind::InputTooLarge, limits.max_input_bytes));
        }
        Ok(Self {
            rest: bytes.iter(),
            length: bytes.len(),
            entries_left: bytes.len(),
            depth_left: limits.max_depth,
            // No allocation may be larger, whatever the caller allows.
            memory_left: limits.max_allocated_bytes.min(isize::MAX as usize),
            format,
        })
    }

    #[inline]
    pub(crate) fn offset(&self) -> usize {
        self.length - self.rest.len()
    }

    #[inline]
    pub(crate) fn finish(&self) -> Result<(), Error> {
        match self.rest.len() {
            0 => Ok(()),
            count => Err(self.fault(0, ErrorKind::TrailingBytes { count })),
        }
    }

    /// An error `back` bytes before the cursor.
    #[cold]
    #[inline(never)]
    pub(crate) fn fault(&self, back: usize, kind: ErrorKind) -> Error {
        Error::new(kind, self.offset() - back)
    }

    #[cold]
    #[inline(never)]
    fn unexpected_end(&self) -> Error {
        Error::new(ErrorKind::UnexpectedEnd, self.length)
    }

    #[inline]
    pub(crate) fn byte(&mut self) -> Result<u8, Error> {
        match self.rest.next() {
            Some(byte) => Ok(*byte),
            None => Err(self.unexpected_end()),
        }
    }

    #[inline]
    pub(crate) fn take(&mut self, length: usize) -> Result<&'a [u8], Error> {
        let Some((taken, rest)) = self.rest.as_slice().split_at_checked(length) else {
            return Err(self.unexpected_end());
        };
        self.rest = rest.iter();
        Ok(taken)
    }

    #[inline]
    pub(crate) fn fixed<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let Some((taken, rest)) = self.rest.as_slice().split_first_chunk() else {
            return Err(self.unexpected_end());
        };
        self.rest = rest.iter();
        Ok(*taken)
    }

    #[inline]
    pub(crate) fn bool(&mut self) -> Result<bool, Error> {
        match self.byte()? {
            byte @ (0 | 1) => Ok(byte == 1),
            _ => Err(self.bad_bool()),
        }
    }

    #[cold]
    #[inline(never)]
    fn bad_bool(&self) -> Error {
        self.fault(1, ErrorKind::BadBool)
    }

    /// Reads an option's tag.
    #[inline]
    pub(crate) fn is_some(&mut self) -> Result<bool, Error> {
        match self.byte()? {
            0 => Ok(false),
            1 => Ok(true),
            _ => Err(self.bad_option_tag()),
        }
    }

    #[cold]
    #[inline(never)]
    fn bad_option_tag(&self) -> Error {
        self.fault(1, ErrorKind::BadOptionTag)
    }

    /// Takes the next byte if it is a whole varint below `bound`.
    #[inline]
    fn short_varint(&mut self, bound: u32) -> Option<u8> {
        match self.rest.as_slice() {
            [byte, rest @ ..] if u32::from(*byte) < bound.min(0x80) => {
                self.rest = rest.iter();
                Some(*byte)
            }
            _ => None,
        }
    }

    /// Reads a varint of a type `BITS` wide, at most 64.
    #[inline]
    pub(crate) fn varint<const BITS: u32>(&mut self) -> Result<u64, Error> {
        match self.short_varint(0x80) {
            Some(byte) => Ok(byte.into()),
            None => self.long_varint::<BITS>(),
        }
    }

    #[inline(never)]
    fn long_varint<const BITS: u32>(&mut self) -> Result<u64, Error> {
        match varint::decode_by_word(self.rest.as_slice(), BITS) {
            Some((value, length)) => self.take(length).map(|_| value),
            None => self.any_varint(BITS).map(|value| value as u64),
        }
    }

    pub(crate) fn any_varint(&mut self, bits: u32) -> Result<u128, Error> {
        match varint::decode(self.rest.as_slice(), bits) {
            Ok((value, length)) => self.take(length).map(|_| value),
            Err(ErrorKind::UnexpectedEnd) => Err(self.unexpected_end()),
            Err(kind) => Err(self.fault(0, kind)),
        }
    }

    /// Reads a length, and checks that it is no more than `most` or the bytes after it.
    #[inline]
    fn length(&mut self, most: usize) -> Result<usize, Error> {
        match self.rest.as_slice() {
            [length @ ..0x80, rest @ ..]
                if usize::from(*length) <= rest.len() && usize::from(*length) <= most =>
            {
                self.rest = rest.iter();
                Ok(usize::from(*length))
            }
            _ => self.long_length(most),
        }
    }

    #[inline(never)]
    fn long_length(&mut self, most: usize) -> Result<usize, Error> {
        let start = self.offset();
        // 64 bits on every target, so that a host and a 32-bit guest agree.
        let length = self.varint::<64>()?;
        match usize::try_from(length) {
            Ok(length) if length <= self.rest.len().min(most) => Ok(length),
            _ => Err(Error::new(ErrorKind::LengthTooLong { length }, start)),
        }
    }

    /// Reads the length of a list or map.
    #[inline]
    pub(crate) fn entry_count(&mut self) -> Result<usize, Error> {
        let count = self.length(self.entries_left)?;
        self.entries_left -= count;
        Ok(count)
    }

    #[inline]
    pub(crate) fn bytes(&mut self) -> Result<&'a [u8], Error> {
        let length = self.length(usize::MAX)?;
        self.take(length)
    }

    #[inline]
    pub(crate) fn str(&mut self) -> Result<&'a str, Error> {
        let length = self.length(usize::MAX)?;
        let input = self.rest.as_slice();
        let bytes = self.take(length)?;
        text::check(bytes, input)
            .map_err(|error| self.fault(length - error.valid_up_to(), ErrorKind::BadUtf8))
    }

    pub(crate) fn char(&mut self) -> Result<char, Error> {
        let start = self.offset();
        let text = core::str::from_utf8(self.bytes()?).ok();
        let only = text.and_then(|text| text.parse().ok());
        only.ok_or_else(|| Error::new(ErrorKind::BadChar, start))
    }

    /// Counts `count` values of `size` bytes against the memory limit.
    #[inline]
    pub(crate) fn charge(&mut self, count: usize, size: usize) -> Result<(), Error> {
        match self.memory_left.checked_sub(count.saturating_mul(size)) {
            Some(left) => self.memory_left = left,
            None => return Err(self.out_of_memory()),
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn out_of_memory(&self) -> Error {
        self.fault(0, ErrorKind::TooMuchMemory)
    }

    /// Reads the index of a variant of an enum that has `count` of them.
    #[inline]
    pub fn tag(&mut self, type_name: &str, count: u32) -> Result<u32, Error> {
        match self.short_varint(count) {
            Some(index) => Ok(index.into()),
            None => self.long_tag(type_name, count),
        }
    }

    #[cold]
    #[inline(never)]
    fn long_tag(&mut self, type_name: &str, count: u32) -> Result<u32, Error> {
        let start = self.offset();
        let index = self.varint::<32>()? as u32;
        if index < count {
            return Ok(index);
        }
        let type_name = type_name.into();
        let kind = ErrorKind::UnknownVariant { type_name, index };
        Err(Error::new(kind, start))
    }

    /// The error for an enum that has no variants.
    pub fn no_variant(&mut self, type_name: &str) -> Error {
        match self.long_tag(type_name, 0) {
            Err(error) => error,
            Ok(_) => unreachable!("no index is below zero"),
        }
    }

    /// The error for a part that the contract does not describe.
    #[cold]
    pub fn pending(&self, part: &str, work: &str) -> Error {
        let (part, work) = (part.into(), work.into());
        self.fault(0, ErrorKind::Pending { part, work })
    }

    /// Runs `read`, and adds `name` to the path of its error.
    #[inline]
    pub fn within<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        read(self).map_err(|error| error.in_member(name))
    }

    /// Enters a value of a recursive type, until the guard is dropped.
    #[inline]
    pub fn nested(&mut self) -> Result<Nested<'_, 'a, F>, Error> {
        match self.depth_left.checked_sub(1) {
            Some(left) => self.depth_left = left,
            None => return Err(self.fault(0, ErrorKind::TooDeep)),
        }
        Ok(Nested(self))
    }

    /// Whether the message's format is one of `formats`.
    #[inline]
    pub fn is_in(&self, formats: impl RangeBounds<u16>) -> bool {
        self.format.is_in(formats)
    }

    /// Reads the version field of an envelope, and returns what the migrated value holds there.
    #[inline]
    pub fn version(&mut self, name: &str, oldest: u16, current: u16) -> Result<u16, Error> {
        self.within(name, |reader| {
            let start = reader.offset();
            let found = reader.varint::<16>()? as u16;
            if found == reader.format.number(current) {
                return Ok(current);
            }
            let kind = ErrorKind::UnsupportedFormat { found, oldest, current };
            Err(Error::new(kind, start))
        })
    }
}

/// A reader inside one more level of recursion.
#[derive(Debug)]
pub struct Nested<'r, 'a, F>(&'r mut Reader<'a, F>);

impl<'a, F> Deref for Nested<'_, 'a, F> {
    type Target = Reader<'a, F>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl<F> DerefMut for Nested<'_, '_, F> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.0
    }
}

impl<F> Drop for Nested<'_, '_, F> {
    #[inline]
    fn drop(&mut self) {
        self.0.depth_left += 1;
    }
}
