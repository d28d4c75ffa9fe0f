//! Opening the port that a command's arguments name.

use std::fmt::Display;

use super::outcome::{Failure, Outcome, cannot_run};
use super::port_options::PortOptions;
use crate::contract::{Channel, Direction};
use crate::device::port::{self, Address, Port, SerialOptions};
use crate::diagnostic::one_line;

/// A port that a command's arguments name.
pub struct NamedPort {
    /// The port as the user wrote it.
    pub name: String,
    pub address: Address,
    pub serial: SerialOptions,
}

impl PortOptions {
    /// The port of `--port`, if that is given.
    pub fn named(&self) -> Outcome<Option<NamedPort>> {
        let Some(text) = &self.port else { return Ok(None) };
        let name = one_line(text);
        let address = text.parse().map_err(|error| cannot_run(format_args!("{name}: {error}")))?;
        if !matches!(address, Address::Serial(_)) {
            self.refuse_baud(&name)?;
        }
        Ok(Some(NamedPort { name, address, serial: self.serial() }))
    }

    pub fn serial(&self) -> SerialOptions {
        SerialOptions { baud: self.baud, drops_backlog: false }
    }
}

impl NamedPort {
    /// Opens the port. What it receives goes in the direction `to`.
    pub fn open(&self, to: Direction) -> Outcome<Port> {
        Port::open(&self.address, self.serial, to).map_err(|error| {
            let list = if error.calls_for_a_list() { list_of_ports() } else { String::new() };
            self.failure(format_args!("{error}{list}"))
        })
    }

    /// Opens the port for a command that makes a call, and must not take an old reply for its own.
    pub fn open_for_a_call(&mut self) -> Outcome<Port> {
        self.serial.drops_backlog = true;
        self.open(Direction::ToClient)
    }

    /// Fails if the frames of `channel` could not be told apart on this port.
    pub fn check_framing(&self, channel: &Channel) -> Outcome {
        if channel.is_a_stream() || self.address.has_packets() {
            return Ok(());
        }
        Err(self
            .failure("the `framing` is `none`, which needs a port with packets: `usb:` or `udp:`"))
    }

    /// Fails if a device could not know where to send, for a command that only receives.
    pub fn check_needs_no_request(&self) -> Outcome {
        let Address::Udp(_) = self.address else { return Ok(()) };
        Err(self.failure(
            "a device on UDP sends only to a client that has made a call; use `monitor`, and make \
             a call",
        ))
    }

    pub fn failure(&self, error: impl Display) -> Failure {
        cannot_run(format_args!("{}: {error}", self.name))
    }
}

fn list_of_ports() -> String {
    match &port::list()[..] {
        [] => {
            "\nThis machine has no serial port, and no USB device with a vendor interface.".into()
        }
        ports => ports
            .iter()
            .fold("\nThese ports exist:".into(), |all, it| all + "\n  " + one_line(it).trim_end()),
    }
}
