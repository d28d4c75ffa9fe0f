//! Writing values as messages.

#[cfg(any(test, feature = "alloc"))]
use alloc::vec::Vec;
use core::ops::RangeBounds;

use super::error::{Error, ErrorKind};
use super::writer::Writer;

/// A type that can be written as postcard bytes.
///
/// The generator implements this trait. Its hidden items may change in any release.
pub trait Encode {
    /// Writes the message into the front of `buffer`, and returns the part that it fills.
    ///
    /// # Errors
    ///
    /// Fails with `BufferTooSmall` if the message does not fit. What `buffer` then holds is
    /// unspecified.
    #[inline]
    fn encode_to_slice<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b mut [u8], Error> {
        let length = written(self, buffer, Writer::CURRENT).length();
        front(buffer, length)
    }

    /// Returns the length in bytes of this value's encoding.
    #[inline]
    fn encoded_len(&self) -> usize {
        written(self, &mut [], Writer::CURRENT).length()
    }

    /// Encodes this value into a new `Vec`.
    #[cfg(any(test, feature = "alloc"))]
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.encode_into(&mut bytes);
        bytes
    }

    /// Appends the message to `buffer`.
    #[cfg(any(test, feature = "alloc"))]
    fn encode_into(&self, buffer: &mut Vec<u8>) {
        append(self, buffer, Writer::CURRENT);
    }

    #[doc(hidden)]
    fn encode_to_writer(&self, out: &mut Writer<'_>);

    /// Writes `values` one after another, with no length prefix. `u8` overrides this method to copy
    /// in bulk.
    #[doc(hidden)]
    #[inline]
    fn encode_all_to_writer(values: &[Self], out: &mut Writer<'_>)
    where
        Self: Sized,
    {
        for value in values {
            value.encode_to_writer(out);
        }
    }
}

impl Writer<'_> {
    /// Writes a value.
    #[inline(always)]
    pub fn put<T: Encode + ?Sized>(&mut self, value: &T) -> &mut Self {
        value.encode_to_writer(self);
        self
    }

    /// Writes a field that exists only in the versions `formats` of an envelope (a versioned
    /// payload). Writes nothing if another version is being encoded.
    #[inline(always)]
    pub fn put_in<T: Encode>(&mut self, formats: impl RangeBounds<u16>, value: &T) -> &mut Self {
        if self.is_in(formats) { self.put(value) } else { self }
    }
}

/// Encodes `value` into `buffer`, as version `format` if it is an envelope (a versioned payload).
/// Returns the writer, from which the caller gets the message's length and any error.
#[inline(always)]
pub(super) fn written<'b, T: Encode + ?Sized>(
    value: &T,
    buffer: &'b mut [u8],
    format: u16,
) -> Writer<'b> {
    let mut out = Writer::new(buffer, format);
    out.put(value);
    out
}

/// Returns the message of `length` bytes at the front of `buffer`, or `BufferTooSmall` if it did
/// not fit.
#[inline(always)]
pub(super) fn front(buffer: &mut [u8], length: usize) -> Result<&mut [u8], Error> {
    let too_small = Error::new(ErrorKind::BufferTooSmall, buffer.len());
    buffer.get_mut(..length).ok_or(too_small)
}

/// Appends `value` to `buffer`, as version `format` if it is an envelope (a versioned payload). A
/// `Writer` can only fill a slice, so a message that is longer than `FIRST_TRY` is written twice.
#[cfg(any(test, feature = "alloc"))]
pub(super) fn append<T: Encode + ?Sized>(value: &T, buffer: &mut Vec<u8>, format: u16) {
    const FIRST_TRY: usize = 128;

    let mut short = [0; FIRST_TRY];
    let length = written(value, &mut short, format).length();
    if let Some(message) = short.get(..length) {
        return buffer.extend_from_slice(message);
    }
    let start = buffer.len();
    buffer.resize(start.saturating_add(length), 0);
    written(value, buffer.get_mut(start..).unwrap_or_default(), format);
}
