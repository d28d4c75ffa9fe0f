//! A server's end of a pseudo-terminal, whose other end a client opens like a serial port.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serial2::{KeepSettings, SerialPort};

use super::link::POLL;
use super::{Port, serial};
use crate::contract::Direction;

pub struct Pty {
    master: Arc<SerialPort>,
    pub path: PathBuf,
}

impl Pty {
    pub fn new() -> io::Result<Self> {
        let (mut master, slave) = SerialPort::pair()?;
        master.set_read_timeout(POLL)?;
        master.set_write_timeout(POLL)?;
        slave.set_configuration(&serial::raw(&slave.get_configuration()?)?)?;
        let name = rustix::termios::ttyname(&slave, Vec::new())?;
        Ok(Self { master: Arc::new(master), path: name.to_string_lossy().into_owned().into() })
    }

    /// Waits until a client has the terminal open, or has left bytes in it. The port ends with an
    /// error when the last client closes it.
    pub fn accept(&self) -> io::Result<Port> {
        // Drop what an earlier client left unread. This fails if a new one has the terminal to itself.
        if self.is_unused()? {
            _ = SerialPort::open(&self.path, KeepSettings).and_then(|it| it.discard_input_buffer());
        }
        while self.is_unused()? {
            std::thread::sleep(POLL / 5);
        }
        Port::start(self.master.clone(), Direction::ToServer)
    }

    fn is_unused(&self) -> io::Result<bool> {
        let mut master = [PollFd::new(&self.master, PollFlags::IN)];
        rustix::io::retry_on_intr(|| poll(&mut master, Some(&Timespec::default())))?;
        let events = master[0].revents();
        Ok(events.contains(PollFlags::HUP) && !events.contains(PollFlags::IN))
    }
}
