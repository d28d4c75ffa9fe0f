//! The memory that views keep their lists, maps and recursive values in.

#![allow(unsafe_code, reason = "bumpalo hands out room that is not filled only as a pointer")]

use core::alloc::Layout;
use core::cell::Cell;
use core::mem::MaybeUninit;
use core::ptr::NonNull;

use bumpalo::Bump;

use super::wire::{Error, Format, Reader};

/// The most that bumpalo adds to a block as it rounds its size up.
const ROUNDING: usize = 4096 + 64;

/// Memory for the lists, maps and recursive values of views.
///
/// Keep one, and [`reset`](Self::reset) it between messages: it soon stops allocating.
#[derive(Debug, Default)]
pub struct Arena {
    bump: Bump,
    /// Most small messages allocate nothing, and then there is nothing to reset.
    is_used: Cell<bool>,
}

impl Arena {
    /// An empty arena, which has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every view in the arena, and keeps the newest block of memory for the next ones.
    #[inline]
    pub fn reset(&mut self) {
        if self.is_used.take() {
            self.bump.reset();
        }
    }

    /// How much memory the arena holds.
    pub fn allocated_bytes(&self) -> usize {
        self.bump.allocated_bytes()
    }

    /// Allocates `layout`, in a new block if need be. That has at most `spare` bytes left over.
    ///
    /// The room left in an older block is less than the request that ended it. So with `spare` as
    /// what the message may still take, all blocks together stay within twice the memory limit.
    #[cold]
    #[inline(never)]
    fn grow(&self, layout: Layout, spare: usize) -> Option<NonNull<u8>> {
        let most = layout.size().saturating_add(spare);
        self.allocate_growing_by(most, layout).or_else(|| {
            // Bumpalo tries only twice its last block's size and halves of that, which may all be
            // too large or too small. After a small block it takes the size that is asked for.
            let rest = Layout::array::<u8>(self.bump.chunk_capacity()).ok()?;
            self.bump.try_alloc_layout(rest).ok()?;
            self.allocate_growing_by(0, Layout::new::<u8>())?;
            self.allocate_growing_by(most, layout)
        })
    }

    fn allocate_growing_by(&self, most: usize, layout: Layout) -> Option<NonNull<u8>> {
        let limit = most.saturating_add(ROUNDING + self.bump.allocated_bytes());
        self.bump.set_allocation_limit(Some(limit));
        self.bump.try_alloc_layout(layout).ok()
    }
}

impl<'a, F: Format> Reader<'a, F> {
    /// Room in `arena` for `count` values, which count against the memory limit.
    #[inline]
    #[allow(clippy::mut_from_ref, reason = "each call allocates anew")]
    pub(crate) fn room_for<T>(
        &mut self,
        count: usize,
        arena: &'a Arena,
    ) -> Result<&'a mut [MaybeUninit<T>], Error> {
        let layout = self.layout_for::<T>(count)?;
        arena.is_used.set(true);
        let start = if size_of::<T>() == 0 {
            Some(NonNull::<T>::dangling().cast())
        } else if layout.size() + layout.align() <= arena.bump.chunk_capacity() {
            arena.bump.try_alloc_layout(layout).ok()
        } else {
            arena.grow(layout, self.memory_left)
        };
        let start = start.ok_or_else(|| self.out_of_memory())?;
        // SAFETY: the arena gave this room for `count` values to nobody else, and keeps it until
        // it is reset or dropped, which the borrow rules out.
        Ok(unsafe { NonNull::slice_from_raw_parts(start.cast(), count).as_mut() })
    }
}
