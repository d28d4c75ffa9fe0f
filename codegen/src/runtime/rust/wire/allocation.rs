//! Fast allocation of decoded lists and strings. A failed allocation is an error, not an abort.

#![allow(unsafe_code, reason = "`try_reserve_exact` costs a call and its checks")]

use alloc::alloc::{Layout, alloc};
use alloc::string::String;
use alloc::vec::Vec;

use super::entries::EntryReader;
use super::error::Error;
use super::format::Format;
use super::in_place::Slots;
use super::reader::Reader;
use super::{COMPACT, short_bytes};

impl<'a, F: Format> Reader<'a, F> {
    #[inline]
    pub(crate) fn list<T>(
        &mut self,
        count: usize,
        entry_reader: impl EntryReader<'a, T>,
    ) -> Result<Vec<T>, Error> {
        let mut list = self.list_for(count)?;
        let mut slots = Slots::new(list.spare_capacity_mut());
        self.entries(count, entry_reader, |entry| slots.push(entry))?;
        let length = slots.finish().len();
        // SAFETY: `slots` has initialized the first `length` entries of `list`. After `finish`, it
        // will not drop them, so `list` is their only owner.
        unsafe { list.set_len(length) };
        Ok(list)
    }

    /// Allocates an empty list with capacity for `count` entries, and counts them against the
    /// memory limit.
    #[inline]
    pub(super) fn list_for<T>(&mut self, count: usize) -> Result<Vec<T>, Error> {
        if size_of::<T>() == 0 || count == 0 {
            return Ok(Vec::new());
        }
        let layout = self.layout_for::<T>(count)?;
        // SAFETY: the layout's size is not zero, because neither `count` nor the size of `T` is
        // zero.
        let start = unsafe { alloc(layout) };
        if start.is_null() {
            return Err(self.out_of_memory());
        }
        // SAFETY: `start` comes from the global allocator, with the layout of `count` entries. The
        // length is zero, so no entry needs to be initialized.
        Ok(unsafe { Vec::from_raw_parts(start.cast(), 0, count) })
    }

    /// Returns the layout of `count` values, and counts them against the memory limit.
    #[inline]
    pub(crate) fn layout_for<T>(&mut self, count: usize) -> Result<Layout, Error> {
        self.charge(count, size_of::<T>())?;
        // SAFETY: the size is a multiple of the alignment. It is at most `isize::MAX`, because
        // `charge` succeeded and the memory limit is capped at that.
        Ok(unsafe { Layout::from_size_align_unchecked(count * size_of::<T>(), align_of::<T>()) })
    }

    #[inline]
    pub(crate) fn copy_of_bytes(&mut self, bytes: &[u8]) -> Result<Vec<u8>, Error> {
        let mut copy = self.list_for(bytes.len())?;
        // SAFETY: `copy` is a new allocation with capacity for `bytes`, so the two do not overlap.
        // The bytes are written before the length is set.
        unsafe {
            if COMPACT {
                bytes.as_ptr().copy_to_nonoverlapping(copy.as_mut_ptr(), bytes.len());
            } else {
                short_bytes::copy(bytes, copy.as_mut_ptr());
            }
            copy.set_len(bytes.len());
        }
        Ok(copy)
    }

    #[inline]
    pub(crate) fn copy_of_str(&mut self, text: &str) -> Result<String, Error> {
        let bytes = self.copy_of_bytes(text.as_bytes())?;
        // SAFETY: the bytes were copied from a `str`.
        Ok(unsafe { String::from_utf8_unchecked(bytes) })
    }
}
