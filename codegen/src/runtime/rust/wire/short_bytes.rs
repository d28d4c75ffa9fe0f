//! Checking and copying short byte strings with almost no branching on their length.
//!
//! String lengths in a message are unpredictable, so a loop or `memcpy` causes about one branch
//! misprediction for each string. On wasm, `memcpy` is also a call into the engine.

#![allow(unsafe_code, reason = "the words of a short run need no bounds checks")]

use core::ops::RangeInclusive;
use core::ptr;

/// The lengths, in bytes, of the strings that can be checked or copied as eight four-byte words,
/// which may overlap. `each_word` gives the words' offsets.
const LENGTHS: RangeInclusive<usize> = 4..=32;

/// Calls `visit` with the offsets of eight four-byte words, which may overlap, that together cover
/// exactly `length` bytes. `length` must be in `LENGTHS`.
#[inline]
fn each_word(length: usize, mut visit: impl FnMut(usize)) {
    let last = length - 4;
    let mut from_both_ends = |offset: usize| {
        visit(offset.min(last));
        visit(last - offset.min(last));
    };
    from_both_ends(0);
    from_both_ends(4);
    from_both_ends(8);
    from_both_ends(12);
}

/// Whether `bytes` is ASCII and at most 32 bytes long.
#[inline]
pub(crate) fn is_ascii(bytes: &[u8]) -> bool {
    let mut all = 0;
    match bytes.len() {
        0 => {}
        length @ 1..4 => all = (bytes[0] | bytes[length / 2] | bytes[length - 1]).into(),
        length if LENGTHS.contains(&length) => each_word(length, |offset| {
            // SAFETY: `each_word` gives only offsets of words that lie inside `bytes`.
            all |= unsafe { bytes.as_ptr().add(offset).cast::<u32>().read_unaligned() };
        }),
        _ => return false,
    }
    all & 0x8080_8080 == 0
}

/// Copies `bytes` to `target`.
///
/// # Safety
///
/// `target` must be valid for writing `bytes.len()` bytes, and must not overlap `bytes`.
#[inline]
pub(crate) unsafe fn copy(bytes: &[u8], target: *mut u8) {
    // SAFETY: every range copied below lies within `bytes.len()`. The caller guarantees that
    // `target` is valid for that length and does not overlap `bytes`.
    let copy_part = |offset: usize, size: usize| unsafe {
        ptr::copy_nonoverlapping(bytes.as_ptr().add(offset), target.add(offset), size);
    };
    match bytes.len() {
        length if LENGTHS.contains(&length) => each_word(length, |offset| copy_part(offset, 4)),
        0 => {}
        length @ 1..4 => {
            copy_part(0, 1);
            copy_part(length / 2, 1);
            copy_part(length - 1, 1);
        }
        length => copy_part(0, length),
    }
}
