//! The fast `Output` implementation for a `Vec<u8>`. It writes straight into the vector's spare
//! capacity, with one bounds check for each write.

#![allow(unsafe_code, reason = "writes go straight into spare capacity")]

use alloc::vec::Vec;
use core::ptr;

use super::output::Output;

/// The length of the longest string that is copied inline, without calling `memcpy`.
const SHORT: usize = 32;
/// The extra capacity reserved when the vector grows. Fast writes need some spare capacity, so
/// without this a small reused buffer would always take the slow path.
const SLACK: usize = 64;

/// Runs `write` with a cursor at the end of `vec`, and then updates the vector's length.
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

/// The position in a `Vec<u8>` at which the next encoded byte is written.
///
/// Invariant: `next` points into the vector's capacity or just past its end, and every byte before
/// `next` is initialized.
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

    /// Sets the vector's length to include everything that has been written.
    #[inline]
    fn commit(self) -> &'b mut Buffer<'v> {
        let length = self.next.addr() - self.buffer.vec.as_ptr().addr();
        // SAFETY: by the invariant of `Cursor`, the first `length` bytes are within the capacity
        // and initialized.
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
        // SAFETY: there is room for `N` bytes, and the cursor advances only over bytes that were
        // just written.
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
        // SAFETY: there is room for a one-byte length and for `bytes`, which is at most `SHORT`
        // long. `bytes` cannot overlap that room, because the vector is borrowed exclusively.
        unsafe {
            self.next.write(bytes.len() as u8);
            copy_short(bytes, self.next.add(1));
            self.next = self.next.add(1 + bytes.len());
        }
        self
    }
}

/// Copies up to 32 bytes as two blocks that may overlap, which is faster than calling `memcpy`.
///
/// # Safety
///
/// `bytes` must be at most 32 bytes long. `target` must be valid for writing that many bytes, and
/// must not overlap `bytes`.
#[inline]
unsafe fn copy_short(bytes: &[u8], target: *mut u8) {
    let source = bytes.as_ptr();
    let length = bytes.len();
    // SAFETY: every call below has `size <= length`, so both blocks lie inside the source and
    // inside the target, which the caller guarantees do not overlap.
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
