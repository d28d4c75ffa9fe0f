//! Checking and copying a few bytes with no branch on how many.
//!
//! Lengths in a message vary at random, so a loop or `memcpy` is mispredicted about once for each
//! string. In wasm, `memcpy` is also a call into the engine.

#![allow(unsafe_code, reason = "the words of a short run need no bounds checks")]

use core::ops::RangeInclusive;
use core::ptr;

/// The lengths that eight words of four bytes cover.
const LENGTHS: RangeInclusive<usize> = 4..=32;

/// Gives `visit` the offsets of eight words, which may overlap, that cover just `length` bytes.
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

/// Whether `bytes` are ASCII. It may say no for more than 32 of them.
#[inline]
pub(crate) fn is_ascii(bytes: &[u8]) -> bool {
    let mut all = 0;
    match bytes.len() {
        0 => {}
        length @ 1..4 => all = (bytes[0] | bytes[length / 2] | bytes[length - 1]).into(),
        length if LENGTHS.contains(&length) => each_word(length, |offset| {
            // SAFETY: each word lies within the length.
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
/// `target` is valid for writing as many bytes, apart from `bytes`.
#[inline]
pub(crate) unsafe fn copy(bytes: &[u8], target: *mut u8) {
    // SAFETY: every part below lies within the length, for which the caller vouches.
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
