//! Talking to peers that use an older format of an envelope.

use alloc::vec::Vec;
use core::ops::RangeBounds;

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
    let mut message =
        OlderMessage { bytes: Vec::new(), format: Numbered(format), field_start: 0, lacking: None };
    value.encode_to_sink(&mut message);
    let (kind, unread) = match message.lacking {
        None => return Ok(message.bytes),
        Some(Lacking::Variant(name)) => {
            (ErrorKind::VariantNotInFormat { variant: name.into(), format }, None)
        }
        Some(Lacking::Value { field_start }) => {
            (ErrorKind::ValueNotInFormat { format }, Some(message.bytes.len() - field_start))
        }
    };
    // Writers track no path, but a reader of that format stops at this very variant or field.
    let seeking = Seeking { format: message.format, unread };
    Err(match Reader::run(&message.bytes, &Limits::NONE, seeking, true, T::skip) {
        Err(error) => error.with_kind(kind),
        Ok(()) => Error::new(kind, 0),
    })
}

struct OlderMessage {
    bytes: Vec<u8>,
    format: Numbered,
    /// The offset of the innermost field that is being written in an earlier shape.
    field_start: usize,
    /// The first thing that the format lacks.
    lacking: Option<Lacking>,
}

enum Lacking {
    Variant(&'static str),
    Value { field_start: usize },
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
        self.lacking.get_or_insert(Lacking::Variant(variant));
        self
    }

    fn in_earlier_shape(self, write: impl FnOnce(Self) -> Self) -> Self {
        let outer = core::mem::replace(&mut self.field_start, self.bytes.len());
        let out = write(self);
        out.field_start = outer;
        out
    }

    fn misfit(self) -> Self {
        self.lacking.get_or_insert(Lacking::Value { field_start: self.field_start });
        // A list around it needs a byte for each entry, or its length would be the fault.
        self.byte(0)
    }
}

/// A format whose reader also stops at the field that leaves `unread` bytes.
#[derive(Clone, Copy)]
struct Seeking {
    format: Numbered,
    unread: Option<usize>,
}

impl Format for Seeking {
    fn is_in(self, formats: impl RangeBounds<u16>) -> bool {
        self.format.is_in(formats)
    }

    fn number(self, current: u16) -> u16 {
        self.format.number(current)
    }

    fn stops_at(self, unread: usize) -> bool {
        self.unread == Some(unread)
    }
}
