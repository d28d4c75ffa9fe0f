//! The `Payload` trait, for code that is generic over payloads.

use alloc::vec::Vec;
use core::fmt::Debug;

#[cfg(feature = "views")]
use super::borrowed::Arena;
use super::info::PayloadInfo;
use super::wire::{Error, Limits};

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
    /// a `Vec` of records, and for an opaque payload (raw bytes) it is a `Vec<u8>`.
    type Value: Clone + Debug + PartialEq + Send + Sync + 'static;

    /// The view of a message: its decoded value, borrowing from the message and an arena.
    #[cfg(feature = "views")]
    type View<'a>: Clone + Debug;

    /// Encodes `value` into a new `Vec`.
    fn encode(value: &Self::Value) -> Vec<u8>;

    /// Appends the message for `value` to `buffer`.
    fn encode_into(value: &Self::Value, buffer: &mut Vec<u8>);

    /// Decodes a message of this payload.
    ///
    /// # Errors
    ///
    /// Fails if the bytes are not a valid message, or exceed the default [`Limits`].
    #[inline]
    fn decode(bytes: &[u8]) -> Result<Self::Value, Error> {
        Self::decode_with(bytes, &Limits::DEFAULT)
    }

    /// Like [`decode`](Self::decode), under the given limits.
    ///
    /// # Errors
    ///
    /// Fails if the bytes are not a valid message, or exceed `limits`.
    fn decode_with(bytes: &[u8], limits: &Limits) -> Result<Self::Value, Error>;

    /// Checks that `bytes` is a valid message, as [`decode`](Self::decode) does, without building
    /// the value or allocating.
    ///
    /// # Errors
    ///
    /// Fails as `decode` does, except that the memory limit does not apply.
    #[inline]
    fn validate(bytes: &[u8]) -> Result<(), Error> {
        Self::validate_with(bytes, &Limits::DEFAULT)
    }

    /// Like [`validate`](Self::validate), under the given limits.
    ///
    /// # Errors
    ///
    /// Fails as `decode_with` does, except that the memory limit does not apply.
    fn validate_with(bytes: &[u8], limits: &Limits) -> Result<(), Error>;

    /// Reads a message as [`decode`](Self::decode) does, but borrows from it and from `arena`.
    ///
    /// # Errors
    ///
    /// Fails as `decode` does, though a view may reach the memory limit at a different point.
    #[cfg(feature = "views")]
    #[inline]
    fn view<'a>(bytes: &'a [u8], arena: &'a Arena) -> Result<Self::View<'a>, Error> {
        Self::view_with(bytes, arena, &Limits::DEFAULT)
    }

    /// Like [`view`](Self::view), under the given limits.
    ///
    /// # Errors
    ///
    /// Fails as `decode_with` does, though a view may reach the memory limit at a different point.
    #[cfg(feature = "views")]
    fn view_with<'a>(
        bytes: &'a [u8],
        arena: &'a Arena,
        limits: &Limits,
    ) -> Result<Self::View<'a>, Error>;
}
