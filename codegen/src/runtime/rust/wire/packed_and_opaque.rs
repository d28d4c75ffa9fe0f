//! Reading and writing packed and opaque messages. They are not postcard, so only their length is
//! checked.

use alloc::vec::Vec;

use super::error::Error;
use super::format::Current;
use super::limits::Limits;
use super::packed::Packed;
use super::reader::Reader;
use super::records::Records;

/// Appends an opaque message to `buffer`, unchanged.
#[inline]
pub fn append_opaque(bytes: &[u8], buffer: &mut Vec<u8>) {
    buffer.extend_from_slice(bytes);
}

/// Returns an opaque message unchanged, or fails if it exceeds the size limit.
#[inline]
pub fn view_opaque<'a>(bytes: &'a [u8], limits: &Limits) -> Result<&'a [u8], Error> {
    Reader::run(bytes, limits, Current, false, |r| Ok(r.rest()))
}

/// Copies an opaque message into a `Vec`, within the size and memory limits.
pub fn decode_opaque(bytes: &[u8], limits: &Limits) -> Result<Vec<u8>, Error> {
    Reader::run(bytes, limits, Current, false, |r| r.copy_of_bytes(bytes))
}

/// Returns the records of a packed message. Fails if the message exceeds the size limit or ends in
/// the middle of a record.
#[inline]
pub fn view_packed<'a, T: Packed>(
    bytes: &'a [u8],
    limits: &Limits,
) -> Result<Records<'a, T>, Error> {
    Records::new(view_opaque(bytes, limits)?)
}

/// Decodes the records of a packed message into a `Vec`, within the size and memory limits.
pub fn decode_packed<T: Packed>(bytes: &[u8], limits: &Limits) -> Result<Vec<T>, Error> {
    let records = view_packed::<T>(bytes, limits)?;
    let mut list = Reader::run(bytes, limits, Current, false, |r| r.list_for(records.len()))?;
    list.extend(records);
    Ok(list)
}
