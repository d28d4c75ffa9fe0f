//! The text that the inspector (`decode`, `encode`, `capture` and `vectors`) reads and prints. The
//! codec that it runs is in `value`.

pub mod capture;
pub mod explain;
pub mod pasted;
pub mod vectors;

use std::{io, panic, thread};

/// The stack size for the inspector, since reading, printing and dropping a value all recurse. At
/// the depth limit, with the most containers at each level, a debug build uses under a quarter of
/// it.
const STACK: usize = 64 << 20;

/// Runs `run` on a thread whose stack is large enough for any message within the decoder's depth
/// limit.
pub fn on_deep_stack<T: Send>(run: impl FnOnce() -> T + Send) -> io::Result<T> {
    on_stack_of(STACK, run)
}

pub fn on_stack_of<T: Send>(size: usize, run: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(size).spawn_scoped(scope, run)?;
        Ok(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}
