//! Writing an envelope (a payload that starts with a format number) in an older format, for peers
//! that have not been updated.

use alloc::vec::Vec;
use core::ops::RangeBounds;

use super::decode::Decode;
use super::encode::Encode;
use super::error::{Error, ErrorKind};
use super::format::{Format, Numbered};
use super::limits::Limits;
use super::output::Output;
use super::reader::Reader;

/// Encodes an envelope (a payload that starts with its format's version number) as version
/// `format`. Fails if `format` is outside `oldest..=current`, or if that version cannot represent
/// `value`.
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
    let mut message = OlderMessage {
        bytes: Vec::new(),
        format: Numbered(format),
        field_start: 0,
        not_in_format: None,
    };
    value.encode_to_sink(&mut message);
    let (kind, unread) = match message.not_in_format {
        None => return Ok(message.bytes),
        Some(NotInFormat::Variant(name)) => {
            (ErrorKind::VariantNotInFormat { variant: name.into(), format }, None)
        }
        Some(NotInFormat::Value { field_start }) => {
            (ErrorKind::ValueNotInFormat { format }, Some(message.bytes.len() - field_start))
        }
    };
    // The writer does not track paths. To find the path of the variant or field that the format
    // cannot represent, read the bytes back: the reader fails there, and reports the path.
    let stop_at_field = StopAtField { format: message.format, unread };
    Err(match Reader::run(&message.bytes, &Limits::NONE, stop_at_field, true, T::skip) {
        Err(error) => error.with_kind(kind),
        Ok(()) => Error::new(kind, 0),
    })
}

/// An [`Output`] that encodes an envelope (a versioned payload) as version `format`, and records
/// the first variant or value that this version cannot represent.
struct OlderMessage {
    bytes: Vec<u8>,
    format: Numbered,
    /// The offset in `bytes` of the innermost field that is being written as the narrower type that
    /// it had in an older format, such as a `u32` that used to be a `u8`. If the value does not
    /// fit, the error points here.
    field_start: usize,
    /// The first variant or value written so far that the requested version of the payload cannot
    /// represent, if any.
    not_in_format: Option<NotInFormat>,
}

enum NotInFormat {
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

    fn variant_not_in_format(self, variant: &'static str) -> Self {
        self.not_in_format.get_or_insert(NotInFormat::Variant(variant));
        self
    }

    fn in_earlier_shape(self, write: impl FnOnce(Self) -> Self) -> Self {
        let outer = core::mem::replace(&mut self.field_start, self.bytes.len());
        let out = write(self);
        out.field_start = outer;
        out
    }

    fn value_not_in_format(self) -> Self {
        self.not_in_format.get_or_insert(NotInFormat::Value { field_start: self.field_start });
        // Write a placeholder byte for the value, because `encode_at` reads the message back to
        // find this field's path. Without a byte for each entry, reading an enclosing list would
        // fail at its length prefix, before reaching the field.
        self.byte(0)
    }
}

/// A [`Format`] that acts like `format`, but makes the reader fail at the field that starts
/// `unread` bytes before the end of the message. `encode_at` uses the failure to find the path of a
/// field whose value did not fit an older format. If `unread` is `None`, no field is made to fail.
/// A variant that `format` lacks always fails, even if its enum has a fallback.
#[derive(Clone, Copy)]
struct StopAtField {
    format: Numbered,
    unread: Option<usize>,
}

impl Format for StopAtField {
    fn is_in(self, formats: impl RangeBounds<u16>) -> bool {
        self.format.is_in(formats)
    }

    fn number(self, current: u16) -> u16 {
        self.format.number(current)
    }

    fn stops_at(self, unread: usize) -> bool {
        self.unread == Some(unread)
    }

    fn uses_fallbacks(self) -> bool {
        false
    }
}
