//! The arena that backs views. A view is a decoded value that borrows its strings from the message,
//! and its lists, maps and recursive values from the arena.

#![allow(unsafe_code, reason = "bumpalo hands out room that is not filled only as a pointer")]

use core::alloc::Layout;
use core::cell::Cell;
use core::mem::MaybeUninit;
use core::ptr::NonNull;

use bumpalo::Bump;

use super::wire::{Error, Format, Reader};

/// The maximum number of bytes that the `bumpalo` allocator adds to a new block of memory when it
/// rounds the block's size up.
const ROUNDING: usize = 4096 + 64;

/// A bump allocator for views (decoded values that borrow instead of owning). It stores their
/// lists, maps and recursive values.
///
/// Reuse one arena, and [`reset`](Self::reset) it between messages. Once it has grown large enough,
/// it stops allocating.
#[derive(Debug, Default)]
pub struct Arena {
    bump: Bump,
    /// Whether anything was allocated since the last reset. Most small messages allocate nothing,
    /// so `reset` can skip its work.
    is_used: Cell<bool>,
}

impl Arena {
    /// Creates an empty arena, without allocating.
    pub fn new() -> Self {
        Self::default()
    }

    /// Frees everything in the arena, and keeps its newest block of memory for reuse.
    #[inline]
    pub fn reset(&mut self) {
        if self.is_used.take() {
            self.bump.reset();
        }
    }

    /// Returns the bytes of memory that the arena holds, whether or not they are in use.
    pub fn allocated_bytes(&self) -> usize {
        self.bump.allocated_bytes()
    }

    /// Allocates `layout`, adding a block of memory to the arena if necessary. A new block has at
    /// most `spare` bytes left over, apart from rounding.
    ///
    /// The caller passes the unused part of the message's memory limit as `spare`. The space left
    /// over in each older block is less than the allocation that did not fit in it, so the arena's
    /// total size stays within twice the memory limit.
    #[cold]
    #[inline(never)]
    fn grow(&self, layout: Layout, spare: usize) -> Option<NonNull<u8>> {
        let max_growth = layout.size().saturating_add(spare);
        self.allocate_growing_by(max_growth, layout).or_else(|| {
            // The allocation can fail even though it is within the limit. For a new block,
            // `bumpalo` tries only twice the last block's size and successive halves of that,
            // unless the last block is small, in which case it tries the requested size. So fill
            // the current block, add a small block, and allocate again.
            let rest = Layout::array::<u8>(self.bump.chunk_capacity()).ok()?;
            self.bump.try_alloc_layout(rest).ok()?;
            self.allocate_growing_by(0, Layout::new::<u8>())?;
            self.allocate_growing_by(max_growth, layout)
        })
    }

    fn allocate_growing_by(&self, max_growth: usize, layout: Layout) -> Option<NonNull<u8>> {
        let limit = max_growth.saturating_add(ROUNDING + self.bump.allocated_bytes());
        self.bump.set_allocation_limit(Some(limit));
        self.bump.try_alloc_layout(layout).ok()
    }
}

impl<'a, F: Format> Reader<'a, F> {
    /// Allocates uninitialized space in `arena` for `count` values, and counts them against the
    /// memory limit.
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
        // SAFETY: `start` is aligned, and is valid for `count` values that nothing else refers to.
        // The arena keeps the memory until it is reset or dropped, which the borrow for `'a`
        // prevents.
        Ok(unsafe { NonNull::slice_from_raw_parts(start.cast(), count).as_mut() })
    }
}
