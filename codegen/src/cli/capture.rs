//! The `capture` command, which prints the frames of a byte stream as JSON lines.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::frame_source::{DirectionOption, FrameSource};
use super::inspect::run_on_deep_stack;
use super::outcome::{Outcome, at, finding, output_with};
use crate::contract::Direction;
use crate::inspect::capture::{Capture, Tally};
use crate::inspect::pasted::stream::{HexError, HexStream, Piece};
use crate::load::Loaded;
use crate::value::FrameCodec;

#[derive(Args)]
pub struct Options {
    /// The name of the channel or service whose frames the stream holds. A service's frames go to
    /// the client, unless `--to` says otherwise
    name: String,
    /// The file or device to read the stream from [default: standard input]
    file: Option<PathBuf>,
    /// Take the stream as hex, and not as raw bytes
    #[arg(long)]
    hex: bool,
    #[command(flatten)]
    direction: DirectionOption,
}

pub fn run(path: &Path, options: &Options) -> Outcome {
    let contract = Loaded::without_wit(path)?.checked;
    let frames = FrameSource::find(&contract, &options.name, options.direction.to)?;
    let mut capture = Capture::new(FrameCodec::new(&contract, frames.or_to(Direction::ToClient)));
    let path = options.file.as_deref().filter(|path| *path != Path::new("-"));
    let name = path.unwrap_or(Path::new("<stdin>"));
    let source: Box<dyn Read + Send> = match path {
        Some(path) => Box::new(File::open(path).map_err(at(name))?),
        None => Box::new(io::stdin()),
    };
    let mut input_error = None;
    run_on_deep_stack(|| {
        output_with(|out| {
            let copy = if options.hex { from_hex } else { from_bytes };
            input_error = copy(source, &mut capture, out)?;
            capture.finish(out)
        })
    })?;
    match (input_error, capture.tally) {
        (Some(HexError::Io(error)), _) => Err(at(name)(error)),
        (Some(error), _) => Err(finding(format_args!("{}: {error}", name.display()))),
        (None, Tally { bad: 0, .. }) => Ok(()),
        (None, Tally { bad, frames, skipped: 0 }) => {
            Err(finding(format_args!("bad frames: {bad} of {frames}")))
        }
        (None, Tally { bad, frames, skipped }) => {
            Err(finding(format_args!("bad frames: {bad} of {frames}; bytes skipped: {skipped}")))
        }
    }
}

/// Feeds the raw bytes of `source` to `capture`.
///
/// Returns `Err` if writing to `out` failed, and `Ok(Some(_))` if reading `source` failed.
fn from_bytes(
    source: impl Read,
    capture: &mut Capture<'_>,
    out: &mut impl Write,
) -> io::Result<Option<HexError>> {
    let mut source = BufReader::with_capacity(64 << 10, source);
    loop {
        let length = match source.fill_buf() {
            Ok([]) => return Ok(None),
            Ok(bytes) => capture.feed(bytes, out).map(|()| bytes.len())?,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
            Err(error) => return Ok(Some(error.into())),
        };
        source.consume(length);
        out.flush()?;
    }
}

fn from_hex(
    source: impl Read,
    capture: &mut Capture<'_>,
    out: &mut impl Write,
) -> io::Result<Option<HexError>> {
    let mut text = HexStream::new(source);
    loop {
        let Piece { rows, ends_a_line } = match text.next_piece() {
            Ok(Some(piece)) => piece,
            ended => return Ok(ended.err()),
        };
        for (row, times) in rows {
            (0..times).try_for_each(|_| capture.feed(&row, out))?;
        }
        if ends_a_line {
            capture.end_of_datagram(out)?;
        }
        if text.may_block() {
            out.flush()?;
        }
    }
}
