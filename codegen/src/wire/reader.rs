//! A cursor over one message, which makes every wire check and enforces the limits.

use core::ops::{Deref, DerefMut, RangeBounds};
use core::slice;

use super::error::{Error, ErrorKind};
use super::format::Format;
use super::limits::Limits;
use super::varint::COMPACT;
use super::{fault, text, varint};

/// A cursor over one message in format `F`.
///
/// No slow path takes a reference to it, so the compiler can keep it in registers. Errors are made
/// from the unread bytes alone, and get their offsets from `Error::located_in` at the end.
#[derive(Debug)]
pub struct Reader<'a, F> {
    rest: slice::Iter<'a, u8>,
    /// Each entry of each list starts at a byte of its own, so a message has no more entries than
    /// bytes. Counting them stops nested lists from each claiming the rest of the input.
    entries_left: usize,
    depth_left: usize,
    memory_left: usize,
    format: F,
}

impl<'a, F: Format> Reader<'a, F> {
    /// Runs `read` on the front of `bytes`, or on all of them if `whole`.
    #[inline]
    pub(crate) fn run<T>(
        bytes: &'a [u8],
        limits: &Limits,
        format: F,
        whole: bool,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if bytes.len() > limits.max_input_bytes {
            return Err(Error::new(ErrorKind::InputTooLarge, limits.max_input_bytes));
        }
        let mut reader = Self {
            rest: bytes.iter(),
            entries_left: bytes.len(),
            depth_left: limits.max_depth,
            // No allocation may be larger, whatever the caller allows.
            memory_left: limits.max_allocated_bytes.min(isize::MAX as usize),
            format,
        };
        let mut result = read(&mut reader);
        if whole && result.is_ok() && !reader.rest().is_empty() {
            result = Err(fault::trailing(reader.rest()));
        }
        if let Err(error) = &mut result {
            error.located_in(bytes);
        }
        result
    }

    /// The bytes that are not read yet.
    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest.as_slice()
    }

    #[inline]
    fn advance<T>(&mut self, (value, rest): (T, &'a [u8])) -> T {
        self.rest = rest.iter();
        value
    }

    #[inline]
    pub(crate) fn byte(&mut self) -> Result<u8, Error> {
        self.fixed().map(|[byte]| byte)
    }

    #[inline]
    pub(crate) fn fixed<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        match self.rest().split_first_chunk() {
            Some(split) => Ok(*self.advance(split)),
            None => Err(fault::unexpected_end()),
        }
    }

    #[inline]
    pub(crate) fn bool(&mut self) -> Result<bool, Error> {
        match self.rest() {
            [byte @ (0 | 1), rest @ ..] => Ok(self.advance((*byte == 1, rest))),
            rest => Err(fault::bad_bool(rest)),
        }
    }

    /// Reads an option's tag.
    #[inline]
    pub(crate) fn is_some(&mut self) -> Result<bool, Error> {
        match self.rest() {
            [0, rest @ ..] => Ok(self.advance((false, rest))),
            [1, rest @ ..] => Ok(self.advance((true, rest))),
            rest => Err(fault::bad_option_tag(rest)),
        }
    }

    /// Reads a varint of a type `BITS` wide, at most 64.
    #[inline]
    pub(crate) fn varint<const BITS: u32>(&mut self) -> Result<u64, Error> {
        if !COMPACT && let Some(split) = varint::decode_short(self.rest()) {
            return Ok(self.advance(split));
        }
        Ok(self.advance(any_varint::<BITS>(self.rest())?))
    }

    pub(crate) fn varint_128(&mut self) -> Result<u128, Error> {
        match varint::decode_128(self.rest()) {
            Some(split) => Ok(self.advance(split)),
            None => Err(fault::bad_varint(self.rest(), 128)),
        }
    }

    /// Reads a length, and checks that it is no more than `most` or the bytes after it.
    #[inline]
    fn length(&mut self, most: usize) -> Result<usize, Error> {
        match self.rest() {
            [length @ ..0x80, rest @ ..]
                if !COMPACT
                    && usize::from(*length) <= rest.len()
                    && usize::from(*length) <= most =>
            {
                Ok(self.advance((usize::from(*length), rest)))
            }
            rest => Ok(self.advance(long_length(rest, most)?)),
        }
    }

    /// Reads the length of a list or map.
    #[inline]
    pub(crate) fn entry_count(&mut self) -> Result<usize, Error> {
        if !COMPACT && let [0, rest @ ..] = self.rest() {
            return Ok(self.advance((0, rest)));
        }
        let count = self.length(self.entries_left)?;
        self.entries_left -= count;
        Ok(count)
    }

    #[inline]
    pub(crate) fn bytes(&mut self) -> Result<&'a [u8], Error> {
        let length = self.length(usize::MAX)?;
        Ok(self.advance(self.rest().split_at(length)))
    }

    #[inline]
    pub(crate) fn str(&mut self) -> Result<&'a str, Error> {
        if !COMPACT && let Some(split) = text::split_short_ascii(self.rest()) {
            return Ok(self.advance(split));
        }
        Ok(self.advance(any_str(self.rest())?))
    }

    pub(crate) fn char(&mut self) -> Result<char, Error> {
        let start = self.rest();
        let text = core::str::from_utf8(self.bytes()?).ok();
        let only = text.and_then(|text| text.parse().ok());
        only.ok_or_else(|| fault::at(start, ErrorKind::BadChar))
    }

    /// Counts `count` values of `size` bytes against the memory limit.
    #[inline]
    pub(crate) fn charge(&mut self, count: usize, size: usize) -> Result<(), Error> {
        match count.checked_mul(size).and_then(|total| self.memory_left.checked_sub(total)) {
            Some(left) => self.memory_left = left,
            None => return Err(fault::too_much_memory(self.rest())),
        }
        Ok(())
    }

    /// Reads the index of a variant of an enum that has `count` of them.
    #[inline]
    pub fn tag(&mut self, type_name: &str, count: u32) -> Result<u32, Error> {
        match self.rest() {
            [index, rest @ ..] if !COMPACT && u32::from(*index) < count.min(0x80) => {
                Ok(self.advance((u32::from(*index), rest)))
            }
            rest => Ok(self.advance(long_tag(rest, type_name, count)?)),
        }
    }

    /// The error for an enum that has no variants.
    pub fn no_variant(&self, type_name: &str) -> Error {
        long_tag(self.rest(), type_name, 0).expect_err("no index is below zero")
    }

    /// The error for a part that the contract does not describe.
    #[inline]
    pub fn pending(&self, part: &str, work: &str) -> Error {
        fault::pending(self.rest(), part, work)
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
            None => return Err(fault::at(self.rest(), ErrorKind::TooDeep)),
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
            let start = reader.rest();
            let found = reader.varint::<16>()? as u16;
            if found == reader.format.number(current) {
                return Ok(current);
            }
            let kind = ErrorKind::UnsupportedFormat { found, oldest, current };
            Err(fault::at(start, kind))
        })
    }
}

#[inline]
fn any_varint<const BITS: u32>(bytes: &[u8]) -> Result<(u64, &[u8]), Error> {
    let (value, length) = if COMPACT {
        varint::decode_bytewise(bytes, BITS)
    } else {
        varint::decode_long::<BITS>(bytes)
    };
    let rest = bytes.get(length..).ok_or_else(|| fault::bad_varint(bytes, BITS))?;
    Ok((value, rest))
}

#[cold]
#[inline(never)]
fn long_length(bytes: &[u8], most: usize) -> Result<(usize, &[u8]), Error> {
    // 64 bits on every target, so that a host and a 32-bit guest agree.
    let (length, rest) = any_varint::<64>(bytes)?;
    match usize::try_from(length) {
        Ok(length) if length <= rest.len().min(most) => Ok((length, rest)),
        _ => Err(fault::at(bytes, ErrorKind::LengthTooLong { length })),
    }
}

#[inline(never)]
fn any_str(bytes: &[u8]) -> Result<(&str, &[u8]), Error> {
    let (length, rest) = match bytes {
        [length @ ..0x80, rest @ ..] if !COMPACT && usize::from(*length) <= rest.len() => {
            (usize::from(*length), rest)
        }
        _ => long_length(bytes, usize::MAX)?,
    };
    let (content, after) = rest.split_at(length);
    match text::check(content) {
        Ok(text) => Ok((text, after)),
        Err(error) => Err(fault::at(&rest[error.valid_up_to()..], ErrorKind::BadUtf8)),
    }
}

#[cold]
#[inline(never)]
fn long_tag<'a>(bytes: &'a [u8], type_name: &str, count: u32) -> Result<(u32, &'a [u8]), Error> {
    let (index, rest) = any_varint::<32>(bytes)?;
    let index = index as u32;
    if index < count {
        return Ok((index, rest));
    }
    Err(fault::at(bytes, ErrorKind::UnknownVariant { type_name: type_name.into(), index }))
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
