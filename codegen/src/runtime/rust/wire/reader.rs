//! A cursor over one message, which makes every wire check and enforces the limits.

use core::ops::RangeBounds;

use super::depth::Depth;
use super::error::{Error, ErrorKind};
use super::format::Format;
use super::limits::Limits;
use super::unread::Unread;
use super::{COMPACT, fault, text, varint};

/// What a quick path finds. A compact build has none.
macro_rules! quickly {
    ($found:expr) => {
        if COMPACT { None } else { $found }
    };
}

/// A cursor over one message in format `F`.
///
/// Errors are made from the unread bytes alone, and get their offsets from `Error::located_in` at
/// the end.
#[derive(Debug)]
pub struct Reader<'a, F> {
    unread: Unread<'a>,
    /// Each entry of each list starts at a byte of its own, so a message has no more entries than
    /// bytes. Counting them stops nested lists from each claiming the rest of the input.
    entries_left: usize,
    pub(super) depth: Depth,
    pub(crate) memory_left: usize,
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
            return Err(fault::too_large(limits.max_input_bytes));
        }
        let mut reader = Self {
            unread: Unread::new(bytes),
            entries_left: bytes.len(),
            depth: Depth::new(limits),
            // No allocation may be larger, whatever the caller allows.
            memory_left: limits.max_allocated_bytes.min(isize::MAX as usize),
            format,
        };
        match read(&mut reader) {
            Ok(value) if !whole || reader.rest().is_empty() => Ok(value),
            Ok(_) => Err(fault::trailing(reader.rest()).located_in(bytes)),
            Err(error) => Err(error.located_in(bytes)),
        }
    }

    /// The bytes that are not read yet.
    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.unread.rest()
    }

    #[inline]
    pub(crate) fn byte(&mut self) -> Result<u8, Error> {
        self.fixed().map(|[byte]| byte)
    }

    #[inline]
    pub(crate) fn fixed<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        match self.rest().first_chunk() {
            Some(bytes) => Ok(self.unread.took(*bytes, N)),
            None => Err(fault::unexpected_end()),
        }
    }

    /// Reads `N` numbers of `WIDTH` bytes each.
    #[inline]
    pub(crate) fn fixed_array<T: Copy + Default, const N: usize, const WIDTH: usize>(
        &mut self,
        convert: impl Fn([u8; WIDTH]) -> T,
    ) -> Result<[T; N], Error> {
        let (whole, _) = self.rest().as_chunks::<WIDTH>();
        let Some(entries) = whole.first_chunk::<N>() else {
            return Err(fault::unexpected_end().in_entry(whole.len()));
        };
        if N > 0 {
            self.unread.took((), N * WIDTH);
        }
        // In a debug build, `map` would hold many copies of the array on the stack.
        let mut array = [T::default(); N];
        array.iter_mut().zip(entries).for_each(|(entry, bytes)| *entry = convert(*bytes));
        Ok(array)
    }

    #[inline]
    pub(crate) fn bool(&mut self) -> Result<bool, Error> {
        match self.rest() {
            [byte @ (0 | 1), ..] => Ok(self.unread.took(*byte == 1, 1)),
            rest => Err(fault::bad_bool(rest)),
        }
    }

    /// Reads an option's tag.
    #[inline]
    pub(crate) fn is_some(&mut self) -> Result<bool, Error> {
        match self.rest() {
            [0, ..] => Ok(self.unread.took(false, 1)),
            [1, ..] => Ok(self.unread.took(true, 1)),
            rest => Err(fault::bad_option_tag(rest)),
        }
    }

    /// Reads a result's tag.
    #[inline]
    pub(crate) fn is_ok(&mut self) -> Result<bool, Error> {
        Ok(self.tag("Result", 2)? == 0)
    }

    /// Passes a zero, if one is next. It is all of an absent option or an empty list.
    #[inline]
    pub(crate) fn takes_zero(&mut self) -> bool {
        !COMPACT && matches!(self.rest(), [0, ..]) && self.unread.took(true, 1)
    }

    /// Reads a varint of a type `BITS` wide, at most 64.
    #[inline]
    pub(crate) fn varint<const BITS: u32>(&mut self) -> Result<u64, Error> {
        if let Some((value, length)) = quickly!(varint::decode_short(self.rest())) {
            return Ok(self.unread.took(value, length));
        }
        self.unread.varint::<BITS>()
    }

    pub(crate) fn varint_128(&mut self) -> Result<u128, Error> {
        match varint::decode_128(self.rest()) {
            Some((value, length)) => Ok(self.unread.took(value, length)),
            None => Err(fault::bad_varint(self.rest(), 128)),
        }
    }

    /// Reads the length of a list or map.
    #[inline]
    pub(crate) fn entry_count(&mut self) -> Result<usize, Error> {
        let count = match self.rest() {
            [0, ..] if !COMPACT => return Ok(self.unread.took(0, 1)),
            [count @ ..0x80, rest @ ..]
                if !COMPACT
                    && usize::from(*count) <= rest.len()
                    && usize::from(*count) <= self.entries_left =>
            {
                self.unread.took(usize::from(*count), 1)
            }
            _ => self.unread.detour(|unread| unread.length(self.entries_left))?,
        };
        self.entries_left -= count;
        Ok(count)
    }

    #[inline]
    pub(crate) fn bytes(&mut self) -> Result<&'a [u8], Error> {
        self.unread.bytes()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn str(&mut self) -> Result<&'a str, Error> {
        if let Some(text) = quickly!(text::ascii_in_block(self.rest())) {
            return Ok(self.unread.took(text, 1 + text.len()));
        }
        if let Some(text) = quickly!(text::ascii(self.rest())) {
            return Ok(self.unread.took(text, 1 + text.len()));
        }
        self.unread.detour(Unread::str)
    }

    pub(crate) fn char(&mut self) -> Result<char, Error> {
        let start = self.rest();
        let text = core::str::from_utf8(self.bytes()?).ok();
        let only = text.and_then(|text| text.parse().ok());
        only.ok_or_else(|| fault::at(start, ErrorKind::BadChar))
    }

    /// Reads the index of a variant of an enum that has `count` of them.
    #[inline]
    pub fn tag(&mut self, type_name: &str, count: u32) -> Result<u32, Error> {
        match self.rest() {
            [index, ..] if !COMPACT && u32::from(*index) < count.min(0x80) => {
                Ok(self.unread.took(u32::from(*index), 1))
            }
            _ => self.unread.detour(|unread| unread.tag(type_name, count)),
        }
    }

    /// The error for an index that [`tag`](Self::tag) never gives, so that no arm has to panic.
    #[inline]
    pub fn no_variant(&self) -> Error {
        fault::unexpected_end()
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

    /// Whether the message's format is one of `formats`.
    #[inline]
    pub fn is_in(&self, formats: impl RangeBounds<u16>) -> bool {
        self.format.is_in(formats)
    }

    /// Comes before the member `name` in an earlier shape, so that `encode_at` can find its path.
    #[inline]
    pub fn at_earlier(&self, name: &str) -> Result<(), Error> {
        if self.format.stops_at(self.rest().len()) {
            return Err(fault::at(self.rest(), ErrorKind::UnexpectedEnd).in_member(name));
        }
        Ok(())
    }

    /// Runs `check` on what comes next, and leaves that unread.
    #[inline]
    pub fn ahead<T>(
        &mut self,
        check: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<&mut Self, Error> {
        let before = (self.unread.clone(), self.entries_left, self.memory_left);
        check(self)?;
        (self.unread, self.entries_left, self.memory_left) = before;
        Ok(self)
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
