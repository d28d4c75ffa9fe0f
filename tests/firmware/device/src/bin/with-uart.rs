//! Echoes each byte of the UART. Its size is the baseline that is subtracted from the lamp's.

#![no_std]
#![no_main]

use device::uart::Uart;
use embedded_io::{Read, Write};

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut byte = [0];
    loop {
        let Ok(_) = Uart.read(&mut byte);
        let Ok(()) = Uart.write_all(&byte);
    }
}
