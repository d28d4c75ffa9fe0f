//! The state and constants that limit recursion, by number of levels and by bytes of stack.

use super::limits::Limits;

/// The bytes of stack that decoding may use on a native thread: Rust's default of 2 MiB, minus 256
/// KiB for the caller.
pub(crate) const THREAD_STACK: usize = 1792 << 10;

/// The bytes of stack that decoding may use on this target. A wasm module's stack is only 1 MiB.
pub(super) const STACK: usize = if cfg!(target_family = "wasm") { 768 << 10 } else { THREAD_STACK };

/// The bytes of stack that recursion may always use. Recursion normally gets [`STACK`] minus a
/// reserve for the contract's non-recursive types, and that reserve could otherwise leave nothing.
pub(crate) const MIN_RECURSION_STACK: usize = STACK / 8;

/// How deeply a reader is nested in values of recursive types.
#[derive(Debug)]
pub(crate) struct Depth {
    pub(super) levels: usize,
    pub(super) max_levels: usize,
    /// The stack address at which the outermost level of recursion was entered. Only
    /// `nested_with_stack_check` sets it, to measure how much stack is in use.
    pub(super) stack_start: usize,
}

impl Depth {
    #[inline]
    pub(crate) fn new(limits: &Limits) -> Self {
        Self { levels: 0, max_levels: limits.max_depth, stack_start: 0 }
    }

    #[inline]
    pub(crate) fn is_outside_recursion(&self) -> bool {
        self.levels == 0
    }
}

/// Calls `run` in its own stack frame, so that its locals do not enlarge the caller's frame.
#[inline(never)]
pub(crate) fn in_own_frame<T>(run: impl FnOnce() -> T) -> T {
    run()
}
