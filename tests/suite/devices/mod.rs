//! Tests the commands that talk to a device, on loopback sockets and pseudo-terminals. The monitor's
//! screens are tested in the generator's own tests, and postcard-rpc's real server is used in
//! `tests/languages`.

mod call;
mod command_line;
mod import;
mod mock;
#[cfg(target_os = "linux")]
mod monitor;
#[cfg(target_os = "linux")]
mod ports;
pub mod process;
#[cfg(target_os = "linux")]
mod pty;
mod scripted;
