//! Running `monitor` in a pseudo-terminal, with another as its serial port.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use contract_bench::tool::AS_TOOL;
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, Winsize};

const ROWS: u16 = 50;
const COLUMNS: u16 = 160;

/// Returns the master and the path of a new pseudo-terminal.
pub fn new_pty() -> Result<(File, String)> {
    let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
    pty::unlockpt(&master)?;
    let path = pty::ptsname(&master, Vec::new())?.into_string()?;
    Ok((master.into(), path))
}

pub struct Monitor {
    child: Child,
    keyboard: File,
    screen: Arc<Mutex<vt100::Parser>>,
}

impl Monitor {
    /// Runs the tool in `dir`, and waits for its first screen.
    pub fn start(dir: &Path, arguments: &str) -> Result<Self> {
        let (keyboard, path) = new_pty()?;
        let size = Winsize { ws_row: ROWS, ws_col: COLUMNS, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&keyboard, size)?;
        let slave = rustix::fs::open(path, OFlags::RDWR | OFlags::NOCTTY, Mode::empty())?;
        let mut command = Command::new(env::current_exe()?);
        command.env(AS_TOOL, "1").current_dir(dir).args(arguments.split(' '));
        let child = command.stdin(slave.try_clone()?).stdout(slave).spawn()?;

        let screen =
            Arc::new(Mutex::new(vt100::Parser::new(ROWS.try_into()?, COLUMNS.try_into()?, 0)));
        let parser = Arc::clone(&screen);
        let mut output = keyboard.try_clone()?;
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let (Ok(count @ 1..), Ok(mut parser)) = (output.read(&mut buffer), parser.lock())
            {
                parser.process(&buffer[..count]);
            }
        });
        let mut monitor = Self { child, keyboard, screen };
        monitor.expect("", " 0 frames")?;
        Ok(monitor)
    }

    /// Types `keys`, and waits until the screen has `text`.
    pub fn expect(&mut self, keys: &str, text: &str) -> Result<()> {
        self.keyboard.write_all(keys.as_bytes())?;
        let start = Instant::now();
        loop {
            let screen = self.screen.lock().ok().context("the screen is lost")?.screen().contents();
            if screen.contains(text) {
                return Ok(());
            }
            ensure!(start.elapsed().as_secs() < 60, "no `{text}` in:\n{screen}");
            thread::sleep(Duration::from_millis(5));
        }
    }

    /// The most memory that the process has had resident, in MiB.
    pub fn peak_memory(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let line =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
        Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
    }

    /// The seconds of processor time that all the threads of the process have used.
    pub fn processor_time(&self) -> Result<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.id()))?;
        let user_and_system =
            stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
        let ticks = user_and_system.map(str::parse::<f64>).sum::<Result<f64, _>>()?;
        Ok(ticks / rustix::param::clock_ticks_per_second() as f64)
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
