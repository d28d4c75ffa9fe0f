//! Writing an envelope (a payload that starts with a format number) in an older format, for peers
//! that have not been updated.

#[cfg(any(test, feature = "alloc"))]
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::encode::{Encode, front, written};
use super::error::{Error, ErrorKind};
use super::reader::Reader;
use super::writer::Writer;

/// Reads the format number at the front of an envelope (a versioned payload). Does not check that
/// the format is supported.
#[inline]
pub fn peek_version(bytes: &[u8]) -> Result<u16, Error> {
    Reader::run(bytes, false, |r| Ok(r.varint_32(16)? as u16))
}

/// Encodes an envelope (a payload that starts with its format's version number) as version
/// `format`, into the front of `buffer`. Fails if `format` is not in `formats`, if that version
/// cannot represent `value`, or if `buffer` is too small.
#[inline]
pub fn encode_to_slice_at<'b>(
    value: &impl Encode,
    format: u16,
    formats: RangeInclusive<u16>,
    buffer: &'b mut [u8],
) -> Result<&'b mut [u8], Error> {
    let length = written_at(value, format, formats, buffer)?.length();
    front(buffer, length)
}

/// Encodes an envelope (a payload that starts with its format's version number) as version
/// `format`, into a new `Vec`. Fails if `format` is not in `formats`, or if that version cannot
/// represent `value`. `validate` must validate this envelope's messages, and is used only to find
/// the path for an error.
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
    // The value holds a variant that the requested format lacks, but the writer does not know the
    // variant's path. To get it for the error, validate the bytes just written: validation fails at
    // that variant, and reports its path.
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
    out.not_in_format().map_or(Ok(out), Err)
}
