//! Writing values as messages.

#[cfg(any(test, feature = "alloc"))]
use alloc::vec::Vec;
use core::ops::RangeBounds;

use super::error::Error;
use super::writer::Writer;

/// A type that can be written as postcard bytes.
///
/// The generator implements this. Its hidden items may change in any release.
pub trait Encode {
    /// Writes the message into the front of `buffer`, and returns the part that it fills.
    ///
    /// # Errors
    ///
    /// `BufferTooSmall`, after which `buffer` may hold part of the message.
    #[inline]
    fn encode_to_slice<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b mut [u8], Error> {
        written(self, buffer, Writer::CURRENT).finish()
    }

    /// The length of the message for this value.
    #[inline]
    fn encoded_len(&self) -> usize {
        written(self, &mut [], Writer::CURRENT).length()
    }

    /// The message for this value.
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

    /// Writes values end to end. Bytes override it to copy in bulk.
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

    /// Writes a field that only `formats` have.
    #[inline(always)]
    pub fn put_in<T: Encode>(&mut self, formats: impl RangeBounds<u16>, value: &T) -> &mut Self {
        if self.is_in(formats) { self.put(value) } else { self }
    }
}

/// A writer that has written `value` into `buffer`.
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

/// Measures the message first, so that one writer serves slices and lists.
#[cfg(any(test, feature = "alloc"))]
pub(super) fn append<T: Encode + ?Sized>(value: &T, buffer: &mut Vec<u8>, format: u16) {
    let (start, length) = (buffer.len(), written(value, &mut [], format).length());
    buffer.resize(start.saturating_add(length), 0);
    written(value, buffer.get_mut(start..).unwrap_or_default(), format);
}
