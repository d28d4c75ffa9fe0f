//! Recognizing a serial port that is given as a file, or as standard input or output.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::serial::{Serial, SerialOptions};
use super::{Port, link};
use crate::contract::Direction;

/// Shows that a path is a serial port. It keeps the port open until it is dropped, since closing
/// a port lowers DTR, which resets some boards.
pub struct Probe {
    _file: Option<File>,
}

#[cfg(unix)]
pub fn probe(path: &Path) -> Option<Probe> {
    use std::os::unix::fs::FileTypeExt;

    use rustix::fs::{Mode, OFlags};
    use rustix::io::Errno;

    match path.metadata() {
        Ok(file) if file.file_type().is_char_device() => {}
        // Opening it as a port gives the better error.
        Err(_) if path.starts_with("/dev") && !path.starts_with("/dev/shm") => {
            return Some(Probe { _file: None });
        }
        _ => return None,
    }
    let flags = OFlags::RDONLY | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    match rustix::fs::open(path, flags, Mode::empty()).map(File::from) {
        Ok(file) => is_a_port(&file).then_some(Probe { _file: Some(file) }),
        Err(error) => (error == Errno::BUSY).then_some(Probe { _file: None }),
    }
}

#[cfg(not(unix))]
pub fn probe(path: &Path) -> Option<Probe> {
    let name = path.to_str()?.to_ascii_uppercase();
    name.strip_prefix("COM")?.parse::<u16>().ok().map(|_| Probe { _file: None })
}

/// Whether `file` is a terminal device other than the one at which the user sits.
#[cfg(unix)]
fn is_a_port(file: &impl std::os::fd::AsFd) -> bool {
    use rustix::{fs, termios};

    let device_of = |file| fs::fstat(file).map(|it| it.st_rdev).ok();
    let stderr = io::stderr();
    let shows_errors = device_of(file.as_fd()) == device_of(std::os::fd::AsFd::as_fd(&stderr));
    // `tcgetsid` succeeds only on the controlling terminal, or on the master of a pseudo-terminal.
    termios::isatty(file) && termios::tcgetsid(file).is_err() && !shows_errors
}

/// Standard input as a port, if the shell has redirected it from a serial port.
pub fn of_stdin(options: SerialOptions, to: Direction) -> io::Result<Option<Port>> {
    let Some(serial) = redirected(&io::stdin(), options)? else { return Ok(None) };
    Port::start(Arc::new(serial), to).map(Some)
}

/// If the shell has redirected standard output to a serial port, sends it `bytes` and returns `true`.
pub fn send_to_stdout(bytes: &[u8]) -> io::Result<bool> {
    let Some(serial) = redirected(&io::stdout(), SerialOptions::default())? else {
        return Ok(false);
    };
    link::write_all(&serial, bytes, || Ok(())).map(|()| true)
}

/// Opens the port of `stream` again, since a write to `stream` itself could block past Ctrl-C. It
/// takes no lock, so that frames can be sent to a port that `capture` is reading.
#[cfg(unix)]
fn redirected(
    stream: &impl std::os::fd::AsFd,
    options: SerialOptions,
) -> io::Result<Option<Serial>> {
    if !is_a_port(stream) {
        return Ok(None);
    }
    crate::device::interrupt::catch_signals();
    let path = rustix::termios::ttyname(stream, Vec::new())?;
    let port = serial2::SerialPort::open(&*path.to_string_lossy(), serial2::KeepSettings)?;
    Serial::made_raw(port, options).map(Some)
}

/// Windows does not change the bytes of a serial port.
#[cfg(not(unix))]
fn redirected<T>(_: &T, _: SerialOptions) -> io::Result<Option<Serial>> {
    Ok(None)
}
