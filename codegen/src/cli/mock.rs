//! The `mock` command, which serves a service in place of its device.

use std::convert::Infallible;
use std::io;
use std::net::{TcpListener, UdpSocket};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgGroup, Args};

use super::frame_source::find_service;
use super::inspect::run_on_deep_stack;
use super::outcome::{Outcome, cannot_run, note, output};
use crate::device::mock::{self, Mock, Replies};
use crate::diagnostic::{Report, one_line};
use crate::load::{self, Loaded};

#[derive(Args)]
#[command(group(ArgGroup::new("where").args(["listen", "pty"]).required(true)))]
pub struct Options {
    /// The name of the service
    service: String,
    /// Serve on this address, over TCP, or over UDP if the `framing` is `none`. Port 0 chooses a
    /// free port
    #[arg(long, value_name = "HOST:PORT")]
    listen: Option<String>,
    /// Serve on a new pseudo-terminal, which a client opens like a serial port
    #[arg(long)]
    pty: bool,
    /// A file with a `{"message": NAME, "value": VALUE}` for each reply or topic, as `capture`
    /// prints them. Several values for one name are sent in rotation
    #[arg(long, value_name = "FILE")]
    replies: Option<PathBuf>,
    /// How many messages of each topic to send in a second, or 0 for none
    #[arg(long, value_name = "PER_SECOND", default_value = "10", value_parser = rate)]
    rate: f64,
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.parse().ok().filter(|rate| (0.0..=1e6).contains(rate));
    rate.ok_or("expected a number from 0 to 1000000")
}

pub fn run(path: &Path, options: &Options) -> Outcome {
    let loaded = Loaded::without_wit(path)?;
    let contract = &*loaded.checked;
    let service = find_service(contract, &options.service)?;
    loaded.check_samples()?;
    run_on_deep_stack(|| {
        let mut replies = match options.replies.as_deref().map(load::source).transpose()? {
            Some(file) => {
                Replies::read(contract, service, &file).map_err(|it| Report::of(&file, it))?
            }
            None => Replies::default(),
        };
        let unserved = replies.fill_with_samples(contract, service);
        let period = Duration::try_from_secs_f64(1.0 / options.rate).ok();
        let mock = Mock { contract, service, replies, period };
        let announce = |address: String, prefix: &str| {
            output(format!("{address}\n"))?;
            note(format_args!(
                "serving `{}` until Ctrl-C; use `--port {prefix}{address}`",
                options.service
            ));
            for name in &unserved {
                note(format_args!(
                    "warning: `{name}` is not served, since no sample value fits; give one with `--replies`"
                ));
            }
            Ok(())
        };
        match serve(&mock, options.listen.as_deref(), announce)? {}
    })
}

/// Serves on `listen`, or else on a pseudo-terminal. Once a client could connect, it calls `announce`
/// with the address, and with what `--port` needs in front of that.
fn serve(
    mock: &Mock<'_>,
    listen: Option<&str>,
    announce: impl Fn(String, &str) -> Outcome,
) -> Outcome<Infallible> {
    let name = one_line(listen.unwrap_or("a pseudo-terminal"));
    let failure = |error: io::Error| cannot_run(format_args!("cannot serve on {name}: {error}"));
    if let Some(address) =
        ["tcp:", "udp:"].iter().find_map(|it| name.strip_prefix(it)).filter(|it| it.contains(':'))
    {
        return Err(cannot_run(format_args!(
            "`--listen` takes no protocol; did you mean `{address}`?"
        )));
    }
    match (listen, mock.service.channels.to_server.is_a_stream()) {
        (Some(address), true) => {
            let listener = TcpListener::bind(address).map_err(failure)?;
            announce(listener.local_addr().map_err(failure)?.to_string(), "tcp:")?;
            mock::serve_tcp(mock, &listener).map_err(failure)
        }
        (Some(address), false) => {
            let socket = UdpSocket::bind(address).map_err(failure)?;
            announce(socket.local_addr().map_err(failure)?.to_string(), "udp:")?;
            mock::serve_udp(mock, &socket).map_err(failure)
        }
        #[cfg(unix)]
        (None, true) => {
            let pty = crate::device::port::pty::Pty::new().map_err(failure)?;
            announce(pty.path.display().to_string(), "")?;
            mock::serve_pty(mock, &pty).map_err(failure)
        }
        #[cfg(not(unix))]
        (None, true) => Err(cannot_run("`--pty` needs Unix; use `--listen`")),
        (None, false) => {
            Err(cannot_run("the `framing` is `none`, which needs packets; use `--listen`, for UDP"))
        }
    }
}
