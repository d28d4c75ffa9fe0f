//! Talking to peers that use an older format of an envelope.

#[cfg(any(test, feature = "alloc"))]
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::encode::{Encode, written};
use super::error::{Error, ErrorKind};
use super::reader::Reader;
use super::writer::Writer;

/// Reads the format number at the front of an envelope, whether or not it is supported.
#[inline]
pub fn peek_version(bytes: &[u8]) -> Result<u16, Error> {
    Reader::run(bytes, false, |r| Ok(r.varint_32(16) as u16))
}

/// Writes an envelope into the front of `buffer`, in a `format` that must be one of `formats`.
#[inline]
pub fn encode_to_slice_at<'b>(
    value: &impl Encode,
    format: u16,
    formats: RangeInclusive<u16>,
    buffer: &'b mut [u8],
) -> Result<&'b mut [u8], Error> {
    written_at(value, format, formats, buffer)?.finish()
}

/// The same in a list. `validate` is the envelope's own.
#[cfg(any(test, feature = "alloc"))]
pub fn encode_at(
    value: &impl Encode,
    format: u16,
    formats: RangeInclusive<u16>,
    validate: fn(&[u8]) -> Result<(), Error>,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    super::encode::append(value, &mut bytes, format);
    let Err(mut error) = written_at(value, format, formats, &mut []) else { return Ok(bytes) };
    // Writers track no path, but a reader of that format stops at this very variant.
    if let (ErrorKind::VariantNotInFormat, Err(stopped)) = (error.kind(), validate(&bytes)) {
        error.path = stopped.path;
    }
    Err(error)
}

#[inline]
fn written_at<'b>(
    value: &impl Encode,
    format: u16,
    formats: RangeInclusive<u16>,
    buffer: &'b mut [u8],
) -> Result<Writer<'b>, Error> {
    if !formats.contains(&format) {
        return Err(Error::new(ErrorKind::UnsupportedFormat, 0));
    }
    let out = written(value, buffer, format);
    out.lacking().map_or(Ok(out), Err)
}
