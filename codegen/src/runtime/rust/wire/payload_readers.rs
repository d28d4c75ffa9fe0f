//! Reading payloads that `Decode::from_bytes` cannot, because they have a special encoding (such as
//! `u32le`) or allow trailing bytes.

use super::decode::{Decode, read_message};
use super::entries::EntryReader;
use super::error::Error;
use super::limits::Limits;

/// How to treat bytes that remain after a message's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trailing {
    /// Trailing bytes are an error.
    Refuse,
    /// Trailing bytes are ignored.
    Ignore,
}

/// Reads a message as an owned value or a view, in the encoding that `adapter` implements. `Wire`
/// is a `Decode` type with the same encoding, and is used only to find which older versions of the
/// payload can be read (`OLDER_FORMATS`).
#[inline]
pub fn read_payload<'a, Wire: Decode, T>(
    bytes: &'a [u8],
    limits: &Limits,
    trailing: Trailing,
    adapter: impl EntryReader<'a, T>,
) -> Result<T, Error> {
    let whole = trailing == Trailing::Refuse;
    read_message::<Wire, T>(bytes, limits, whole, |r| adapter.read(r), |r| adapter.read(r))
}

/// Checks that `bytes` is a valid encoding of the type `Wire`, without building a value.
#[inline]
pub fn validate_payload<Wire: Decode>(
    bytes: &[u8],
    limits: &Limits,
    trailing: Trailing,
) -> Result<(), Error> {
    read_message::<Wire, ()>(bytes, limits, trailing == Trailing::Refuse, Wire::skip, Wire::skip)
}
