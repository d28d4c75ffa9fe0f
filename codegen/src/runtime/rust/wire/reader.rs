//! The reader: a cursor over one message, which validates the bytes and enforces the limits.

use core::ops::RangeBounds;

use super::depth::Depth;
use super::error::{Error, ErrorKind};
use super::format::Format;
use super::limits::Limits;
use super::unread_bytes::UnreadBytes;
use super::{COMPACT, read_error, utf8, varint};

/// Evaluates `$found`, an optimized attempt to read a value that returns an `Option`. In a build
/// that favours small code (`COMPACT`), evaluates to `None` instead, so that the attempt is
/// compiled out.
macro_rules! fast_path {
    ($found:expr) => {
        if COMPACT { None } else { $found }
    };
}

/// A cursor over one message. `F` identifies which version of an envelope (a versioned payload) is
/// being read.
///
/// The errors that its methods return hold the number of unread bytes in place of an offset.
/// `Reader::run` converts that to an offset at the end.
#[derive(Debug)]
pub struct Reader<'a, F> {
    unread: UnreadBytes<'a>,
    /// How many more list, set and map entries the message may declare. Each entry starts at a
    /// different byte, so the total cannot exceed the message's length. Without this limit, nested
    /// lists could each claim the rest of the input, and allocate far too much.
    entries_left: usize,
    pub(super) depth: Depth,
    pub(crate) memory_left: usize,
    format: F,
}

impl<'a, F: Format> Reader<'a, F> {
    /// Runs `read` with a new reader over `bytes`. If `whole` is true, bytes left unread are an
    /// error.
    #[inline]
    pub(crate) fn run<T>(
        bytes: &'a [u8],
        limits: &Limits,
        format: F,
        whole: bool,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if bytes.len() > limits.max_input_bytes {
            return Err(read_error::too_large(limits.max_input_bytes));
        }
        let mut reader = Self {
            unread: UnreadBytes::new(bytes),
            entries_left: bytes.len(),
            depth: Depth::new(limits),
            // No allocation may exceed `isize::MAX` bytes, whatever limit the caller sets.
            memory_left: limits.max_allocated_bytes.min(isize::MAX as usize),
            format,
        };
        match read(&mut reader) {
            Ok(value) if !whole || reader.rest().is_empty() => Ok(value),
            Ok(_) => Err(read_error::trailing(reader.rest()).located_in(bytes)),
            Err(error) => Err(error.located_in(bytes)),
        }
    }

    /// Returns the bytes that have not been read yet.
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
            Some(bytes) => Ok(self.unread.consume(*bytes, N)),
            None => Err(read_error::unexpected_end()),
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
            return Err(read_error::unexpected_end().in_entry(whole.len()));
        };
        if N > 0 {
            self.unread.consume((), N * WIDTH);
        }
        // Fill the array in place, because in a debug build `array::map` would hold many copies of
        // it on the stack.
        let mut array = [T::default(); N];
        array.iter_mut().zip(entries).for_each(|(entry, bytes)| *entry = convert(*bytes));
        Ok(array)
    }

    #[inline]
    pub(crate) fn bool(&mut self) -> Result<bool, Error> {
        match self.rest() {
            [byte @ (0 | 1), ..] => Ok(self.unread.consume(*byte == 1, 1)),
            rest => Err(read_error::bad_bool(rest)),
        }
    }

    /// Reads an option's tag, and returns whether it is `Some`.
    #[inline]
    pub(crate) fn is_some(&mut self) -> Result<bool, Error> {
        match self.rest() {
            [0, ..] => Ok(self.unread.consume(false, 1)),
            [1, ..] => Ok(self.unread.consume(true, 1)),
            rest => Err(read_error::bad_option_tag(rest)),
        }
    }

    /// Reads a result's tag, and returns whether it is `Ok`.
    #[inline]
    pub(crate) fn is_ok(&mut self) -> Result<bool, Error> {
        Ok(self.tag("Result", 2)? == 0)
    }

    /// Consumes the next byte if it is zero, which encodes `None` or an empty list, and returns
    /// whether it did. This is only a shortcut, so it always returns `false` in a build that
    /// favours small code (`COMPACT`).
    #[inline]
    pub(crate) fn consume_zero(&mut self) -> bool {
        !COMPACT && matches!(self.rest(), [0, ..]) && self.unread.consume(true, 1)
    }

    /// Reads a varint for an integer type of `BITS` bits, which must be at most 64.
    #[inline]
    pub(crate) fn varint<const BITS: u32>(&mut self) -> Result<u64, Error> {
        if let Some((value, length)) = fast_path!(varint::decode_short(self.rest())) {
            return Ok(self.unread.consume(value, length));
        }
        self.unread.varint::<BITS>()
    }

    pub(crate) fn varint_128(&mut self) -> Result<u128, Error> {
        match varint::decode_128(self.rest()) {
            Some((value, length)) => Ok(self.unread.consume(value, length)),
            None => Err(read_error::bad_varint(self.rest(), 128)),
        }
    }

    /// Reads the number of entries in a list, set or map, and checks that the input can hold that
    /// many.
    #[inline]
    pub(crate) fn entry_count(&mut self) -> Result<usize, Error> {
        let count = match self.rest() {
            [0, ..] if !COMPACT => return Ok(self.unread.consume(0, 1)),
            [count @ ..0x80, rest @ ..]
                if !COMPACT
                    && usize::from(*count) <= rest.len()
                    && usize::from(*count) <= self.entries_left =>
            {
                self.unread.consume(usize::from(*count), 1)
            }
            _ => self.unread.on_copy(|unread| unread.length(self.entries_left))?,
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
        if let Some(text) = fast_path!(utf8::ascii_in_block(self.rest())) {
            return Ok(self.unread.consume(text, 1 + text.len()));
        }
        if let Some(text) = fast_path!(utf8::ascii(self.rest())) {
            return Ok(self.unread.consume(text, 1 + text.len()));
        }
        self.unread.on_copy(UnreadBytes::str)
    }

    pub(crate) fn char(&mut self) -> Result<char, Error> {
        let start = self.rest();
        let text = core::str::from_utf8(self.bytes()?).ok();
        let character = text.and_then(|text| text.parse().ok());
        character.ok_or_else(|| read_error::at(start, ErrorKind::BadChar))
    }

    /// Reads a variant index, and checks that it is less than `count`, the enum's number of
    /// variants.
    #[inline]
    pub fn tag(&mut self, type_name: &str, count: u32) -> Result<u32, Error> {
        match self.rest() {
            [index, ..] if !COMPACT && u32::from(*index) < count.min(0x80) => {
                Ok(self.unread.consume(u32::from(*index), 1))
            }
            _ => self.unread.on_copy(|unread| unread.tag(type_name, count)),
        }
    }

    /// Returns an error for the unreachable arm of a `match` on [`tag`](Self::tag), so that
    /// generated code does not need to panic there.
    #[inline]
    pub fn no_variant(&self) -> Error {
        read_error::unexpected_end()
    }

    /// Returns the error for a pending part: one that the contract does not describe yet.
    #[inline]
    pub fn pending(&self, part: &str, work: &str) -> Error {
        read_error::pending(self.rest(), part, work)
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

    /// Whether the format number of the envelope (a versioned payload) being read is in `formats`.
    #[inline]
    pub fn is_in(&self, formats: impl RangeBounds<u16>) -> bool {
        self.format.is_in(formats)
    }

    /// Whether the format being read has a variant that exists only in `formats`. If not, the caller
    /// gives the enum's fallback. This fails only when `encode_at` reads its own output back, to
    /// find the path of a variant that it could not write.
    #[inline]
    pub fn has_variant(&self, formats: impl RangeBounds<u16>) -> Result<bool, Error> {
        match self.is_in(formats) {
            false if !self.format.uses_fallbacks() => Err(self.no_variant()),
            has_variant => Ok(has_variant),
        }
    }

    /// Lets `encode_at` find the path of a field whose value did not fit an older format.
    /// `encode_at` reads its own output back, and this method fails on purpose at that field. In
    /// any other read it does nothing. Generated code calls it before reading the field `name` as
    /// the narrower type that it had in an older format.
    #[inline]
    pub fn before_older_shape(&self, name: &str) -> Result<(), Error> {
        if self.format.stops_at(self.rest().len()) {
            return Err(read_error::at(self.rest(), ErrorKind::UnexpectedEnd).in_member(name));
        }
        Ok(())
    }

    /// Runs `check` on the upcoming bytes, and then rewinds the reader to where it was. Used before
    /// reading a borrowed view, to check that the value would convert to the user's own Rust type.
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

    /// Reads the format number at the front of an envelope (a versioned payload), and checks that
    /// it is the format that this reader was created for. Returns `current`, because a decoded
    /// value is always migrated to the current version.
    #[inline]
    pub fn version(&mut self, name: &str, oldest: u16, current: u16) -> Result<u16, Error> {
        self.within(name, |reader| {
            let start = reader.rest();
            let found = reader.varint::<16>()? as u16;
            if found == reader.format.number(current) {
                return Ok(current);
            }
            let kind = ErrorKind::UnsupportedFormat { found, oldest, current };
            Err(read_error::at(start, kind))
        })
    }
}
