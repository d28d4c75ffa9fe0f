//! UTF-8 validation, with fast paths for the short ASCII strings that most messages contain.

#![allow(unsafe_code, reason = "ASCII needs no second check")]

use core::str::{self, Utf8Error};

use super::varint::TOP_BITS;
use super::{COMPACT, short_bytes};

/// The number of bytes that `ascii_in_block` checks at once.
const BLOCK: usize = 32;

/// `BLOCK` bytes of `0x80`, followed by `BLOCK` zeros. The `BLOCK` bytes from offset `BLOCK - n`
/// are a mask that selects the top bit of each of the first `n` bytes of a block.
const MASKS: &[[u8; BLOCK]; 2] = &[[0x80; BLOCK], [0; BLOCK]];

/// Returns the length-prefixed string at the front of `input`, if its prefix is one byte and its
/// content is ASCII.
#[inline(never)]
pub(crate) fn ascii(input: &[u8]) -> Option<&str> {
    let [length @ ..0x80, rest @ ..] = input else { return None };
    let text = rest.get(..usize::from(*length))?;
    // SAFETY: ASCII is UTF-8.
    is_ascii(text).then(|| unsafe { str::from_utf8_unchecked(text) })
}

/// Returns the length-prefixed ASCII string at the front of `input`, as [`ascii`] does, but only if
/// the string is at most `BLOCK` bytes long and `input` has `BLOCK` bytes after the prefix.
///
/// Reading a whole block and masking off the excess avoids a branch on the length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ascii_in_block(input: &[u8]) -> Option<&str> {
    let [length, block @ ..] = input.first_chunk::<{ 1 + BLOCK }>()?;
    let text = block.get(..usize::from(*length))?;
    let mask = &MASKS.as_flattened()[BLOCK - text.len()..][..BLOCK];
    let word = |bytes: &[u8], at: usize| u64::from_ne_bytes(bytes.as_chunks().0[at]);
    let masked = |at| word(block, at) & word(mask, at);
    // SAFETY: the mask covered every byte of `text`, and none has its top bit set. So `text` is
    // ASCII, which is valid UTF-8.
    (masked(0) | masked(1) | masked(2) | masked(3) == 0)
        .then(|| unsafe { str::from_utf8_unchecked(text) })
}

#[inline]
pub(crate) fn validate(bytes: &[u8]) -> Result<&str, Utf8Error> {
    if !COMPACT && is_ascii(bytes) {
        // SAFETY: ASCII is UTF-8.
        return Ok(unsafe { str::from_utf8_unchecked(bytes) });
    }
    str::from_utf8(bytes)
}

/// Whether `bytes` is ASCII, checked `BLOCK` bytes at a time. The remainder is covered by checking
/// the last `BLOCK` bytes, which is faster than the standard library's byte-by-byte loop.
#[inline]
fn is_ascii(bytes: &[u8]) -> bool {
    let Some(last) = bytes.last_chunk::<BLOCK>() else { return short_bytes::is_ascii(bytes) };
    let join = |all, block: &[u8; BLOCK]| {
        block.as_chunks().0.iter().fold(all, |all, word| all | u64::from_ne_bytes(*word))
    };
    bytes.as_chunks().0.iter().fold(join(0, last), join) & TOP_BITS == 0
}
