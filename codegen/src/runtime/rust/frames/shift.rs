//! Copying bytes with no check of lengths. The standard ways would link a panic into firmware.

use core::cell::Cell;

/// Copies as many bytes as both have.
#[inline]
pub fn copy(from: &[u8], to: &mut [u8]) {
    for (slot, byte) in to.iter_mut().zip(from) {
        *slot = *byte;
    }
}

/// Moves each byte `gap` places towards the front, over those that are there.
pub fn down(bytes: &mut [u8], gap: usize) {
    let cells = Cell::from_mut(bytes).as_slice_of_cells();
    for (to, from) in cells.iter().zip(cells.get(gap..).unwrap_or_default()) {
        to.set(from.get());
    }
}

/// The same towards the end.
pub fn up(bytes: &mut [u8], gap: usize) {
    let cells = Cell::from_mut(bytes).as_slice_of_cells();
    for (from, to) in cells.iter().zip(cells.get(gap..).unwrap_or_default()).rev() {
        to.set(from.get());
    }
}
