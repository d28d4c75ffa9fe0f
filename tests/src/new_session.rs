//! `new-session PROGRAM [ARGUMENT]…` runs a program as the leader of a new session. If standard input
//! is a terminal, that becomes its controlling terminal. Otherwise it has none.

#[cfg(unix)]
fn main() -> std::io::Result<()> {
    use std::io::{IsTerminal, stdin};
    use std::os::unix::process::CommandExt;

    rustix::process::setsid()?;
    if stdin().is_terminal() {
        rustix::process::ioctl_tiocsctty(stdin())?;
    }
    let mut arguments = std::env::args_os().skip(1);
    Err(std::process::Command::new(arguments.next().unwrap_or_default()).args(arguments).exec())
}

#[cfg(not(unix))]
fn main() {}
