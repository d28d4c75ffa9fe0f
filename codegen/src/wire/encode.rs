//! Writing values as messages.

use alloc::vec::Vec;

use super::appender::Appender;
use super::error::{Error, ErrorKind};
use super::sink::{Counter, Sink, SliceSink};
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
            self.write(Appender(buffer));
        } else {
            buffer::append(self, buffer);
        }
    }

    /// Writes the message into the front of `buffer`, and returns the part that it fills.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::BufferTooSmall`], after which `buffer` may hold part of the message.
    fn encode_to_slice<'a>(&self, buffer: &'a mut [u8]) -> Result<&'a mut [u8], Error> {
        let capacity = buffer.len();
        let needed = self.write(SliceSink::new(buffer)).length();
        let too_small = || Error::new(ErrorKind::BufferTooSmall { needed }, capacity);
        buffer.get_mut(..needed).ok_or_else(too_small)
    }

    /// The length of the message for this value.
    fn encoded_len(&self) -> usize {
        self.write(Counter(0)).0
    }

    #[doc(hidden)]
    fn write<S: Sink>(&self, out: S) -> S;

    /// Writes values end to end. Bytes override it to copy in bulk.
    #[doc(hidden)]
    #[inline]
    fn write_all<S: Sink>(values: &[Self], out: S) -> S
    where
        Self: Sized,
    {
        values.iter().fold(out, Sink::put)
    }
}
