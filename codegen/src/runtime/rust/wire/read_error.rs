//! Constructors for the reader's errors. They are kept out of the decoding functions, so that each
//! validity check adds only a branch to the hot path.
//!
//! Each error stores the number of unread bytes in place of an offset, until `Error::located_in`
//! converts it.

use super::error::{Error, ErrorKind};

/// Creates an error at the first byte of `rest`, the unread input.
#[cold]
pub(crate) fn at(rest: &[u8], kind: ErrorKind) -> Error {
    Error::new(kind, rest.len())
}

/// Creates an error, located `unread` bytes before the end of the input, for an `ErrorKind` that
/// has no fields. `kind` is a function because building an `ErrorKind` on each caller's stack would
/// add a lot of code on wasm.
#[cold]
#[inline(never)]
pub(crate) fn plain(unread: usize, kind: fn() -> ErrorKind) -> Error {
    Error::new(kind(), unread)
}

#[cold]
pub(crate) fn unexpected_end() -> Error {
    plain(0, || ErrorKind::UnexpectedEnd)
}

#[cold]
pub(crate) fn bad_bool(rest: &[u8]) -> Error {
    if rest.is_empty() { unexpected_end() } else { plain(rest.len(), || ErrorKind::BadBool) }
}

#[cold]
pub(crate) fn bad_option_tag(rest: &[u8]) -> Error {
    if rest.is_empty() { unexpected_end() } else { plain(rest.len(), || ErrorKind::BadOptionTag) }
}

#[cold]
pub(crate) fn bad_varint(rest: &[u8], bits: u32) -> Error {
    // An invalid varint is either truncated or too large. It can be truncated only if `rest` is
    // shorter than the longest varint for a `bits`-bit integer.
    let is_cut_short = rest.len() < bits.div_ceil(7) as usize;
    if is_cut_short { unexpected_end() } else { plain(rest.len(), || ErrorKind::BadVarint) }
}

#[cold]
pub(crate) fn unknown_value(rest: &[u8], type_name: &str, value: i128) -> Error {
    at(rest, ErrorKind::UnknownValue { type_name: type_name.into(), value })
}

#[cold]
pub(crate) fn trailing(rest: &[u8]) -> Error {
    at(rest, ErrorKind::TrailingBytes { count: rest.len() })
}

/// Creates the error for input longer than `limit`, at offset `limit`. Unlike the reader's other
/// errors, it must not be passed to `Error::located_in`, which expects a count of unread bytes.
#[cold]
pub(crate) fn too_large(limit: usize) -> Error {
    plain(limit, || ErrorKind::InputTooLarge)
}

#[cold]
pub(crate) fn too_deep(rest: &[u8]) -> Error {
    plain(rest.len(), || ErrorKind::TooDeep)
}

#[cold]
pub(crate) fn too_much_memory(rest: &[u8]) -> Error {
    plain(rest.len(), || ErrorKind::TooMuchMemory)
}

#[cold]
pub(crate) fn pending(rest: &[u8], part: &str, work: &str) -> Error {
    at(rest, ErrorKind::Pending { part: part.into(), work: work.into() })
}
