//! Opening the bytes that a command reads: a file, standard input, or a port. A file or standard
//! input that turns out to be a serial port is opened as a port.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::outcome::{Outcome, at, cannot_run, finding, note};
#[cfg(feature = "device")]
use super::port::NamedPort;
use super::port_options::PortOptions;
use crate::contract::{Channel, Direction};
#[cfg(feature = "device")]
use crate::device::port::{Address, Port, terminal};
use crate::inspect::chunk::ReadError;

pub const STDIN: &str = "<stdin>";

pub struct Stream {
    /// What messages call the stream.
    pub name: String,
    pub bytes: Bytes,
}

pub enum Bytes {
    File(Box<dyn Read + Send>),
    #[cfg(feature = "device")]
    Port(Port),
}

/// What a command reads.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// With no file, or `-`, it is standard input.
    pub file: Option<&'a Path>,
    pub port: &'a PortOptions,
    /// The direction of what a port receives.
    pub to: Direction,
    /// The channel whose framing must divide a port's bytes into frames, if any must.
    pub framed_by: Option<&'a Channel>,
}

impl Stream {
    pub fn open(wanted: Wanted<'_>) -> Outcome<Self> {
        let wanted = Wanted { file: wanted.file.filter(|path| *path != Path::new("-")), ..wanted };
        if let Some(port) = Self::of_port(wanted)? {
            return Ok(port);
        }
        let name = wanted.file.unwrap_or(Path::new(STDIN));
        let file: Box<dyn Read + Send> = match wanted.file {
            Some(path) => Box::new(File::open(path).map_err(at(name))?),
            None => Box::new(io::stdin()),
        };
        let name = name.display().to_string();
        wanted.port.refuse_baud(&name)?;
        Ok(Self { name, bytes: Bytes::File(file) })
    }

    #[cfg(feature = "device")]
    fn of_port(Wanted { file, port: options, to, framed_by }: Wanted<'_>) -> Outcome<Option<Self>> {
        let serial = |path: &Path| NamedPort {
            name: path.display().to_string(),
            address: Address::Serial(path.into()),
            serial: options.serial(),
        };
        let check = |named: &NamedPort| framed_by.iter().try_for_each(|it| named.check_framing(it));
        let probe = file.and_then(terminal::probe);
        let named = match (options.named()?, file) {
            (Some(named), _) => named,
            (None, Some(path)) if probe.is_some() => serial(path),
            (None, Some(_)) => return Ok(None),
            (None, None) => {
                let named = serial(Path::new(STDIN));
                let port = terminal::of_stdin(named.serial, to).map_err(|it| named.failure(it))?;
                let Some(port) = port else { return Ok(None) };
                check(&named)?;
                return Ok(Some(Self { name: named.name, bytes: Bytes::Port(port) }));
            }
        };
        check(&named)?;
        Ok(Some(Self { bytes: Bytes::Port(named.open(to)?), name: named.name }))
    }

    /// Refuses a port, whose bytes the terminal driver would change.
    #[cfg(not(feature = "device"))]
    fn of_port(wanted: Wanted<'_>) -> Outcome<Option<Self>> {
        let is_a_port = |path: &Path| {
            let is_the_users = ["/dev/tty", "/dev/stdin"].iter().any(|own| path == Path::new(own));
            let is_special =
                path.metadata().is_ok_and(|file| !file.is_file()) && path.starts_with("/dev");
            is_special
                && !is_the_users
                && File::open(path).is_ok_and(|it| io::IsTerminal::is_terminal(&it))
        };
        match wanted.port.port.is_some() || wanted.file.is_some_and(is_a_port) {
            true => Err(super::disabled::needs_feature("a port", "device")),
            false => Ok(None),
        }
    }
}

impl Bytes {
    pub fn is_live(&self) -> bool {
        !matches!(self, Self::File(_))
    }

    pub fn into_reader(self) -> Box<dyn Read + Send> {
        match self {
            Self::File(file) => file,
            #[cfg(feature = "device")]
            Self::Port(port) => Box::new(port.into_reader()),
        }
    }
}

/// Reports the `error` that ended the stream called `name`. A recording that is cut off has been read
/// as far as it goes, so that is only a warning.
pub fn report(name: &str, error: ReadError) -> Outcome {
    let message = format!("{name}: {error}");
    match error {
        ReadError::Io(_) | ReadError::NewerRecording(_) => Err(cannot_run(message)),
        ReadError::Hex(_) | ReadError::DamagedRecording(_) => Err(finding(message)),
        ReadError::CutRecording(_) => {
            note(format_args!("warning: {message}"));
            Ok(())
        }
    }
}
