//! Reading the format number that starts an envelope (a versioned payload), without decoding the
//! rest of the message.

use super::error::Error;
use super::format::Current;
use super::limits::Limits;
use super::reader::Reader;

/// Reads the format number at the front of an envelope (a versioned payload). Does not check that
/// the format is supported.
#[inline]
pub fn peek_version(bytes: &[u8]) -> Result<u16, Error> {
    Reader::run(bytes, &Limits::NONE, Current, false, |r| Ok(r.varint::<16>()? as u16))
}
