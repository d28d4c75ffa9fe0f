//! Allocating lists and strings, quickly and with an error if the allocator refuses.

#![allow(unsafe_code, reason = "`try_reserve_exact` costs a call and its checks")]

use alloc::alloc::{Layout, alloc};
use alloc::string::String;
use alloc::vec::Vec;

use super::entries::EntryReader;
use super::error::Error;
use super::format::Format;
use super::reader::Reader;
use super::slots::Slots;
use super::{COMPACT, short};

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
        // SAFETY: the slots have set this many entries, and given them up.
        unsafe { list.set_len(length) };
        Ok(list)
    }

    /// An empty list with room for `count` entries, which count against the memory limit.
    #[inline]
    pub(super) fn list_for<T>(&mut self, count: usize) -> Result<Vec<T>, Error> {
        if size_of::<T>() == 0 || count == 0 {
            return Ok(Vec::new());
        }
        let layout = self.layout_for::<T>(count)?;
        // SAFETY: the size is not zero.
        let start = unsafe { alloc(layout) };
        if start.is_null() {
            return Err(self.out_of_memory());
        }
        // SAFETY: the global allocator gave this for `count` entries, and none is claimed as set.
        Ok(unsafe { Vec::from_raw_parts(start.cast(), 0, count) })
    }

    /// The layout of `count` values, which count against the memory limit.
    #[inline]
    pub(crate) fn layout_for<T>(&mut self, count: usize) -> Result<Layout, Error> {
        self.charge(count, size_of::<T>())?;
        // SAFETY: the size is a multiple of the alignment, and no charge exceeds `isize::MAX`.
        Ok(unsafe { Layout::from_size_align_unchecked(count * size_of::<T>(), align_of::<T>()) })
    }

    #[inline]
    pub(crate) fn copy_of_bytes(&mut self, bytes: &[u8]) -> Result<Vec<u8>, Error> {
        let mut copy = self.list_for(bytes.len())?;
        // SAFETY: `copy` is new and has room for `bytes`, which are written before they count.
        unsafe {
            if COMPACT {
                bytes.as_ptr().copy_to_nonoverlapping(copy.as_mut_ptr(), bytes.len());
            } else {
                short::copy(bytes, copy.as_mut_ptr());
            }
            copy.set_len(bytes.len());
        }
        Ok(copy)
    }

    #[inline]
    pub(crate) fn copy_of_str(&mut self, text: &str) -> Result<String, Error> {
        let bytes = self.copy_of_bytes(text.as_bytes())?;
        // SAFETY: they are those of a `str`.
        Ok(unsafe { String::from_utf8_unchecked(bytes) })
    }
}
