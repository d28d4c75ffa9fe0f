//! Turning Ctrl-C and other signals into a request to stop, so that a command can restore the port
//! and the terminal before it exits.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::TERM_SIGNALS;

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// How long a command has to stop. One whose output is not being read would never do so.
const TIME_TO_STOP: Duration = Duration::from_secs(5);

/// From now on, a signal that would end the process makes [`is_requested`] true instead.
pub fn catch_signals() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in TERM_SIGNALS.iter().copied().chain(hang_up()) {
            // This fails only for a signal that cannot be caught.
            _ = signal_hook::flag::register(signal, Arc::clone(&IS_REQUESTED));
        }
        thread::spawn(|| {
            while !is_requested() {
                thread::sleep(Duration::from_millis(200));
            }
            thread::sleep(TIME_TO_STOP);
            process::exit(2);
        });
    });
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}

/// `SIGHUP`, if it is known not to be ignored. A recording under `nohup` must go on after a logout.
fn hang_up() -> Option<c_int> {
    const SIGHUP: c_int = 1;
    // Only Linux shows which signals are ignored without a call that is `unsafe`.
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u64::from_str_radix(ignored.trim(), 16).ok()?;
    (ignored & 1 << (SIGHUP - 1) == 0).then_some(SIGHUP)
}
