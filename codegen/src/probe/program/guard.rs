//! Calls the user's code, which may panic or never return.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

/// The stack size for the user's code. `heapless` collections live on the stack, and a debug build
/// copies them many times.
const STACK: usize = 512 << 20;
/// How long to wait for a call into the user's code to return.
const TIMEOUT: Duration = Duration::from_secs(20);

/// How many calls into the user's code have started, and the name of the type in the latest call.
static PROGRESS: Mutex<(u64, &str)> = Mutex::new((0, ""));

/// Runs `code`, which belongs to the type `type_name`. If it panics, returns the panic's message as
/// the error.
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

/// Runs `work` on a thread with a large stack. Gives up if one [`call`] in it takes too long.
pub fn watch<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, String> {
    let (done, result) = mpsc::channel();
    let worker = thread::Builder::new().stack_size(STACK).spawn(move || done.send(work()).is_ok());
    worker.map_err(|error| error.to_string())?;
    let mut calls = 0;
    loop {
        let waited = result.recv_timeout(TIMEOUT);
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

/// Stands in for the body of a function that does not compile for this machine. It ends the probe,
/// since a panic would count as the refusal of a value.
pub fn left_out(reason: &str) -> ! {
    eprintln!("it calls a function that does not build for this machine: {reason}");
    std::process::exit(1)
}
