//! Copying and moving bytes without panicking. `copy_from_slice` and `copy_within` would link panic
//! code into firmware.

use core::cell::Cell;

/// Copies `from` to the front of `to`, stopping at the end of the shorter slice.
#[inline]
pub fn copy(from: &[u8], to: &mut [u8]) {
    for (slot, byte) in to.iter_mut().zip(from) {
        *slot = *byte;
    }
}

/// Moves `bytes[gap..]` to the front of `bytes`, overwriting the first `gap` bytes.
pub fn shift_down(bytes: &mut [u8], gap: usize) {
    let cells = Cell::from_mut(bytes).as_slice_of_cells();
    for (to, from) in cells.iter().zip(cells.get(gap..).unwrap_or_default()) {
        to.set(from.get());
    }
}

/// Moves the contents of `bytes` towards the end by `gap` positions, overwriting the last `gap`
/// bytes.
pub fn shift_up(bytes: &mut [u8], gap: usize) {
    let cells = Cell::from_mut(bytes).as_slice_of_cells();
    for (from, to) in cells.iter().zip(cells.get(gap..).unwrap_or_default()).rev() {
        to.set(from.get());
    }
}
