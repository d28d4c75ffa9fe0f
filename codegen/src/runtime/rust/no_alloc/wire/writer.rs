//! The writer: a cursor over the caller's buffer.

use core::ops::RangeBounds;

use super::error::{Error, ErrorKind};

/// Writes a message into a slice. Once the slice is full it keeps counting, so a writer with an
/// empty slice measures a message.
#[derive(Debug)]
pub struct Writer<'b> {
    buffer: &'b mut [u8],
    length: usize,
    /// Which version of an envelope (a versioned payload) is being written. It is `CURRENT` for the
    /// newest version, and for a message that is not an envelope.
    format: u16,
    /// The error kind and offset for the first variant or value that does not exist or fit in the
    /// older version of the payload that is being written.
    not_in_format: Option<(ErrorKind, usize)>,
}

/// Defines methods that write a varint of the given integer type.
macro_rules! varint {
    ($($name:ident: $type:ty),*) => {$(
        #[inline(never)]
        pub(super) fn $name(&mut self, mut value: $type) {
            while value >= 0x80 {
                self.push(value as u8 | 0x80);
                value >>= 7;
            }
            self.byte(value as u8);
        }
    )*};
}

impl<'b> Writer<'b> {
    /// A version number that means "the newest version" for any envelope (a versioned payload). It
    /// is greater than every real version number.
    pub(super) const CURRENT: u16 = u16::MAX;

    #[inline(always)]
    pub(super) fn new(buffer: &'b mut [u8], format: u16) -> Self {
        Self { buffer, length: 0, format, not_in_format: None }
    }

    #[inline(always)]
    pub(super) fn length(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub(super) fn not_in_format(&self) -> Option<Error> {
        self.not_in_format.map(|(kind, offset)| Error::new(kind, offset))
    }

    /// Returns the written message, or `BufferTooSmall` if it did not fit.
    #[inline(always)]
    pub(super) fn finish(self) -> Result<&'b mut [u8], Error> {
        let too_small = Error::new(ErrorKind::BufferTooSmall, self.buffer.len());
        self.buffer.get_mut(..self.length).ok_or(too_small)
    }

    #[inline(never)]
    pub(super) fn byte(&mut self, byte: u8) {
        self.push(byte);
    }

    #[inline(always)]
    fn push(&mut self, byte: u8) {
        if let Some(slot) = self.buffer.get_mut(self.length) {
            *slot = byte;
        }
        self.length = self.length.saturating_add(1);
    }

    /// Writes `bytes` with no length prefix.
    #[inline(never)]
    pub(super) fn raw(&mut self, bytes: &[u8]) {
        let room = self.buffer.get_mut(self.length..).unwrap_or_default();
        // Copy with a loop, because `copy_from_slice` would link panic code wherever it is not
        // inlined.
        for (slot, byte) in room.iter_mut().zip(bytes) {
            *slot = *byte;
        }
        self.length = self.length.saturating_add(bytes.len());
    }

    /// Writes a fixed number of bytes. Takes them by value, so that callers need no stack space for
    /// them.
    #[inline(never)]
    pub(super) fn fixed<const N: usize>(&mut self, bytes: [u8; N]) {
        self.raw(&bytes);
    }

    varint!(varint_32: u32, varint_64: u64, varint_128: u128);

    /// Writes the length of a string, list, set or map.
    #[inline(always)]
    pub(crate) fn count(&mut self, count: usize) {
        if usize::BITS <= 32 { self.varint_32(count as u32) } else { self.varint_64(count as u64) }
    }

    #[inline(always)]
    pub(super) fn is_in(&self, formats: impl RangeBounds<u16>) -> bool {
        formats.contains(&self.format)
    }

    /// Writes the index of a variant.
    #[inline(always)]
    pub fn tag(&mut self, index: u32) -> &mut Self {
        if index < 0x80 {
            self.byte(index as u8)
        } else {
            self.varint_32(index)
        }
        self
    }

    /// Writes the index of a variant that exists only in the versions `formats` of an envelope (a
    /// versioned payload). Records an error if another version is being written.
    #[inline(always)]
    pub fn tag_in(&mut self, formats: impl RangeBounds<u16>, index: u32) -> &mut Self {
        self.only_in(formats).tag(index)
    }

    /// Records an error unless the payload version being written is in `formats`. Called before
    /// writing a variant that exists only in those versions.
    #[inline(always)]
    pub fn only_in(&mut self, formats: impl RangeBounds<u16>) -> &mut Self {
        if !self.is_in(formats) {
            self.not_in_format.get_or_insert((ErrorKind::VariantNotInFormat, self.length));
        }
        self
    }

    /// Records a `ValueNotInFormat` error at the current offset: the value about to be written does
    /// not fit the narrower type that its field has in an older version of the payload, such as 300
    /// in a former `u8`.
    #[inline(always)]
    pub fn value_not_in_format(&mut self) {
        self.not_in_format.get_or_insert((ErrorKind::ValueNotInFormat, self.length));
    }

    /// Writes the version number that starts an envelope (a versioned payload): `current`, unless
    /// an older version is being written.
    #[inline(always)]
    pub fn version(&mut self, current: u16) -> &mut Self {
        self.varint_32(self.format.min(current).into());
        self
    }
}
