//! Initializing the entries of arrays and lists in place.

#![allow(unsafe_code, reason = "safe code would build each entry twice")]

use core::mem::{self, MaybeUninit};
use core::{ptr, slice};

use super::COMPACT;
use super::error::Error;
use super::format::Format;
use super::reader::Reader;

/// Uninitialized memory that is filled one entry at a time. If it is dropped before `finish` is
/// called, it drops the entries that were pushed.
pub(crate) struct Slots<'s, T> {
    room: &'s mut [MaybeUninit<T>],
    /// The number of entries pushed. Invariant: the first `filled` elements of `room` are
    /// initialized.
    filled: usize,
}

impl<'s, T> Slots<'s, T> {
    #[inline]
    pub(crate) fn new(room: &'s mut [MaybeUninit<T>]) -> Self {
        Self { room, filled: 0 }
    }

    /// Stores `entry` in the next uninitialized element of `room`. The caller must ensure that
    /// there is one.
    #[inline]
    pub(crate) fn push(&mut self, entry: T) {
        // When optimizing for size (`COMPACT`), check the index explicitly, so that no panic code
        // is linked. Otherwise rely on the bounds check of the indexing below, which the optimizer
        // can remove from the caller's loop.
        if !COMPACT || self.filled < self.room.len() {
            self.room[self.filled].write(entry);
            self.filled += 1;
        }
    }

    /// Returns the initialized entries. The caller becomes responsible for dropping them.
    #[inline]
    pub(crate) fn finish(mut self) -> &'s mut [T] {
        let room = mem::take(&mut self.room);
        let filled = mem::take(&mut self.filled);
        // SAFETY: the first `filled` elements are initialized. `self` is left empty, so it will not
        // drop them.
        unsafe { slice::from_raw_parts_mut(room.as_mut_ptr().cast(), filled) }
    }
}

impl<T> Drop for Slots<'_, T> {
    #[inline]
    fn drop(&mut self) {
        let entries =
            ptr::slice_from_raw_parts_mut(self.room.as_mut_ptr().cast::<T>(), self.filled);
        // SAFETY: the first `filled` elements are initialized, and nothing else owns them.
        unsafe { entries.drop_in_place() };
    }
}

impl<F: Format> Reader<'_, F> {
    #[inline]
    pub(crate) fn array<T, const N: usize>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<[T; N], Error> {
        self.charge_zero_sized::<[T; N]>(N)?;
        let mut room = [const { MaybeUninit::uninit() }; N];
        let mut slots = Slots::new(&mut room);
        for index in 0..N {
            match read(self) {
                Ok(entry) => slots.push(entry),
                Err(error) => return Err(error.in_entry(index)),
            }
        }
        // SAFETY: the loop has initialized all `N` entries. `finish` gives up ownership, so they
        // are moved out only once.
        Ok(unsafe { slots.finish().as_ptr().cast::<[T; N]>().read() })
    }
}
