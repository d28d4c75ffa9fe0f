//! How deep a reader is in recursive values: in levels, and where levels are large, in bytes.

use super::limits::Limits;

/// The stack that reading may take: the 2 MiB of a Rust thread, less its caller's share.
pub(crate) const THREAD_STACK: usize = 1792 << 10;

/// A wasm module has 1 MiB.
pub(super) const STACK: usize = if cfg!(target_family = "wasm") { 768 << 10 } else { THREAD_STACK };

/// What recursion gets even if a contract's other types could take all of [`STACK`].
pub(crate) const LEAST_FOR_RECURSION: usize = STACK / 8;

#[derive(Debug)]
pub(crate) struct Depth {
    pub(super) levels: usize,
    pub(super) most_levels: usize,
    /// Where the stack stood at the outermost level, if it is measured.
    pub(super) stack_start: usize,
}

impl Depth {
    #[inline]
    pub(crate) fn new(limits: &Limits) -> Self {
        Self { levels: 0, most_levels: limits.max_depth, stack_start: 0 }
    }

    #[inline]
    pub(crate) fn is_outside_recursion(&self) -> bool {
        self.levels == 0
    }
}

/// Runs `run` in a frame of its own, so that what it holds does not enlarge its caller's.
#[inline(never)]
pub(crate) fn apart<T>(run: impl FnOnce() -> T) -> T {
    run()
}
