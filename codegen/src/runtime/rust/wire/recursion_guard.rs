//! The guard that enforces the depth limit while a recursive value is read.

use core::ops::{Deref, DerefMut};

use super::depth::{MIN_RECURSION_STACK, STACK};
use super::error::Error;
use super::format::Format;
use super::limits::Limits;
use super::read_error;
use super::reader::Reader;

impl<'a, F: Format> Reader<'a, F> {
    /// Whether the depth limit allows `levels` more levels of nesting.
    #[inline]
    pub fn can_nest(&self, levels: usize) -> bool {
        levels <= self.depth.max_levels - self.depth.levels
    }

    /// Enters one level of recursion, or fails at the depth limit. Dropping the guard leaves the
    /// level.
    #[inline]
    pub fn nested(&mut self) -> Result<Nested<'_, 'a, F>, Error> {
        if self.depth.levels == self.depth.max_levels {
            return Err(read_error::too_deep(self.rest()));
        }
        self.depth.levels += 1;
        Ok(Nested(self))
    }

    /// Like [`nested`](Self::nested), but also fails if the stack is nearly full. Used for
    /// contracts whose recursive types are so large that the stack could overflow before the depth
    /// limit is reached.
    ///
    /// `reserve` is the bytes of stack that must stay free for the work between one such check and
    /// the next. `comparing` is the bytes of stack, for each level of nesting, that a debug build
    /// needs to compare two recursive map keys.
    #[inline]
    pub fn nested_with_stack_check(
        &mut self,
        reserve: usize,
        comparing: usize,
    ) -> Result<Nested<'_, 'a, F>, Error> {
        let position = stack_position();
        if self.depth.is_outside_recursion() {
            self.depth.stack_start = position;
        }
        let allowed = STACK.saturating_sub(reserve).max(MIN_RECURSION_STACK);
        // Skip the stack check if `max_depth` is above the default, because a caller who raises it
        // is responsible for providing enough stack.
        let is_raised = self.depth.max_levels > Limits::DEFAULT.max_depth;
        let comparing =
            if cfg!(debug_assertions) { self.depth.levels.saturating_mul(comparing) } else { 0 };
        let needed = self.depth.stack_start.saturating_sub(position).saturating_add(comparing);
        if needed > allowed && !is_raised {
            return Err(read_error::too_deep(self.rest()));
        }
        self.nested()
    }
}

/// Returns an address just past the caller's stack frame. Stacks grow downwards on all of Rust's
/// targets.
#[inline(never)]
fn stack_position() -> usize {
    let marker = 0u8;
    core::hint::black_box(&raw const marker).addr()
}

/// A guard that dereferences to the reader, and leaves one level of recursion when it is dropped.
#[derive(Debug)]
pub struct Nested<'r, 'a, F>(&'r mut Reader<'a, F>);

impl<'a, F> Deref for Nested<'_, 'a, F> {
    type Target = Reader<'a, F>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl<F> DerefMut for Nested<'_, '_, F> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.0
    }
}

impl<F> Drop for Nested<'_, '_, F> {
    #[inline]
    fn drop(&mut self) {
        self.0.depth.levels -= 1;
    }
}
