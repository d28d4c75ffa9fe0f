//! UTF-8 checking, quick for the short ASCII strings that fill most messages.

use core::str::{self, Utf8Error};

/// How many bytes one step of the ASCII check covers.
const BLOCK: usize = 32;

/// `MASKS[BLOCK - n..]` starts with the top bits of `n` bytes, and then zeros.
static MASKS: [[u8; BLOCK]; 2] = [[0x80; BLOCK], [0; BLOCK]];

/// Checks that `text`, which is a prefix of `input`, is UTF-8.
///
/// Reading a whole block of `input` and masking off the excess avoids a branch on the length.
#[inline]
#[allow(unsafe_code, reason = "ASCII needs no second check")]
pub(crate) fn check<'a>(text: &'a [u8], input: &[u8]) -> Result<&'a str, Utf8Error> {
    debug_assert!(core::ptr::eq(text.as_ptr(), input.as_ptr()));
    if starts_with_ascii(input, text.len()) {
        // SAFETY: `text` is the first `text.len()` bytes of `input`, which are all ASCII.
        return Ok(unsafe { str::from_utf8_unchecked(text) });
    }
    str::from_utf8(text)
}

/// True only if the first `length` bytes are ASCII. It is false when that is not cheap to tell.
#[inline]
fn starts_with_ascii(input: &[u8], length: usize) -> bool {
    match input.first_chunk::<BLOCK>() {
        Some(block) if length <= BLOCK => {
            let mask = &MASKS.as_flattened()[BLOCK - length..][..BLOCK];
            let top_bits = block.iter().zip(mask).map(|(byte, mask)| byte & mask);
            top_bits.fold(0, |all, bit| all | bit) == 0
        }
        _ => input.get(..length).is_some_and(<[u8]>::is_ascii),
    }
}
