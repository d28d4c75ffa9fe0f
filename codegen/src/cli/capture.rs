//! The `capture` command, which prints the frames of a stream and may record it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::frame_source::{DirectionOption, FrameSource};
use super::inspect::run_on_deep_stack;
use super::outcome::{Outcome, at, cannot_run, finding, note, output_with};
use super::port_options::PortOptions;
use super::stream::{self, Bytes, Stream, Wanted};
use crate::contract::Direction;
use crate::diagnostic::{help_suffix, one_line, suggest};
use crate::inspect::capture::{Capture, Format};
use crate::inspect::chunk::{ChunkSource, ReadError};
use crate::inspect::csv_table::CsvTable;
use crate::inspect::readers::{FileChunks, HexOptions, HexText};
use crate::inspect::recording::Recorder;
use crate::inspect::splitter::{Event, Splitter};
use crate::inspect::tally::Tally;
use crate::load::Loaded;
use crate::runtime::frames::error::FrameError;

#[derive(Args)]
pub struct Options {
    /// The name of the channel or service whose frames the stream holds. A service's frames go to
    /// the client, unless `--to` or a recording says otherwise
    name: String,
    /// The file, recording or serial device to read [default: standard input]
    #[arg(conflicts_with = "port")]
    file: Option<PathBuf>,
    #[command(flatten)]
    port: PortOptions,
    /// Read the stream as hex text, instead of raw bytes
    #[arg(long)]
    hex: bool,
    #[command(flatten)]
    direction: DirectionOption,
    /// Print only the frames that have this message name. It may be given several times
    #[arg(long, value_name = "MESSAGE")]
    only: Vec<String>,
    /// `csv` prints a column for each field. If there are several kinds of message, choose one with
    /// `--only`
    #[arg(long, value_enum, default_value_t = FormatName::Json)]
    format: FormatName,
    /// Print the offset, bytes, path and value of each field of each frame
    #[arg(long, conflicts_with = "format")]
    explain: bool,
    /// Also record all the bytes, with timestamps, in this new file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FormatName {
    Json,
    Csv,
}

pub fn run(path: &Path, options: &Options) -> Outcome {
    let contract = Loaded::without_wit(path)?.checked;
    let frames = FrameSource::find(&contract, &options.name, options.direction.to)?;
    run_on_deep_stack(|| {
        let splitter = Splitter::new(&contract, frames.channels(&contract));
        let format = format(&splitter, options)?;
        let capture = Capture { format, only: &options.only, tally: Tally::default() };
        let to = frames.direction(&contract);
        let channel = frames.or_to(to);
        #[cfg(feature = "device")]
        options.port.named()?.iter().try_for_each(|port| port.check_needs_no_request())?;
        let framed_by = Some(channel).filter(|_| !options.hex);
        let wanted = Wanted { file: options.file.as_deref(), port: &options.port, to, framed_by };
        let Stream { name, bytes } = Stream::open(wanted)?;
        let recorder = options.record.as_deref().map(|it| Recorder::create(it).map_err(at(it)));
        let mut run =
            Run { splitter, capture, recorder: recorder.transpose()?, stop: None, unfinished: 0 };

        let is_live = bytes.is_live();
        let hex = HexOptions { to, lines_are_packets: !channel.is_a_stream(), is_live };
        let chunks: Box<dyn ChunkSource> = match bytes {
            _ if options.hex => Box::new(HexText::new(bytes.into_reader(), hex)),
            Bytes::File(file) => Box::new(FileChunks::new(file, to)),
            #[cfg(feature = "device")]
            Bytes::Port(port) => Box::new(port),
        };
        output_with(|out| run.print_all(chunks, is_live, out))?;

        note(&run.capture.tally);
        if run.unfinished > 0 {
            note(format_args!(
                "warning: it ends inside a frame; bytes left over: {}",
                run.unfinished
            ));
        }
        match run.stop {
            Some(Stop::Read(error)) => stream::report(&name, error)?,
            Some(Stop::Record(error)) => {
                return Err(cannot_run(format_args!("cannot record: {error}")));
            }
            None => {}
        }
        verdict(&run.capture.tally)
    })
}

struct Run<'c> {
    splitter: Splitter<'c>,
    capture: Capture<'c>,
    recorder: Option<Recorder>,
    stop: Option<Stop>,
    /// How many bytes came of frames that had not ended when the user stopped the capture.
    unfinished: usize,
}

/// Why a stream was not read to its end.
enum Stop {
    Read(ReadError),
    Record(io::Error),
}

impl Run<'_> {
    /// Fails only if `out` cannot be written.
    fn print_all(
        &mut self,
        mut chunks: Box<dyn ChunkSource>,
        is_live: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut has_times = is_live;
        self.stop = loop {
            let chunk = match chunks.next_chunk() {
                Ok(Some(chunk)) => chunk,
                ended => break ended.err().map(Stop::Read),
            };
            if let Some(Err(error)) = self.recorder.as_mut().map(|it| it.write(&chunk)) {
                break Some(Stop::Record(error));
            }
            has_times |= chunk.time.is_some();
            self.splitter.feed(&chunk, |event| self.capture.print(event, out))?;
            if chunks.may_block() {
                out.flush()?;
            }
        };
        // A recording, or a capture that the user stops, may end in the middle of a good frame.
        let may_end_anywhere = if is_live { was_interrupted() } else { has_times };
        self.splitter.finish(self.stop.is_none(), |event| match event {
            Event::Frame(last) if may_end_anywhere && last.content == Err(FrameError::CutOff) => {
                self.unfinished += last.raw.len();
                Ok(())
            }
            _ => self.capture.print(event, out),
        })?;
        self.capture.finish(has_times, out)
    }
}

fn was_interrupted() -> bool {
    #[cfg(feature = "device")]
    return crate::device::interrupt::is_requested();
    #[cfg(not(feature = "device"))]
    false
}

/// Checks the names of `--only`, and returns the format that `options` ask for.
fn format<'c>(splitter: &Splitter<'c>, options: &Options) -> Outcome<Format<'c>> {
    // A call's name stands for its response, if frames to the client are read.
    let codecs =
        [Direction::ToClient, Direction::ToServer].map(|to| Some((to, splitter.codec(to)?)));
    let codecs = codecs.into_iter().flatten();
    let all =
        codecs.flat_map(|(to, codec)| codec.message_names().map(move |name| (name, to, codec)));
    let names = || all.clone().map(|(name, ..)| name).unique();
    if let Some(name) = options.only.iter().find(|name| !names().contains(&name.as_str())) {
        let help = help_suffix(suggest(name, names()));
        return Err(cannot_run(format_args!("unknown message `{}`{help}", one_line(name))));
    }
    if options.format == FormatName::Json {
        return Ok(if options.explain { Format::Explained } else { Format::Json });
    }
    let wanted = all
        .clone()
        .filter(|(name, ..)| options.only.is_empty() || options.only.iter().any(|it| it == name));
    let Ok((name, to, codec)) = wanted.unique_by(|(name, ..)| *name).exactly_one() else {
        let names = names().join(", ");
        return Err(cannot_run(format_args!(
            "CSV holds one message; name it with `--only`: {names}"
        )));
    };
    Ok(Format::Csv(CsvTable::new(codec, name, to).map_err(cannot_run)?))
}

fn verdict(tally: &Tally<'_>) -> Outcome {
    match *tally {
        Tally { bad: 0, .. } => Ok(()),
        Tally { bad, frames, skipped: 0, .. } => {
            Err(finding(format_args!("bad frames: {bad} of {frames}")))
        }
        Tally { bad, frames, skipped, .. } => {
            Err(finding(format_args!("bad frames: {bad} of {frames}; bytes skipped: {skipped}")))
        }
    }
}
