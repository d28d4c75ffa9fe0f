//! The output that appends to a `Vec<u8>`, with one comparison for each write.

#![allow(unsafe_code, reason = "writes go straight into spare capacity")]

use alloc::vec::Vec;
use core::ptr;

use super::output::Output;

/// The longest string that is copied without a call.
const SHORT: usize = 32;
/// The spare room that growing leaves, so that even a small reused buffer stays on the quick paths.
const SLACK: usize = 64;

/// Appends what `write` writes to `vec`.
#[inline]
pub(crate) fn append<'v>(
    vec: &'v mut Vec<u8>,
    write: impl for<'b> FnOnce(Cursor<'b, 'v>) -> Cursor<'b, 'v>,
) {
    let mut buffer = Buffer { vec, end: 0 };
    write(Cursor::at_end(&mut buffer)).commit();
}

struct Buffer<'v> {
    vec: &'v mut Vec<u8>,
    /// The address at which the capacity of `vec` ends.
    end: usize,
}

/// Invariant: `next` lies in the capacity of the vector or at its end, and all before it is written.
pub(crate) struct Cursor<'b, 'v> {
    next: *mut u8,
    buffer: &'b mut Buffer<'v>,
}

impl<'b, 'v> Cursor<'b, 'v> {
    #[inline]
    fn at_end(buffer: &'b mut Buffer<'v>) -> Self {
        let start = buffer.vec.as_mut_ptr();
        buffer.end = start.addr() + buffer.vec.capacity();
        let next = start.wrapping_add(buffer.vec.len());
        Self { next, buffer }
    }

    /// Tells the vector what was written.
    #[inline]
    fn commit(self) -> &'b mut Buffer<'v> {
        let length = self.next.addr() - self.buffer.vec.as_ptr().addr();
        // SAFETY: by the invariant, `length` bytes are within the capacity and written.
        unsafe { self.buffer.vec.set_len(length) };
        self.buffer
    }

    #[inline]
    fn room(&self) -> usize {
        self.buffer.end - self.next.addr()
    }

    #[cold]
    #[inline(never)]
    fn block_near_end<const N: usize>(self, block: [u8; N], length: usize) -> Self {
        self.raw(&block[..length])
    }

    #[inline(never)]
    fn long_bytes(self, bytes: &[u8]) -> Self {
        self.count(bytes.len()).raw(bytes)
    }
}

impl Output for Cursor<'_, '_> {
    #[inline]
    fn raw(self, bytes: &[u8]) -> Self {
        let buffer = self.commit();
        if bytes.len() > buffer.vec.spare_capacity_mut().len() {
            buffer.vec.reserve(bytes.len() + SLACK);
        }
        buffer.vec.extend_from_slice(bytes);
        Self::at_end(buffer)
    }

    #[inline]
    fn block<const N: usize>(mut self, block: [u8; N], length: usize) -> Self {
        if self.room() < N {
            return self.block_near_end(block, length);
        }
        // SAFETY: there is room for `N` bytes, and the cursor passes only bytes just written.
        unsafe {
            self.next.cast::<[u8; N]>().write(block);
            self.next = self.next.add(length.min(N));
        }
        self
    }

    #[inline]
    fn bytes(mut self, bytes: &[u8]) -> Self {
        if bytes.len() > SHORT || self.room() <= bytes.len() {
            return self.long_bytes(bytes);
        }
        // SAFETY: there is room for the length's one byte and for `bytes`, which is short. It
        // cannot overlap that room, because the vector is borrowed exclusively.
        unsafe {
            self.next.write(bytes.len() as u8);
            copy_short(bytes, self.next.add(1));
            self.next = self.next.add(1 + bytes.len());
        }
        self
    }
}

/// Copies up to 32 bytes as two blocks that may overlap, which beats a call to `memcpy`.
///
/// # Safety
///
/// `bytes` is at most 32 long, and `target` is valid for writing as many, apart from `bytes`.
#[inline]
unsafe fn copy_short(bytes: &[u8], target: *mut u8) {
    let (source, length) = (bytes.as_ptr(), bytes.len());
    // SAFETY: every call below has `size <= length`, so both blocks lie inside both ranges.
    let copy_ends = |size: usize| unsafe {
        ptr::copy_nonoverlapping(source, target, size);
        ptr::copy_nonoverlapping(source.add(length - size), target.add(length - size), size);
    };
    match length {
        16.. => copy_ends(16),
        8.. => copy_ends(8),
        4.. => copy_ends(4),
        2.. => copy_ends(2),
        1 => copy_ends(1),
        0 => {}
    }
}
