//! Payloads as types.

use alloc::vec::Vec;
use core::fmt::Debug;

#[cfg(feature = "views")]
use super::borrowed::Arena;
use super::info::PayloadInfo;
use super::wire::{Error, Limits};

/// Keeps [`Payload`] for generated types alone, so that it may gain items in any release.
pub trait Sealed {}

/// A payload as a type, so that one generic function can handle any.
///
/// Each module of `payloads` has a marker type that implements this, and has the same name.
pub trait Payload: Sealed + 'static {
    /// What the contract says about it.
    const INFO: PayloadInfo;

    /// What a message holds. That is a list of records for a packed payload, and just the bytes
    /// for an opaque one.
    type Value: Clone + Debug + PartialEq + Send + Sync + 'static;

    /// The same, borrowed from the message and an arena.
    #[cfg(feature = "views")]
    type View<'a>: Clone + Debug;

    /// The message for `value`.
    fn encode(value: &Self::Value) -> Vec<u8>;

    /// Appends the message for `value` to `buffer`.
    fn encode_into(value: &Self::Value, buffer: &mut Vec<u8>);

    /// Reads a message.
    ///
    /// # Errors
    ///
    /// When the bytes are no such message, or pass the default [`Limits`].
    #[inline]
    fn decode(bytes: &[u8]) -> Result<Self::Value, Error> {
        Self::decode_with(bytes, &Limits::DEFAULT)
    }

    /// Like [`decode`](Self::decode), under the given limits.
    ///
    /// # Errors
    ///
    /// When the bytes are no such message, or pass `limits`.
    fn decode_with(bytes: &[u8], limits: &Limits) -> Result<Self::Value, Error>;

    /// Makes every check of [`decode`](Self::decode), but builds and allocates nothing.
    ///
    /// # Errors
    ///
    /// Those of `decode`, except that the memory limit never trips.
    #[inline]
    fn validate(bytes: &[u8]) -> Result<(), Error> {
        Self::validate_with(bytes, &Limits::DEFAULT)
    }

    /// Like [`validate`](Self::validate), under the given limits.
    ///
    /// # Errors
    ///
    /// Those of `decode_with`, except that the memory limit never trips.
    fn validate_with(bytes: &[u8], limits: &Limits) -> Result<(), Error>;

    /// Reads a message as [`decode`](Self::decode) does, but borrows from it and from `arena`.
    ///
    /// # Errors
    ///
    /// Those of `decode`, though the memory limit may trip elsewhere.
    #[cfg(feature = "views")]
    #[inline]
    fn view<'a>(bytes: &'a [u8], arena: &'a Arena) -> Result<Self::View<'a>, Error> {
        Self::view_with(bytes, arena, &Limits::DEFAULT)
    }

    /// Like [`view`](Self::view), under the given limits.
    ///
    /// # Errors
    ///
    /// Those of `decode_with`, though the memory limit may trip elsewhere.
    #[cfg(feature = "views")]
    fn view_with<'a>(
        bytes: &'a [u8],
        arena: &'a Arena,
        limits: &Limits,
    ) -> Result<Self::View<'a>, Error>;
}
