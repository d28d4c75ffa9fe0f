//! The memory that views keep their lists, maps and recursive values in.

use bumpalo::Bump;

/// Memory for the lists, maps and recursive values of views.
///
/// Keep one, and [`reset`](Self::reset) it between messages: it soon stops allocating.
#[derive(Debug, Default)]
pub struct Arena(pub(crate) Bump);

impl Arena {
    /// An empty arena, which has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every view in the arena, and keeps the largest block of memory for the next ones.
    #[inline]
    pub fn reset(&mut self) {
        self.0.reset();
    }

    /// How much memory the arena holds.
    pub fn allocated_bytes(&self) -> usize {
        self.0.allocated_bytes()
    }
}
