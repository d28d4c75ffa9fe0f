//! The inspector's own input and output. Its codec is in `value`.

pub mod capture;
pub mod explain;
pub mod pasted;
pub mod vectors;

use std::{io, panic, thread};

/// Reading, printing and dropping a value all recurse. At the depth limit, with the most containers
/// in each level, a debug build takes under a quarter of this.
const STACK: usize = 64 << 20;

/// Runs `run` on a stack that no message within the limits can fill.
pub fn on_deep_stack<T: Send>(run: impl FnOnce() -> T + Send) -> io::Result<T> {
    on_stack_of(STACK, run)
}

pub fn on_stack_of<T: Send>(size: usize, run: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(size).spawn_scoped(scope, run)?;
        Ok(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}
