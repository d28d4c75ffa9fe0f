//! Firmware that can panic, to show that the check for linked panic code works.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    device::serve(|request, buffer| round_trip(request, buffer).unwrap_or_default())
}

#[inline(never)]
fn round_trip<'a>(request: &'a [u8], _: &'a mut [u8]) -> Option<&'a [u8]> {
    Some(&request[1..])
}
