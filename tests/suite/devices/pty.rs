//! A pseudo-terminal in its default state, in place of a serial port or the user's terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, OptionalActions, Termios};

use super::process::wait_until;
use crate::support::Sandbox;

pub struct Pty {
    /// The device's end.
    pub master: File,
    /// The tool's end. It is held open so that the settings outlast the tool.
    pub slave: File,
    pub path: String,
}

impl Pty {
    pub fn new() -> Self {
        let master =
            pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::unlockpt(&master).unwrap();
        let path = pty::ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        let slave =
            rustix::fs::open(&path, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty());
        Self { master: master.into(), slave: slave.unwrap().into(), path }
    }

    pub fn settings(&self) -> Termios {
        termios::tcgetattr(&self.slave).unwrap()
    }

    /// All the settings, in a form that can be compared.
    pub fn state(&self) -> String {
        format!("{:?}", self.settings())
    }

    pub fn change(&self, change: impl FnOnce(&mut Termios)) {
        let mut settings = self.settings();
        change(&mut settings);
        termios::tcsetattr(&self.slave, OptionalActions::Now, &settings).unwrap();
    }

    pub fn wait_until_raw(&self) {
        wait_until("the terminal is raw", || {
            !self.settings().local_modes.contains(LocalModes::ICANON)
        });
    }

    pub fn send(&self, bytes: impl AsRef<[u8]>) {
        (&self.master).write_all(bytes.as_ref()).unwrap();
    }

    /// The bytes that reach the device before a short pause.
    pub fn received(&self) -> Vec<u8> {
        let pause = Timespec::try_from(Duration::from_millis(20)).unwrap();
        let mut bytes = Vec::new();
        let mut buffer = [0; 4096];
        while bytes.len() < 1 << 16
            && poll(&mut [PollFd::new(&self.master, PollFlags::IN)], Some(&pause)).unwrap() > 0
        {
            let count = (&self.master).read(&mut buffer).unwrap();
            bytes.extend(&buffer[..count]);
        }
        bytes
    }

    /// Whether bytes from the device wait for the tool.
    pub fn has_unread_bytes(&self) -> bool {
        poll(&mut [PollFd::new(&self.slave, PollFlags::IN)], Some(&Timespec::default())).unwrap()
            > 0
    }

    pub fn stdio(&self) -> Stdio {
        self.slave.try_clone().unwrap().into()
    }
}

/// Like [`Sandbox::command`], but the tool leads a new session, and `wrappers` such as `nohup` run it.
pub fn in_new_session(sandbox: &Sandbox, wrappers: &[&str], arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_new-session"));
    command.args(wrappers).arg(env!("CARGO_BIN_EXE_tool")).args(arguments.split(' '));
    command.current_dir(sandbox.path(""));
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}
