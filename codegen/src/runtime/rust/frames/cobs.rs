//! COBS, in place. A frame is blocks of bytes that are not zero, each after a code that says how far
//! on the next code is. That next code stands for a zero, unless the block before it is full.
//!
//! The `cobs` crate takes a step for each byte, and this for each word or block. The `channels`
//! benchmark races the two.

use core::cell::Cell;
use core::mem;

use super::shift;

/// How many bytes a full block has after its code.
pub const FULL_BLOCK: usize = 254;
const FULL_CODE: u8 = 0xff;

/// Copies bytes up to the first zero, as far as `to` has room, and returns how many.
#[inline]
pub fn copy_to_zero(from: &[u8], to: &mut [u8]) -> usize {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    let mut copied = 0usize;
    // A microcontroller is given a few bytes at a time, and cares more for its flash.
    if !cfg!(target_os = "none") {
        for (bytes, slot) in from.as_chunks::<8>().0.iter().zip(to.as_chunks_mut().0) {
            *slot = *bytes;
            let word = u64::from_le_bytes(*bytes);
            // A borrow may mark more bytes than the zeros, but none before the first.
            let zeros = word.wrapping_sub(LOW_BITS) & !word & (LOW_BITS << 7);
            if zeros != 0 {
                return copied.wrapping_add(zeros.trailing_zeros() as usize / 8);
            }
            copied = copied.wrapping_add(8);
        }
    }
    let rest = from.get(copied..).unwrap_or_default();
    for (byte, slot) in rest.iter().zip(to.get_mut(copied..).unwrap_or_default()) {
        if *byte == 0 {
            break;
        }
        *slot = *byte;
        copied = copied.wrapping_add(1);
    }
    copied
}

/// Decodes `blocks`, which hold no zero. The content then lies from index 1 to the one returned.
#[inline]
pub fn decode(blocks: &mut [u8]) -> Option<usize> {
    let (mut at, mut dropped, mut follows_a_full_one) = (0usize, 0usize, false);
    while let Some(slot) = blocks.get_mut(at) {
        let code = mem::replace(slot, 0);
        let next = at.wrapping_add(code.into());
        if follows_a_full_one {
            (at, dropped) = (at.wrapping_add(1), dropped.wrapping_add(1));
        }
        if dropped > 0 {
            shift::down(blocks.get_mut(at.wrapping_sub(dropped)..next)?, dropped);
        }
        (at, follows_a_full_one) = (next, code == FULL_CODE);
    }
    (at == blocks.len()).then_some(at.wrapping_sub(dropped))
}

/// How many codes of the frame for `content` stand for no zero.
#[inline]
pub fn overhead(content: &[u8]) -> usize {
    if content.len() < FULL_BLOCK {
        return 1;
    }
    let (mut codes, mut run) = (1usize, 0usize);
    for byte in content {
        run = if *byte == 0 { 0 } else { run.wrapping_add(1) };
        if run == FULL_BLOCK {
            (codes, run) = (codes.wrapping_add(1), 0);
        }
    }
    codes
}

/// Encodes the content that lies after its `overhead`, so that it fills all of `blocks`.
///
/// As postcard does, this puts an empty block after a full one that ends the content.
pub fn encode(blocks: &mut [u8], overhead: usize) {
    let cells = Cell::from_mut(blocks).as_slice_of_cells();
    let mut places = cells.iter();
    let (mut code_place, mut code) = (places.next(), 1u8);
    let set = |place: Option<&Cell<u8>>, byte| place.into_iter().for_each(|it| it.set(byte));
    for byte in cells.get(overhead..).unwrap_or_default().iter().map(Cell::get) {
        if byte != 0 {
            set(places.next(), byte);
            code = code.wrapping_add(1);
        }
        if byte == 0 || code == FULL_CODE {
            set(code_place, code);
            (code_place, code) = (places.next(), 1);
        }
    }
    set(code_place, code);
}
