//! Reading and writing packed messages (a series of fixed-size records) and opaque messages (raw
//! bytes that the contract does not describe). They are not postcard, so only their length is
//! checked.

use alloc::vec::Vec;

use super::error::Error;
use super::format::Current;
use super::limits::Limits;
use super::packed::Packed;
use super::reader::Reader;
use super::records::Records;

/// Appends an opaque message (raw bytes that the contract does not describe) to `buffer`,
/// unchanged.
#[inline]
pub fn append_opaque(bytes: &[u8], buffer: &mut Vec<u8>) {
    buffer.extend_from_slice(bytes);
}

/// Returns an opaque message (raw bytes that the contract does not describe) unchanged, or fails if
/// it exceeds `limits.max_input_bytes`.
#[inline]
pub fn view_opaque<'a>(bytes: &'a [u8], limits: &Limits) -> Result<&'a [u8], Error> {
    Reader::run(bytes, limits, Current, false, |r| Ok(r.rest()))
}

/// Copies an opaque message (raw bytes that the contract does not describe) into a `Vec`. Fails if
/// it exceeds the size or memory limit.
pub fn decode_opaque(bytes: &[u8], limits: &Limits) -> Result<Vec<u8>, Error> {
    Reader::run(bytes, limits, Current, false, |r| r.copy_of_bytes(bytes))
}

/// Returns an iterator over a packed message (a series of fixed-size records). Fails if the message
/// exceeds the size limit or ends in the middle of a record.
#[inline]
pub fn view_packed<'a, T: Packed>(
    bytes: &'a [u8],
    limits: &Limits,
) -> Result<Records<'a, T>, Error> {
    Records::new(view_opaque(bytes, limits)?)
}

/// Decodes a packed message (a series of fixed-size records) into a `Vec`, within the size and
/// memory limits.
pub fn decode_packed<T: Packed>(bytes: &[u8], limits: &Limits) -> Result<Vec<T>, Error> {
    let records = view_packed::<T>(bytes, limits)?;
    let mut list = Reader::run(bytes, limits, Current, false, |r| r.list_for(records.len()))?;
    list.extend(records);
    Ok(list)
}
