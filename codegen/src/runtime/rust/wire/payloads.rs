//! Reading the payloads for which the traits of their Rust type do not suffice.

use super::decode::{Decode, read_message};
use super::entries::EntryReader;
use super::error::Error;
use super::limits::Limits;

/// What becomes of the bytes after a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trailing {
    /// They are an error.
    Refuse,
    /// They are dropped.
    Ignore,
}

/// Reads or views a message by `way`. `Wire` is the type that it is validated as.
#[inline]
pub fn read_payload<'a, Wire: Decode, T>(
    bytes: &'a [u8],
    limits: &Limits,
    trailing: Trailing,
    way: impl EntryReader<'a, T>,
) -> Result<T, Error> {
    let whole = trailing == Trailing::Refuse;
    read_message::<Wire, T>(bytes, limits, whole, |r| way.read(r), |r| way.read(r))
}

/// Checks a message, and builds nothing.
#[inline]
pub fn validate_payload<Wire: Decode>(
    bytes: &[u8],
    limits: &Limits,
    trailing: Trailing,
) -> Result<(), Error> {
    read_message::<Wire, ()>(bytes, limits, trailing == Trailing::Refuse, Wire::skip, Wire::skip)
}
