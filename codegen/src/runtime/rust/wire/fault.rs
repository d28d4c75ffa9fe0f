//! The reader's errors, made out of line so that a check costs the hot path only its branch.
//!
//! Each takes the unread bytes, and holds their count in place of an offset until
//! `Error::located_in` is called.

use super::error::{Error, ErrorKind};

/// A fault at the first of `rest`.
#[cold]
pub(crate) fn at(rest: &[u8], kind: ErrorKind) -> Error {
    Error::new(kind, rest.len())
}

/// A fault whose kind has no fields. Its caller needs no room for one, which on wasm is much code.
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
    // With room for its longest form, a varint can only be too large.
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

/// This one has its offset already.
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
