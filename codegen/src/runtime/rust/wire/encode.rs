//! Writing values as messages.

use alloc::vec::Vec;
use core::ops::RangeBounds;

use super::appender::Appender;
use super::error::{Error, ErrorKind};
use super::format::Format;
use super::output::{Counter, Output, Slice};
use super::{COMPACT, buffer};

/// Room for most small messages, which so take one allocation and no pass to measure them.
const FIRST_CAPACITY: usize = 128;

/// A type that can be written as postcard bytes.
///
/// The generator implements this. Its hidden items may change in any release.
pub trait Encode {
    /// The message for this value.
    #[inline]
    fn to_bytes(&self) -> Vec<u8> {
        // Any program that appends has the code of `reserve` already.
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
            buffer::append(buffer, |out| self.encode_to_sink(out));
        }
    }

    /// Writes the message into the front of `buffer`, and returns the part that it fills.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::BufferTooSmall`], after which `buffer` may hold part of the message.
    fn encode_to_slice<'a>(&self, buffer: &'a mut [u8]) -> Result<&'a mut [u8], Error> {
        let capacity = buffer.len();
        let needed = self.encode_to_sink(Slice::new(buffer)).length();
        let too_small = || Error::new(ErrorKind::BufferTooSmall { needed }, capacity);
        buffer.get_mut(..needed).ok_or_else(too_small)
    }

    /// The length of the message for this value.
    fn encoded_len(&self) -> usize {
        self.encode_to_sink(Counter(0)).0
    }

    /// Named apart from `std::io::Write::write`, since a `Vec<u8>` has both traits.
    #[doc(hidden)]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S;

    /// Writes values end to end. Bytes override it to copy in bulk.
    #[doc(hidden)]
    #[inline]
    fn encode_all_to_sink<S: Sink>(values: &[Self], out: S) -> S
    where
        Self: Sized,
    {
        values.iter().fold(out, Sink::put)
    }
}

/// An `Output`, with the methods that write whole values.
pub trait Sink: Output {
    /// Writes a value.
    #[inline]
    fn put<T: Encode + ?Sized>(self, value: &T) -> Self {
        value.encode_to_sink(self)
    }

    /// Writes a field that only `formats` have.
    #[inline]
    fn put_in<T: Encode>(self, formats: impl RangeBounds<u16>, value: &T) -> Self {
        if self.format().is_in(formats) { value.encode_to_sink(self) } else { self }
    }

    /// The same for a field in a shape that it no longer has.
    #[inline]
    fn put_earlier<T: Encode>(self, formats: impl RangeBounds<u16>, value: &T) -> Self {
        self.in_earlier_shape(|out| out.put_in(formats, value))
    }

    /// Writes the index of a variant.
    #[inline]
    fn tag(self, index: u32) -> Self {
        self.count(index as usize)
    }

    /// Writes the index of a variant that only `formats` have.
    #[inline]
    fn tag_in(self, formats: impl RangeBounds<u16>, index: u32, variant: &'static str) -> Self {
        self.only_in(formats, variant).tag(index)
    }

    /// Notes that what follows is a variant that only `formats` have.
    #[inline]
    fn only_in(self, formats: impl RangeBounds<u16>, variant: &'static str) -> Self {
        if self.format().is_in(formats) { self } else { self.lacks(variant) }
    }

    /// Writes the version field of an envelope.
    #[inline]
    fn version(self, current: u16) -> Self {
        let number = self.format().number(current);
        self.varint(number.into())
    }
}

impl<T: Output> Sink for T {}
