//! Running the tool in the background.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStdout, Command};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Run, Sandbox};

/// How long to wait for what must happen, which is long enough for a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Waits until `is_so` returns `true`.
#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A running process, which is killed when this is dropped.
pub struct Running {
    pub child: Child,
    stdout: Option<BufReader<ChildStdout>>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        Self { stdout: child.stdout.take().map(BufReader::new), child }
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.stdout.as_mut().unwrap().read_line(&mut line).unwrap();
        assert!(line.ends_with('\n'), "the output ended: {}", self.finish().stderr);
        line.trim_end().into()
    }

    pub fn json_line(&mut self) -> Value {
        serde_json::from_str(&self.line()).unwrap()
    }

    /// Closes the pipe of standard output, as `head` does.
    pub fn stop_reading(&mut self) {
        self.stdout = None;
    }

    #[cfg(target_os = "linux")]
    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.child), signal)
            .unwrap();
    }

    /// Waits for the process to exit, and returns the rest of its output.
    pub fn finish(&mut self) -> Run {
        wait_until("the process exits", || self.child.try_wait().unwrap().is_some());
        let mut bytes = Vec::new();
        let mut stderr = String::new();
        self.stdout.iter_mut().for_each(|pipe| _ = pipe.read_to_end(&mut bytes).unwrap());
        self.child.stderr.iter_mut().for_each(|pipe| _ = pipe.read_to_string(&mut stderr).unwrap());
        let status = self.child.wait().unwrap().code().expect("the tool is not killed");
        Run { status, stdout: String::from_utf8_lossy(&bytes).into(), bytes, stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A running `mock` of a service in contract.json.
pub struct Mock {
    _process: Running,
    /// The first line that it printed.
    pub address: String,
}

impl Mock {
    /// `arguments` are the service's name and any flags.
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut process =
            Running::start(&mut sandbox.command(&format!("mock contract.json {arguments}")));
        Self { address: process.line(), _process: process }
    }

    pub fn on_loopback(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::start(sandbox, &format!("{arguments} --listen 127.0.0.1:0"))
    }

    /// The flag with which a command reaches a mock that is on TCP.
    pub fn tcp(&self) -> String {
        format!("--port tcp:{}", self.address)
    }
}
