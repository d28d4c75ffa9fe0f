//! Input and output for the commands that inspect messages: `decode`, `encode`, `capture` and
//! `vectors`. The encoding and decoding itself is in the `value` module.

pub mod capture;
pub mod chunk;
pub mod control_codes;
pub mod csv_table;
pub mod explain;
pub mod pasted;
pub mod readers;
pub mod recording;
pub mod splitter;
pub mod tally;
pub mod vectors;

use std::{io, panic, thread};

/// The stack size of the thread that decodes and encodes messages, since reading, printing and
/// dropping a value all recurse. The most deeply nested message that the limits allow uses under a
/// quarter of it in a debug build.
const STACK: usize = 64 << 20;

/// Runs `run` on a thread whose stack is large enough for any message within the decoder's depth
/// limit.
pub fn on_deep_stack<T: Send>(run: impl FnOnce() -> T + Send) -> io::Result<T> {
    on_stack_of(STACK, run)
}

/// A builder of threads that have the stack of [`on_deep_stack`].
pub fn with_deep_stack() -> thread::Builder {
    thread::Builder::new().stack_size(STACK)
}

pub fn on_stack_of<T: Send>(size: usize, run: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(size).spawn_scoped(scope, run)?;
        Ok(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}
