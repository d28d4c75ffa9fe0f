//! Calling the user's code, which may panic or never return.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

/// A `heapless` value lies on the stack, many times over in a debug build.
const STACK: usize = 512 << 20;
const PATIENCE: Duration = Duration::from_secs(20);

/// How many calls have started, and the type of the last.
static PROGRESS: Mutex<(u64, &str)> = Mutex::new((0, ""));

/// Gives a panic's message as the error.
pub fn call<T>(type_name: &'static str, code: impl FnOnce() -> T) -> Result<T, String> {
    {
        let mut progress = PROGRESS.lock().unwrap_or_else(PoisonError::into_inner);
        *progress = (progress.0 + 1, type_name);
    }
    panic::catch_unwind(AssertUnwindSafe(code)).map_err(|panic| {
        let fixed = panic.downcast_ref::<&str>().copied();
        let message = fixed.or(panic.downcast_ref::<String>().map(String::as_str));
        format!("it panics: {}", message.unwrap_or("with no message"))
    })
}

/// Does `work` on a large stack, and gives up if one of its calls does not return.
pub fn watch<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, String> {
    let (done, result) = mpsc::channel();
    let worker = thread::Builder::new().stack_size(STACK).spawn(move || done.send(work()).is_ok());
    worker.map_err(|error| error.to_string())?;
    let mut calls = 0;
    loop {
        let waited = result.recv_timeout(PATIENCE);
        let (count, name) = *PROGRESS.lock().unwrap_or_else(PoisonError::into_inner);
        match waited {
            Ok(result) => return Ok(result),
            Err(mpsc::RecvTimeoutError::Timeout) if count > calls => calls = count,
            Err(mpsc::RecvTimeoutError::Timeout) => {
                return Err(format!("the serde code of `{name}` does not return"));
            }
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                return Err(format!("a panic after the serde code of `{name}`"));
            }
        }
    }
}
