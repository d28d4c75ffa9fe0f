//! The writer: a cursor over the caller's buffer.

use core::ops::RangeBounds;
use core::{mem, slice};

use super::FAVOURS_SPEED;
use super::error::{Error, ErrorKind};

/// Writes a message into a slice. It skips and counts each piece that does not fit, so a writer with
/// an empty slice measures a message.
#[derive(Debug)]
pub struct Writer<'b> {
    /// The part of the slice that has not been written yet.
    room: slice::IterMut<'b, u8>,
    /// The length of the whole slice, plus the lengths of the pieces that were skipped.
    end: usize,
    /// Which version of an envelope (a versioned payload) is being written. It is `CURRENT` for the
    /// newest version, and for a message that is not an envelope.
    format: u16,
    /// The error kind and offset for the first variant or value that does not exist or fit in the
    /// older format that is being written.
    not_in_format: Option<(ErrorKind, usize)>,
}

/// Defines methods that write a varint of the given integer type.
macro_rules! varint {
    ($($name:ident: $type:ty),*) => {$(
        #[inline(always)]
        pub(super) fn $name(&mut self, mut value: $type) {
            self.primitive(move |out| {
                while value >= 0x80 {
                    out.byte(value as u8 | 0x80);
                    value >>= 7;
                }
                out.byte(value as u8);
            });
        }
    )*};
}

/// Calls `write` in a function that is never inlined.
#[inline(never)]
fn out_of_line<'b>(out: &mut Writer<'b>, write: impl FnOnce(&mut Writer<'b>)) {
    write(out);
}

impl<'b> Writer<'b> {
    /// A version number that means "the newest version" for any envelope (a versioned payload). It
    /// is greater than every real version number.
    pub(super) const CURRENT: u16 = u16::MAX;

    #[inline(always)]
    pub(super) fn new(buffer: &'b mut [u8], format: u16) -> Self {
        Self { end: buffer.len(), room: buffer.iter_mut(), format, not_in_format: None }
    }

    #[inline(always)]
    pub(super) fn length(&self) -> usize {
        self.end.wrapping_sub(self.room.len())
    }

    #[inline(always)]
    pub(super) fn not_in_format(&self) -> Option<Error> {
        self.not_in_format.map(|(kind, offset)| Error::new(kind, offset))
    }

    /// Runs `write`, which writes one primitive. In a build that favours small code, all callers
    /// share one copy of `write`.
    #[inline(always)]
    fn primitive(&mut self, write: impl FnOnce(&mut Self)) {
        if FAVOURS_SPEED { write(self) } else { out_of_line(self, write) }
    }

    /// Counts a piece of `count` bytes that does not fit.
    #[inline(always)]
    fn overflow(&mut self, count: usize) {
        self.end = self.end.saturating_add(count);
    }

    /// Returns the next `count` bytes of the slice, for the caller to fill. If fewer are left, counts
    /// `count` bytes as not fitting and returns `None`.
    #[inline(always)]
    fn reserve(&mut self, count: usize) -> Option<&'b mut [u8]> {
        if count > self.room.len() {
            self.overflow(count);
            return None;
        }
        let (reserved, rest) =
            mem::take(&mut self.room).into_slice().split_at_mut_checked(count)?;
        self.room = rest.iter_mut();
        Some(reserved)
    }

    #[inline(always)]
    pub(super) fn byte(&mut self, byte: u8) {
        self.primitive(move |out| match out.room.next() {
            Some(slot) => *slot = byte,
            None => out.overflow(1),
        });
    }

    /// Writes `bytes` with no length prefix.
    #[inline(always)]
    pub(super) fn raw(&mut self, bytes: &[u8]) {
        self.primitive(move |out| {
            if let Some(room) = out.reserve(bytes.len()) {
                // Copy with a loop, because `copy_from_slice` would link panic code wherever it is
                // not inlined.
                for (slot, byte) in room.iter_mut().zip(bytes) {
                    *slot = *byte;
                }
            }
        });
    }

    /// Writes the bytes of a fixed-width number. Takes them by value, so that callers need no stack
    /// space for them.
    #[inline(always)]
    pub(super) fn fixed<const N: usize>(&mut self, bytes: [u8; N]) {
        self.primitive(move |out| {
            if let Some(room) = out.reserve(N).and_then(|room| room.first_chunk_mut()) {
                *room = bytes;
            }
        });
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
            self.refuse(ErrorKind::VariantNotInFormat);
        }
        self
    }

    /// Records a `ValueNotInFormat` error at the current offset: the value about to be written does
    /// not fit the narrower type that its field has in an older format, such as 300 in a former
    /// `u8`.
    #[inline(always)]
    pub fn value_not_in_format(&mut self) {
        self.refuse(ErrorKind::ValueNotInFormat);
    }

    /// Records an error of `kind` at the current offset, unless one is already recorded.
    #[inline(always)]
    fn refuse(&mut self, kind: ErrorKind) {
        let offset = self.length();
        self.not_in_format.get_or_insert((kind, offset));
    }

    /// Writes the format number that starts an envelope (a versioned payload): `current`, unless an
    /// older format is being written.
    #[inline(always)]
    pub fn version(&mut self, current: u16) -> &mut Self {
        self.varint_32(self.format.min(current).into());
        self
    }
}
