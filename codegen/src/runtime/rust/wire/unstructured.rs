//! Packed and opaque messages under limits. They are not postcard, and have only a length to check.

use alloc::vec::Vec;

use super::error::Error;
use super::format::Current;
use super::limits::Limits;
use super::packed::Packed;
use super::reader::Reader;
use super::records::Records;

/// Appends the message as it is.
#[inline]
pub fn append_opaque(bytes: &[u8], buffer: &mut Vec<u8>) {
    buffer.extend_from_slice(bytes);
}

/// The message itself, unless it is too long.
#[inline]
pub fn view_opaque<'a>(bytes: &'a [u8], limits: &Limits) -> Result<&'a [u8], Error> {
    Reader::run(bytes, limits, Current, false, |r| Ok(r.rest()))
}

/// A copy of the message.
pub fn decode_opaque(bytes: &[u8], limits: &Limits) -> Result<Vec<u8>, Error> {
    Reader::run(bytes, limits, Current, false, |r| r.copy_of_bytes(bytes))
}

/// The records of the message, unless it is too long or ends inside one.
#[inline]
pub fn view_packed<'a, T: Packed>(
    bytes: &'a [u8],
    limits: &Limits,
) -> Result<Records<'a, T>, Error> {
    Records::new(view_opaque(bytes, limits)?)
}

/// The same in a list.
pub fn decode_packed<T: Packed>(bytes: &[u8], limits: &Limits) -> Result<Vec<T>, Error> {
    let records = view_packed::<T>(bytes, limits)?;
    let mut list = Reader::run(bytes, limits, Current, false, |r| r.list_for(records.len()))?;
    list.extend(records);
    Ok(list)
}
