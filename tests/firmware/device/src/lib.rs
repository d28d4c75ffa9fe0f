//! Exchanges messages between test firmware and the desktop over semihosting. Each message is
//! prefixed with its length as a little-endian `u16`.
//!
//! This code must not be able to panic, because the tests check that a codec cannot panic by
//! looking for the panic handler in the linked program. It therefore avoids the `stdin`,
//! `read_exact` and `write_all` of the `semihosting` crate.

#![no_std]

pub mod uart;

use semihosting::fd::{AsFd, BorrowedFd, OwnedFd};
use semihosting::process::exit;
use semihosting::sys::arm_compat::{OpenMode, sys_open, sys_write0};
use semihosting::sys::{read, write};

/// The maximum length in bytes of a request or a reply.
pub const CAPACITY: usize = 256;

/// Replies to each request with the result of `answer`, and exits when the input ends. `answer`
/// gets the request, and a buffer that it may use for the reply.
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

/// Borrows `file` without pulling panic code into the program. `as_fd` asserts that the descriptor
/// is not -1, and checking that first lets the compiler remove the assertion.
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

/// Reports a panic and exits. The linker keeps the message only in a program that can panic, so the
/// tests search the image for it.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    sys_write0(c"the firmware panicked");
    exit(101)
}
