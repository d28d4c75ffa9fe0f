//! The `monitor` command, which shows a port or a recording in the terminal.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::frame_source::{DirectionOption, FrameSource};
use super::inspect::run_on_deep_stack;
use super::outcome::{Outcome, at, cannot_run};
use super::port_options::PortOptions;
use super::stream::{self, Bytes, Stream, Wanted};
use crate::device::feed::Feed;
use crate::device::monitor::{self, CallForm, Monitor, MonitorError, Source};
use crate::inspect::readers::FileChunks;
use crate::inspect::recording::Recorder;
use crate::inspect::splitter::Splitter;
use crate::load::Loaded;

/// How many chunks of a file are read ahead.
const READ_AHEAD: usize = 64;

#[derive(Args)]
#[command(group(ArgGroup::new("source").args(["file", "port"]).required(true)))]
pub struct Options {
    /// The name of the channel or service whose frames the stream holds
    name: String,
    /// The recording, file or serial device to read
    file: Option<PathBuf>,
    #[command(flatten)]
    port: PortOptions,
    #[command(flatten)]
    direction: DirectionOption,
    /// Also record all the bytes that are received and sent, with timestamps, in this new file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn run(path: &Path, options: &Options) -> Outcome {
    let loaded = Loaded::without_wit(path)?;
    let contract = &*loaded.checked;
    let frames = FrameSource::find(contract, &options.name, options.direction.to)?;
    if !io::stdout().is_terminal() {
        return Err(cannot_run(
            "`monitor` needs a terminal; `capture` prints frames to a file or a pipe",
        ));
    }
    let to = frames.direction(contract);
    let framed_by = Some(frames.or_to(to));
    let wanted = Wanted { file: options.file.as_deref(), port: &options.port, to, framed_by };
    let Stream { name, bytes } = Stream::open(wanted)?;
    let is_live = bytes.is_live();
    let (source, has_packets) = match bytes {
        Bytes::Port(port) => {
            let has_packets = port.has_packets();
            (Source::Port(port), has_packets)
        }
        Bytes::File(_) if options.record.is_some() => {
            return Err(cannot_run(format_args!(
                "`--record` is for a port, and {name} is not one"
            )));
        }
        Bytes::File(file) => {
            let feed = Feed::start(Box::new(FileChunks::new(file, to)), READ_AHEAD);
            (Source::File(feed.map_err(cannot_run)?), false)
        }
    };
    let service =
        if let (FrameSource::Service(it), true) = (frames, is_live) { Some(it) } else { None };
    service.iter().try_for_each(|_| loaded.check_samples())?;
    let recorder =
        options.record.as_deref().map(|it| Recorder::create(it).map_err(at(it))).transpose()?;
    run_on_deep_stack(|| {
        let calls = service.and_then(|service| CallForm::new(contract, service, has_packets));
        let splitter = Splitter::new(contract, frames.channels(contract));
        let monitor = Monitor::new(format!("{} on {name}", options.name), splitter, is_live, calls);
        match monitor::run(monitor, source, recorder) {
            Ok(()) => Ok(()),
            Err(MonitorError::Read(error)) => stream::report(&name, error),
            Err(error) => Err(cannot_run(error)),
        }
    })
}
