//! Runs every function of a contract that has every shape.

#![no_std]
#![no_main]

#[path = "../probe.rs"]
mod probe;

#[cortex_m_rt::entry]
fn main() -> ! {
    device::serve(|request, buffer| probe::answer(request, buffer))
}
