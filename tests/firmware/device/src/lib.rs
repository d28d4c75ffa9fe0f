//! The checks' link to the desktop, over semihosting. Each message has its length in front, as a `u16le`.
//!
//! It has no path that panics, which would hide whether a codec has. So it does without the
//! `stdin`, `read_exact` and `write_all` of the `semihosting` crate.

#![no_std]

pub mod uart;

use semihosting::fd::{AsFd, BorrowedFd, OwnedFd};
use semihosting::process::exit;
use semihosting::sys::arm_compat::{OpenMode, sys_open, sys_write0};
use semihosting::sys::{read, write};

/// The longest message in either direction.
pub const CAPACITY: usize = 256;

/// Answers each request until the input ends. `answer` may write its reply into the buffer.
pub fn serve(mut answer: impl for<'a> FnMut(&'a [u8], &'a mut [u8]) -> &'a [u8]) -> ! {
    let input = console(OpenMode::RDONLY);
    let output = console(OpenMode::WRONLY_TRUNC);
    let input = borrow(&input);
    let output = borrow(&output);
    let mut request = [0; CAPACITY];
    let mut reply = [0; CAPACITY];
    let mut length = [0; 2];
    while receive(input, &mut length) {
        let Some(request) = request.get_mut(..u16::from_le_bytes(length).into()) else { exit(1) };
        if !receive(input, request) {
            exit(1);
        }
        let reply = answer(request, &mut reply);
        send(output, &(reply.len() as u16).to_le_bytes());
        send(output, reply);
    }
    exit(0)
}

fn console(mode: OpenMode) -> OwnedFd {
    sys_open(c":tt", mode).unwrap_or_else(|_| exit(1))
}

/// `as_fd` asserts this very condition.
fn borrow(file: &OwnedFd) -> BorrowedFd<'_> {
    if file.as_raw_fd() == -1 { exit(1) } else { file.as_fd() }
}

fn receive(input: BorrowedFd<'_>, buffer: &mut [u8]) -> bool {
    buffer.iter_mut().all(|byte| matches!(read(input, core::slice::from_mut(byte)), Ok(1)))
}

fn send(output: BorrowedFd<'_>, bytes: &[u8]) {
    if !bytes.iter().all(|byte| matches!(write(output, core::slice::from_ref(byte)), Ok(1))) {
        exit(1);
    }
}

/// The linker keeps this text only in a program that can panic.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    sys_write0(c"the firmware panicked");
    exit(101)
}
