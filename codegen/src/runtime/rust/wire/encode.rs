//! Writing values as messages.

use alloc::vec::Vec;
use core::ops::RangeBounds;

use super::compact_vec_output::Appender;
use super::error::{Error, ErrorKind};
use super::format::Format;
use super::output::{Counter, Output, Slice};
use super::{COMPACT, vec_output};

/// The initial capacity of the `Vec` in `to_bytes`. Most small messages fit, so they need only one
/// allocation, without being measured first.
const FIRST_CAPACITY: usize = 128;

/// A type that can be written as postcard bytes.
///
/// The generator implements this trait. Its hidden items may change in any release.
pub trait Encode {
    /// Encodes this value into a new `Vec`.
    #[inline]
    fn to_bytes(&self) -> Vec<u8> {
        // When optimizing for size, start empty: `with_capacity` would add code, and the code that
        // grows a `Vec` is linked anyway.
        let mut bytes = if COMPACT { Vec::new() } else { Vec::with_capacity(FIRST_CAPACITY) };
        bytes.reserve(FIRST_CAPACITY);
        self.encode_into(&mut bytes);
        bytes
    }

    /// Appends the message to `buffer`, which grows only if the message does not fit.
    #[inline]
    fn encode_into(&self, buffer: &mut Vec<u8>) {
        if COMPACT {
            self.encode_to_sink(Appender(buffer));
        } else {
            vec_output::append(buffer, |out| self.encode_to_sink(out));
        }
    }

    /// Writes the message into the front of `buffer`, and returns the part that it fills.
    ///
    /// # Errors
    ///
    /// Fails with [`ErrorKind::BufferTooSmall`] if the message does not fit. `buffer` may then hold
    /// part of it.
    fn encode_to_slice<'a>(&self, buffer: &'a mut [u8]) -> Result<&'a mut [u8], Error> {
        let capacity = buffer.len();
        let needed = self.encode_to_sink(Slice::new(buffer)).length();
        let too_small = || Error::new(ErrorKind::BufferTooSmall { needed }, capacity);
        buffer.get_mut(..needed).ok_or_else(too_small)
    }

    /// Returns the length in bytes of this value's encoding.
    fn encoded_len(&self) -> usize {
        self.encode_to_sink(Counter(0)).0
    }

    /// Writes this value to `out`. Not named `write`, which on a `Vec<u8>` would clash with
    /// `std::io::Write::write`.
    #[doc(hidden)]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S;

    /// Writes `values` one after another, with no length prefix. `u8` overrides this method to copy
    /// in bulk.
    #[doc(hidden)]
    #[inline]
    fn encode_all_to_sink<S: Sink>(values: &[Self], mut out: S) -> S
    where
        Self: Sized,
    {
        // Use a loop, because the `fold` of a slice is much more code to compile for each type.
        for value in values {
            out = value.encode_to_sink(out);
        }
        out
    }
}

/// Extends `Output` with methods that write whole values, fields and variant tags.
pub trait Sink: Output {
    /// Writes a value.
    #[inline]
    fn put<T: Encode + ?Sized>(self, value: &T) -> Self {
        value.encode_to_sink(self)
    }

    /// Writes a field that exists only in the versions `formats` of an envelope (a versioned
    /// payload). Writes nothing if another version is being encoded.
    #[inline]
    fn put_in<T: Encode>(self, formats: impl RangeBounds<u16>, value: &T) -> Self {
        if self.format().is_in(formats) { value.encode_to_sink(self) } else { self }
    }

    /// Writes a field that had a narrower type (such as `u8` instead of `u32`) in the older
    /// versions `formats` of the payload. Writes nothing if another version is being encoded. If
    /// the value does not fit that type, the error points at this field.
    #[inline]
    fn put_older_shape<T: Encode>(self, formats: impl RangeBounds<u16>, value: &T) -> Self {
        self.in_earlier_shape(|out| out.put_in(formats, value))
    }

    /// Writes the index of a variant.
    #[inline]
    fn tag(self, index: u32) -> Self {
        self.count(index as usize)
    }

    /// Writes the index of a variant that exists only in the versions `formats` of an envelope (a
    /// versioned payload). Records an error if another version is being written.
    #[inline]
    fn tag_in(self, formats: impl RangeBounds<u16>, index: u32, variant: &'static str) -> Self {
        self.only_in(formats, variant).tag(index)
    }

    /// Records an error unless the payload version being written is in `formats`. Called before
    /// writing a variant that exists only in those versions.
    #[inline]
    fn only_in(self, formats: impl RangeBounds<u16>, variant: &'static str) -> Self {
        if self.format().is_in(formats) { self } else { self.variant_not_in_format(variant) }
    }

    /// Writes the format number that starts an envelope (a versioned payload): `current`, unless an
    /// older format is being written.
    #[inline]
    fn version(self, current: u16) -> Self {
        let number = self.format().number(current);
        self.varint(number.into())
    }
}

impl<T: Output> Sink for T {}
