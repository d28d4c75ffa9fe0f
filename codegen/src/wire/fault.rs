//! The reader's errors, made out of line so that a check costs the hot path only its branch.
//!
//! Each takes the unread bytes, and holds their count in place of an offset until
//! `Error::located_in` is called.

use super::error::{Error, ErrorKind};

/// A fault at the first of `rest`.
#[cold]
#[inline(never)]
pub(crate) fn at(rest: &[u8], kind: ErrorKind) -> Error {
    Error::new(kind, rest.len())
}

#[cold]
#[inline(never)]
pub(crate) fn unexpected_end() -> Error {
    at(&[], ErrorKind::UnexpectedEnd)
}

#[cold]
#[inline(never)]
pub(crate) fn bad_bool(rest: &[u8]) -> Error {
    if rest.is_empty() { unexpected_end() } else { at(rest, ErrorKind::BadBool) }
}

#[cold]
#[inline(never)]
pub(crate) fn bad_option_tag(rest: &[u8]) -> Error {
    if rest.is_empty() { unexpected_end() } else { at(rest, ErrorKind::BadOptionTag) }
}

#[cold]
#[inline(never)]
pub(crate) fn bad_varint(rest: &[u8], bits: u32) -> Error {
    // With room for its longest form, a varint can only be too large.
    let is_cut_short = rest.len() < bits.div_ceil(7) as usize;
    if is_cut_short { unexpected_end() } else { at(rest, ErrorKind::BadVarint) }
}

#[cold]
#[inline(never)]
pub(crate) fn trailing(rest: &[u8]) -> Error {
    at(rest, ErrorKind::TrailingBytes { count: rest.len() })
}

#[cold]
#[inline(never)]
pub(crate) fn too_much_memory(rest: &[u8]) -> Error {
    at(rest, ErrorKind::TooMuchMemory)
}

#[cold]
#[inline(never)]
pub(crate) fn pending(rest: &[u8], part: &str, work: &str) -> Error {
    at(rest, ErrorKind::Pending { part: part.into(), work: work.into() })
}
