//! Decodes each message with postcard and serde, and encodes it again.

#![no_std]
#![no_main]

use motor::types::Packet;

#[cortex_m_rt::entry]
fn main() -> ! {
    device::serve(|request, buffer| round_trip(request, buffer).unwrap_or_default())
}

#[inline(never)]
fn round_trip<'a>(request: &[u8], buffer: &'a mut [u8]) -> Option<&'a [u8]> {
    let packet: Packet = postcard::from_bytes(request).ok()?;
    Some(postcard::to_slice(core::hint::black_box(&packet), buffer).ok()?)
}
