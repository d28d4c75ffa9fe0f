//! The `Payload` trait, for code that is generic over payloads.

#[cfg(any(test, feature = "alloc"))]
use alloc::vec::Vec;
use core::fmt::Debug;

use super::info::PayloadInfo;
use super::wire::{Encode, Error};

/// Restricts [`Payload`] to generated types, so that the trait can gain items in any release.
pub trait Sealed {}

/// A marker type for one payload, so that a generic function can handle any payload.
///
/// Each module in `payloads` has a marker type, named after the payload, that implements this
/// trait.
pub trait Payload: Sealed + 'static {
    /// Metadata about the payload from the contract, such as its name and how it is encoded.
    const INFO: PayloadInfo;

    /// The decoded value of a message. For a packed payload (a series of fixed-size records) it is
    /// the iterator `Records`, and for an opaque payload (raw bytes) it is the message itself.
    type Value<'a>: Clone + Debug;

    /// Decodes a message of this payload.
    ///
    /// # Errors
    ///
    /// Fails if the bytes are not a valid message.
    fn decode(bytes: &[u8]) -> Result<Self::Value<'_>, Error>;

    /// Checks that `bytes` is a valid message, as [`decode`](Self::decode) does, without building
    /// the value.
    ///
    /// # Errors
    ///
    /// Fails as `decode` does.
    fn validate(bytes: &[u8]) -> Result<(), Error>;

    /// Encodes `value` into the front of `buffer`, and returns the bytes written.
    ///
    /// # Errors
    ///
    /// Fails with `BufferTooSmall` if the message does not fit. What `buffer` then holds is
    /// unspecified.
    #[inline]
    fn encode_to_slice<'b>(
        value: &Self::Value<'_>,
        buffer: &'b mut [u8],
    ) -> Result<&'b mut [u8], Error> {
        Self::message(value).encode_to_slice(buffer)
    }

    /// Returns the length in bytes of the message for `value`.
    #[inline]
    fn encoded_len(value: &Self::Value<'_>) -> usize {
        Self::message(value).encoded_len()
    }

    /// Encodes `value` into a new `Vec`.
    #[cfg(any(test, feature = "alloc"))]
    fn encode(value: &Self::Value<'_>) -> Vec<u8> {
        Self::message(value).to_bytes()
    }

    /// Appends the message for `value` to `buffer`.
    #[cfg(any(test, feature = "alloc"))]
    fn encode_into(value: &Self::Value<'_>, buffer: &mut Vec<u8>) {
        Self::message(value).encode_into(buffer);
    }

    /// Wraps `value` in a type that encodes it as this payload's message.
    #[doc(hidden)]
    fn message(value: &Self::Value<'_>) -> impl Encode;
}
