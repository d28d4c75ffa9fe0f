//! Payloads as types.

#[cfg(any(test, feature = "alloc"))]
use alloc::vec::Vec;
use core::fmt::Debug;

use super::info::PayloadInfo;
use super::wire::{Encode, Error};

/// Keeps [`Payload`] for generated types alone, so that it may gain items in any release.
pub trait Sealed {}

/// A payload as a type, so that one generic function can handle any.
///
/// Each module of `payloads` has a marker type that implements this, and has the same name.
pub trait Payload: Sealed + 'static {
    /// What the contract says about it.
    const INFO: PayloadInfo;

    /// What a message holds. That is its `Records` for a packed payload, and just the bytes for an
    /// opaque one.
    type Value<'a>: Clone + Debug;

    /// Reads a message.
    ///
    /// # Errors
    ///
    /// When the bytes are no such message.
    fn decode(bytes: &[u8]) -> Result<Self::Value<'_>, Error>;

    /// Makes every check of [`decode`](Self::decode), but builds nothing.
    ///
    /// # Errors
    ///
    /// Those of `decode`.
    fn validate(bytes: &[u8]) -> Result<(), Error>;

    /// Writes the message for `value` into the front of `buffer`, and returns that part.
    ///
    /// # Errors
    ///
    /// `BufferTooSmall`, after which `buffer` may hold part of the message.
    #[inline]
    fn encode_to_slice<'b>(
        value: &Self::Value<'_>,
        buffer: &'b mut [u8],
    ) -> Result<&'b mut [u8], Error> {
        Self::message(value).encode_to_slice(buffer)
    }

    /// The length of the message for `value`.
    #[inline]
    fn encoded_len(value: &Self::Value<'_>) -> usize {
        Self::message(value).encoded_len()
    }

    /// The message for `value`.
    #[cfg(any(test, feature = "alloc"))]
    fn encode(value: &Self::Value<'_>) -> Vec<u8> {
        Self::message(value).to_bytes()
    }

    /// Appends the message for `value` to `buffer`.
    #[cfg(any(test, feature = "alloc"))]
    fn encode_into(value: &Self::Value<'_>, buffer: &mut Vec<u8>) {
        Self::message(value).encode_into(buffer);
    }

    /// What writes `value` as this payload does.
    #[doc(hidden)]
    fn message(value: &Self::Value<'_>) -> impl Encode;
}
