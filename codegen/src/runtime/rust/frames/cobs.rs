//! In-place COBS (Consistent Overhead Byte Stuffing), which removes the zeros from a frame so that
//! a zero can end it.
//!
//! An encoded frame is a series of blocks. Each block is a code byte `n`, followed by `n - 1`
//! nonzero data bytes. Decoding puts a zero between two blocks, unless the first is full (254 data
//! bytes).
//!
//! The `cobs` crate works byte by byte, whereas this module handles a word or a block at a time.
//! The `channels` benchmark compares the two.

use core::cell::Cell;
use core::mem;

use super::byte_copy;

/// The maximum number of data bytes in a COBS block, not counting the code byte that starts it.
pub const FULL_BLOCK: usize = 254;
const FULL_CODE: u8 = 0xff;

/// Copies the bytes before the first zero in `from`, as many as fit in `to`, and returns their
/// count.
#[inline]
pub fn copy_to_zero(from: &[u8], to: &mut [u8]) -> usize {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    let mut copied = 0usize;
    // Copy eight bytes at a time, except on bare metal, where input arrives only a few bytes at a
    // time and flash is scarce.
    if !cfg!(target_os = "none") {
        for (bytes, slot) in from.as_chunks::<8>().0.iter().zip(to.as_chunks_mut().0) {
            *slot = *bytes;
            let word = u64::from_le_bytes(*bytes);
            // Find the first zero byte in `word`. In `zeros`, that byte has its top bit set and all
            // earlier bytes are clear. Later bytes may be set falsely, by the subtraction's borrow.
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

/// Decodes the COBS data in `blocks` in place. `blocks` must contain no zero. Returns `end` such
/// that the decoded bytes are `blocks[1..end]`, or `None` if a block claims more bytes than remain.
#[inline]
pub fn decode(blocks: &mut [u8]) -> Option<usize> {
    let mut at = 0usize;
    let mut dropped = 0usize;
    let mut follows_full_block = false;
    while let Some(slot) = blocks.get_mut(at) {
        let code = mem::replace(slot, 0);
        let next = at.wrapping_add(code.into());
        if follows_full_block {
            at = at.wrapping_add(1);
            dropped = dropped.wrapping_add(1);
        }
        if dropped > 0 {
            byte_copy::shift_down(blocks.get_mut(at.wrapping_sub(dropped)..next)?, dropped);
        }
        at = next;
        follows_full_block = code == FULL_CODE;
    }
    (at == blocks.len()).then_some(at.wrapping_sub(dropped))
}

/// Returns how many bytes COBS encoding adds to `content`: one, plus one for each run of 254
/// nonzero bytes.
#[inline]
pub fn overhead(content: &[u8]) -> usize {
    if content.len() < FULL_BLOCK {
        return 1;
    }
    let mut codes = 1usize;
    let mut run = 0usize;
    for byte in content {
        run = if *byte == 0 { 0 } else { run.wrapping_add(1) };
        if run == FULL_BLOCK {
            codes = codes.wrapping_add(1);
            run = 0;
        }
    }
    codes
}

/// COBS-encodes the bytes in `blocks[overhead..]` in place, so that the result fills all of
/// `blocks`. `overhead` must be what the function `overhead` returns for those bytes.
///
/// As in postcard, an empty block is added if the last block is full (254 data bytes).
pub fn encode(blocks: &mut [u8], overhead: usize) {
    let cells = Cell::from_mut(blocks).as_slice_of_cells();
    let mut slots = cells.iter();
    let mut code_slot = slots.next();
    let mut code = 1u8;
    let set = |slot: Option<&Cell<u8>>, byte| slot.into_iter().for_each(|it| it.set(byte));
    for byte in cells.get(overhead..).unwrap_or_default().iter().map(Cell::get) {
        if byte != 0 {
            set(slots.next(), byte);
            code = code.wrapping_add(1);
        }
        if byte == 0 || code == FULL_CODE {
            set(code_slot, code);
            code_slot = slots.next();
            code = 1;
        }
    }
    set(code_slot, code);
}
