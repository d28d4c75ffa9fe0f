//! UTF-8 checking, quick for the short ASCII strings that fill most messages.

#![allow(unsafe_code, reason = "ASCII needs no second check")]

use core::str::{self, Utf8Error};

use super::varint::{COMPACT, TOP_BITS};

/// How many bytes the quickest check covers.
const BLOCK: usize = 32;

/// From `BLOCK - n` on, this has the top bits of `n` bytes, and then zeros.
static MASKS: [[u8; BLOCK]; 2] = [[0x80; BLOCK], [0; BLOCK]];

/// Splits a length and a string off `input`, if the string is short, ASCII and not near the end.
///
/// Reading a whole block and masking off the excess avoids a branch on the length.
#[inline]
pub(crate) fn split_short_ascii(input: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = input.split_first()?;
    let (length, block) = (usize::from(*length), rest.first_chunk::<BLOCK>()?);
    let mask = &MASKS.as_flattened()[BLOCK.checked_sub(length)?..][..BLOCK];
    if block.iter().zip(mask).fold(0, |all, (byte, mask)| all | (byte & mask)) >= 0x80 {
        return None;
    }
    let (text, rest) = rest.split_at(length);
    // SAFETY: the mask covered these `length` bytes, and none has its top bit set.
    Some((unsafe { str::from_utf8_unchecked(text) }, rest))
}

#[inline]
pub(crate) fn check(bytes: &[u8]) -> Result<&str, Utf8Error> {
    if !COMPACT && is_ascii(bytes) {
        // SAFETY: ASCII is UTF-8.
        return Ok(unsafe { str::from_utf8_unchecked(bytes) });
    }
    str::from_utf8(bytes)
}

/// Covers the ragged end with a word that overlaps, where the standard library goes byte by byte.
#[inline]
fn is_ascii(bytes: &[u8]) -> bool {
    let all = if let Some(last) = bytes.last_chunk() {
        let (words, _) = bytes.as_chunks();
        words.iter().fold(u64::from_ne_bytes(*last), |all, word| all | u64::from_ne_bytes(*word))
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (u32::from_ne_bytes(*first) | u32::from_ne_bytes(*last)).into()
    } else {
        bytes.iter().fold(0, |all, byte| all | byte).into()
    };
    all & TOP_BITS == 0
}
