//! Filling arrays and lists where their entries will stay.

#![allow(unsafe_code, reason = "safe code would build each entry twice")]

use core::mem::{self, MaybeUninit};
use core::{ptr, slice};

use super::COMPACT;
use super::error::Error;
use super::format::Format;
use super::reader::Reader;

/// Room for entries. Those that it is given are dropped with it, unless it is finished.
pub(crate) struct Slots<'s, T> {
    room: &'s mut [MaybeUninit<T>],
    /// Invariant: this many at the front of `room` are set.
    filled: usize,
}

impl<'s, T> Slots<'s, T> {
    #[inline]
    pub(crate) fn new(room: &'s mut [MaybeUninit<T>]) -> Self {
        Self { room, filled: 0 }
    }

    /// Keeps `entry`, for which there must be room.
    #[inline]
    pub(crate) fn push(&mut self, entry: T) {
        // A compact build links no panic. In others, the panic lets the loop lose this check.
        if !COMPACT || self.filled < self.room.len() {
            self.room[self.filled].write(entry);
            self.filled += 1;
        }
    }

    /// The entries, which nothing will now drop.
    #[inline]
    pub(crate) fn finish(mut self) -> &'s mut [T] {
        let (room, filled) = (mem::take(&mut self.room), mem::take(&mut self.filled));
        // SAFETY: by the invariant. `self` has given the room up.
        unsafe { slice::from_raw_parts_mut(room.as_mut_ptr().cast(), filled) }
    }
}

impl<T> Drop for Slots<'_, T> {
    #[inline]
    fn drop(&mut self) {
        let entries =
            ptr::slice_from_raw_parts_mut(self.room.as_mut_ptr().cast::<T>(), self.filled);
        // SAFETY: by the invariant, and nothing else owns them.
        unsafe { entries.drop_in_place() };
    }
}

impl<F: Format> Reader<'_, F> {
    #[inline]
    pub(crate) fn array<T, const N: usize>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<[T; N], Error> {
        self.charge_sizeless::<[T; N]>(N)?;
        let mut room = [const { MaybeUninit::uninit() }; N];
        let mut slots = Slots::new(&mut room);
        for index in 0..N {
            match read(self) {
                Ok(entry) => slots.push(entry),
                Err(error) => return Err(error.in_entry(index)),
            }
        }
        // SAFETY: the loop has set all `N`, and they are moved out once.
        Ok(unsafe { slots.finish().as_ptr().cast::<[T; N]>().read() })
    }
}
