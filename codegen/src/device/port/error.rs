//! Why a port cannot be opened.

use std::io;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("there is no such port")]
    Missing,
    #[error("the port is busy: another program has it open")]
    Busy,
    #[error("this is the terminal that you are typing in")]
    OwnTerminal,
    #[error("this is not a serial port")]
    NotSerial,
    #[error(
        "permission denied; on Linux, a serial port needs a group such as `dialout`, and USB a udev rule"
    )]
    Denied,
    #[error("{0} devices have these ids; unplug the others")]
    SeveralUsbDevices(usize),
    #[error("the device has no vendor-class interface with a bulk endpoint in each direction")]
    NoUsbInterface,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl OpenError {
    /// Whether the user may have meant another port.
    pub fn calls_for_a_list(&self) -> bool {
        matches!(
            self,
            Self::Missing | Self::Busy | Self::OwnTerminal | Self::NotSerial | Self::NoUsbInterface
        )
    }
}
