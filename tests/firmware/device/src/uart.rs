//! An `embedded-io` driver for the board's first UART. Real firmware would get this from its HAL.

use core::convert::Infallible;
use core::ptr;

const DATA: usize = 0x4000_c000;
const FLAGS: usize = 0x4000_c018;
const NOTHING_RECEIVED: u32 = 1 << 4;
const NO_ROOM_TO_SEND: u32 = 1 << 5;

/// The first UART of the emulated board. Under QEMU it needs no clock, pin or baud rate setup.
pub struct Uart;

fn load(register: usize) -> u32 {
    // SAFETY: callers pass `DATA` or `FLAGS`, which are UART registers outside any Rust allocation.
    unsafe { ptr::without_provenance::<u32>(register).read_volatile() }
}

fn store(register: usize, value: u32) {
    // SAFETY: the caller passes `DATA`, which is a UART register outside any Rust allocation.
    unsafe { ptr::without_provenance_mut::<u32>(register).write_volatile(value) }
}

impl embedded_io::ErrorType for Uart {
    type Error = Infallible;
}

impl embedded_io::Read for Uart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Infallible> {
        let Some(slot) = buffer.first_mut() else { return Ok(0) };
        while load(FLAGS) & NOTHING_RECEIVED != 0 {}
        *slot = load(DATA) as u8;
        Ok(1)
    }
}

impl embedded_io::Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    /// Overrides the default `write_all`, which can panic. The tests show that the codec cannot
    /// panic by checking that the whole program has no panic code.
    fn write_all(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        for byte in bytes {
            while load(FLAGS) & NO_ROOM_TO_SEND != 0 {}
            store(DATA, u32::from(*byte));
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
