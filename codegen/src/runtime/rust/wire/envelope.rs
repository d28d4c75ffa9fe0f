//! Talking to peers that use an older format of an envelope.

use alloc::vec::Vec;

use super::decode::Decode;
use super::encode::Encode;
use super::error::{Error, ErrorKind};
use super::format::{Format, Numbered};
use super::limits::Limits;
use super::output::Output;
use super::reader::Reader;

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
    value.encode_to_sink(&mut message);
    let Some(variant) = message.lacking else {
        return Ok(message.bytes);
    };
    let variant = variant.into();
    let kind = ErrorKind::VariantNotInFormat { variant, format };
    // Writers track no path, but a reader of that format stops at this very variant.
    let stopped = Reader::run(&message.bytes, &Limits::NONE, message.format, true, T::skip);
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

impl Output for &mut OlderMessage {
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
