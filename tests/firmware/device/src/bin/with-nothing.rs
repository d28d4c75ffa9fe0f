//! Echoes each message without a codec. Its size is the baseline that is subtracted from the other
//! measured programs.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    device::serve(|request, buffer| round_trip(request, buffer).unwrap_or_default())
}

#[inline(never)]
fn round_trip<'a>(request: &'a [u8], buffer: &'a mut [u8]) -> Option<&'a [u8]> {
    core::hint::black_box(buffer);
    Some(request)
}
