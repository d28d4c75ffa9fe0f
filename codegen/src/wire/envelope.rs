//! Talking to peers that use an older format of an envelope.

use alloc::vec::Vec;

use super::decode::Decode;
use super::encode::Encode;
use super::error::{Error, ErrorKind};
use super::format::{Current, Format, Numbered};
use super::limits::Limits;
use super::reader::Reader;
use super::sink::Sink;

const UNLIMITED: Limits =
    Limits { max_depth: usize::MAX, max_input_bytes: usize::MAX, max_allocated_bytes: usize::MAX };

/// Reads the format number at the front of an envelope, whether or not it is supported.
#[inline]
pub fn peek_version(bytes: &[u8]) -> Result<u16, Error> {
    Reader::run(bytes, &UNLIMITED, Current, false, u16::read)
}

/// Writes an envelope in `format`, which must lie between `oldest` and `current`.
pub fn encode_at<T: Encode + Decode>(
    value: &T,
    format: u16,
    oldest: u16,
    current: u16,
) -> Result<Vec<u8>, Error> {
    if !(oldest..=current).contains(&format) {
        let kind = ErrorKind::UnsupportedFormat { found: format, oldest, current };
        return Err(Error::new(kind, 0));
    }
    let mut message = OlderMessage { bytes: Vec::new(), format: Numbered(format), lacking: None };
    value.write(&mut message);
    let Some(variant) = message.lacking else {
        return Ok(message.bytes);
    };
    let variant = variant.into();
    let kind = ErrorKind::VariantNotInFormat { variant, format };
    // Writers track no path, but a reader of that format stops at this very variant.
    let stopped = Reader::run(&message.bytes, &UNLIMITED, message.format, true, T::skip);
    Err(match stopped {
        Err(error) => error.with_kind(kind),
        Ok(()) => Error::new(kind, 0),
    })
}

struct OlderMessage {
    bytes: Vec<u8>,
    format: Numbered,
    /// The first variant that the format lacks.
    lacking: Option<&'static str>,
}

impl Sink for &mut OlderMessage {
    fn raw(self, bytes: &[u8]) -> Self {
        self.bytes.extend_from_slice(bytes);
        self
    }

    fn format(&self) -> impl Format {
        self.format
    }

    fn lacks(self, variant: &'static str) -> Self {
        self.lacking.get_or_insert(variant);
        self
    }
}
