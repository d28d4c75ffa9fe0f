//! A command's output, its failures and its exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::diagnostic::Report;
use crate::files::OutputError;
use crate::inspect::on_stack_of;
use crate::load::LoadError;

pub const EXIT_STATUS: &str = "Exit status:\
    \n  0  Success\
    \n  1  A check failed: stale generated files, an invalid contract, a breaking change or bad bytes\
    \n  2  The command could not run";

pub type Outcome<T = ()> = Result<T, Failure>;

/// Why a command failed. Each variant holds the complete text to print.
pub enum Failure {
    /// The command ran, and found something wrong. The exit status is 1.
    Finding(String),
    /// The command could not do its work. The exit status is 2.
    CannotRun(String),
}

pub fn finding(message: impl Display) -> Failure {
    Failure::Finding(format!("error: {message}"))
}

pub fn cannot_run(message: impl Display) -> Failure {
    Failure::CannotRun(format!("error: {message}"))
}

/// Returns a function for `map_err` that turns an I/O error into a failure that names `path`.
pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Failure {
    move |error| cannot_run(format_args!("{}: {error}", path.display()))
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Finding(report.to_string())
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Faulty(report) => report.into(),
            LoadError::TooLarge(_) => finding(error),
            LoadError::Io { .. } => cannot_run(error),
        }
    }
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        cannot_run(error)
    }
}

/// The stack of a command's thread. It is that of a main thread on Linux, which on Windows has only
/// 1 MiB.
const STACK: usize = 8 << 20;

/// Runs `command`, prints its failure if it has one, and returns the exit status.
pub fn exit(command: impl FnOnce() -> Outcome + Send) -> ExitCode {
    let outcome = on_stack_of(STACK, command).unwrap_or_else(|error| Err(cannot_run(error)));
    let (status, message) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Finding(message)) => (1, message),
        Err(Failure::CannotRun(message)) => (2, message),
    };
    note(message);
    ExitCode::from(status)
}

/// Writes a result to standard output.
pub fn output(bytes: impl AsRef<[u8]>) -> Outcome {
    output_with(|out| out.write_all(bytes.as_ref()))
}

/// Calls `write` with buffered standard output. A closed pipe, as with `| head`, is not a failure.
pub fn output_with(
    write: impl FnOnce(&mut BufWriter<StdoutLock<'_>>) -> io::Result<()>,
) -> Outcome {
    let mut stdout = BufWriter::new(io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(cannot_run(format_args!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a message to standard error. A failed write is ignored, since it cannot be reported.
pub fn note(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn show_warnings(warnings: &Report) {
    if !warnings.is_empty() {
        note(format_args!("{warnings}\n"));
    }
}
