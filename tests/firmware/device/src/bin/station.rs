//! Test firmware that runs every codec function generated from `station`, a test contract that uses
//! every kind of type that a contract can describe.

#![no_std]
#![no_main]

#[path = "../probe.rs"]
mod probe;

#[cortex_m_rt::entry]
fn main() -> ! {
    device::serve(|request, buffer| probe::answer(request, buffer))
}
