//! A serial port, or any other terminal device, which is raw for as long as it is open.

use std::io::{self, ErrorKind};
use std::path::Path;

use serial2::{FlowControl, KeepSettings, SerialPort, Settings};

use super::error::OpenError;
use super::link::{Link, POLL, is_a_pause, read_stream, unplugged};
use crate::device::interrupt;

#[derive(Clone, Copy, Default)]
pub struct SerialOptions {
    /// The speed to set. Without one, the port keeps its speed.
    pub baud: Option<u32>,
    /// Whether to drop what the port received before it was opened, such as an old reply.
    pub drops_backlog: bool,
}

pub struct Serial {
    port: SerialPort,
    /// The settings to restore.
    original: Settings,
}

impl Serial {
    /// `serial2` opens with `O_NOCTTY`, so the port never becomes the controlling terminal.
    pub fn open(path: &Path, options: SerialOptions) -> Result<Self, OpenError> {
        let port = SerialPort::open(path, KeepSettings).map_err(|error| match error.kind() {
            ErrorKind::NotFound => OpenError::Missing,
            ErrorKind::ResourceBusy => OpenError::Busy,
            // Windows denies access to a port that another program has.
            ErrorKind::PermissionDenied if cfg!(windows) => OpenError::Busy,
            ErrorKind::PermissionDenied => OpenError::Denied,
            _ if is_not_a_terminal(&error) => OpenError::NotSerial,
            _ => error.into(),
        })?;
        // Ctrl-C would stop working.
        #[cfg(unix)]
        if rustix::termios::tcgetsid(&port).is_ok() {
            return Err(OpenError::OwnTerminal);
        }
        // Two readers would each get some of the bytes. pyserial can take the same lock.
        #[cfg(unix)]
        if rustix::fs::flock(&port, rustix::fs::FlockOperation::NonBlockingLockExclusive)
            == Err(rustix::io::Errno::WOULDBLOCK)
        {
            return Err(OpenError::Busy);
        }
        Ok(Self::made_raw(port, options)?)
    }

    pub fn made_raw(mut port: SerialPort, options: SerialOptions) -> io::Result<Self> {
        port.set_read_timeout(POLL)?;
        port.set_write_timeout(POLL)?;
        let serial = Self { original: port.get_configuration()?, port };
        let mut settings = raw(&serial.original)?;
        if let Some(baud) = options.baud {
            settings.set_baud_rate(baud)?;
        }
        if options.drops_backlog || changes_input(&serial.original, &settings) {
            serial.port.discard_input_buffer()?;
        }
        serial.port.set_configuration(&settings)?;
        Ok(serial)
    }
}

/// Returns `original` with no processing of bytes, and with the same speed, parity, stop bits and
/// hardware flow control.
pub fn raw(original: &Settings) -> io::Result<Settings> {
    let mut settings = original.clone();
    settings.set_raw();
    settings.set_parity(original.get_parity()?);
    settings.set_stop_bits(original.get_stop_bits()?);
    if has_hardware_flow_control(original) {
        settings.set_flow_control(FlowControl::RtsCts);
    }
    Ok(settings)
}

fn has_hardware_flow_control(settings: &Settings) -> bool {
    // `get_flow_control` fails if a flag of software flow control is set too, as one is by default.
    #[cfg(unix)]
    let settings = {
        let mut settings = settings.clone();
        settings.as_termios_mut().c_iflag = 0;
        settings
    };
    matches!(settings.get_flow_control(), Ok(FlowControl::RtsCts))
}

/// Whether the driver may have changed the bytes that it received under the `original` settings.
#[cfg(unix)]
fn changes_input(original: &Settings, raw: &Settings) -> bool {
    let [original, raw] = [original, raw].map(Settings::as_termios);
    original.c_iflag & !raw.c_iflag != 0 || original.c_lflag & !raw.c_lflag != 0
}

#[cfg(not(unix))]
fn changes_input(_: &Settings, _: &Settings) -> bool {
    false
}

fn is_not_a_terminal(error: &io::Error) -> bool {
    #[cfg(unix)]
    if rustix::io::Errno::from_io_error(error) == Some(rustix::io::Errno::NOTTY) {
        return true;
    }
    error.kind() == ErrorKind::IsADirectory
}

impl Drop for Serial {
    fn drop(&mut self) {
        // Restoring waits until all is sent, which flow control could hold up for ever.
        let is_held_up =
            || has_hardware_flow_control(&self.original) && !self.port.read_cts().unwrap_or(true);
        if interrupt::is_requested() || is_held_up() {
            _ = self.port.discard_output_buffer();
        }
        // This fails if the device is gone, and then there is nothing to restore.
        _ = self.port.set_configuration(&self.original);
    }
}

impl Link for Serial {
    fn read(&self) -> io::Result<Option<Vec<u8>>> {
        Link::read(&self.port)
    }

    fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        Link::write(&self.port, bytes)
    }
}

/// A terminal has no orderly end. Once it is gone, a driver gives either no bytes or an error.
impl Link for SerialPort {
    fn read(&self) -> io::Result<Option<Vec<u8>>> {
        read_stream(|buffer| self.read(buffer)).map_err(gone)?.ok_or_else(unplugged).map(Some)
    }

    fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        self.write(bytes).map_err(gone)
    }
}

fn gone(error: io::Error) -> io::Error {
    if is_a_pause(&error) { error } else { unplugged() }
}
