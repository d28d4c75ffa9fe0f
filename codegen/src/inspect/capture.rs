//! Printing a line of JSON for each frame of a stream, while keeping only one frame in memory.

use std::io::{self, Write};

use serde::Serialize;

use crate::runtime::frames::deframer::Deframer;
use crate::runtime::frames::error::FrameError;
use crate::value::{Frame, FrameCodec};

pub struct Capture<'c> {
    codec: FrameCodec<'c>,
    deframer: Deframer,
    buffer: Vec<u8>,
    /// The bytes of the current frame so far, with its framing. Only the start of a frame that is
    /// too long is kept.
    raw: Vec<u8>,
    /// The offset in the stream of the current frame's first byte.
    start: u64,
    /// How many bytes of the stream have been consumed so far.
    taken: u64,
    /// The offset of a frame that was reported as too long, until its skipped bytes are reported.
    too_long_at: Option<u64>,
    pub tally: Tally,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub frames: u64,
    pub bad: u64,
    /// The bytes that were discarded of frames that were too long.
    pub skipped: u64,
}

#[derive(Serialize)]
struct Line<'a> {
    offset: u64,
    #[serde(flatten)]
    frame: Frame<'a>,
    /// The frame's bytes in hex. They are printed only for a frame that fails to decode.
    #[serde(skip_serializing_if = "Option::is_none")]
    hex: Option<String>,
}

/// The second line for a frame that is too long, which is printed once its length is known.
#[derive(Serialize)]
struct SkippedLine<'a> {
    offset: u64,
    error: &'a str,
    skipped: u64,
}

const END_OF_LONG_FRAME: &str = "end of the frame that is too long";

impl<'c> Capture<'c> {
    pub fn new(codec: FrameCodec<'c>) -> Self {
        let deframer = Deframer::NEW;
        let buffer = codec.buffer();
        let tally = Tally::default();
        Self {
            codec,
            deframer,
            buffer,
            raw: Vec::new(),
            start: 0,
            taken: 0,
            too_long_at: None,
            tally,
        }
    }

    /// Consumes the next bytes of the stream, and prints a line of JSON for each frame that they
    /// complete.
    pub fn feed(&mut self, mut input: &[u8], out: &mut impl Write) -> io::Result<()> {
        let layout = self.codec.layout;
        if !self.codec.channel.is_a_stream() {
            // Keeping one byte more than `max_frame` is enough to report that the frame is too
            // long.
            let room = (layout.max_frame + 1).saturating_sub(self.raw.len());
            self.raw.extend(&input[..room.min(input.len())]);
            self.taken += input.len() as u64;
            return Ok(());
        }
        let end = self.taken + input.len() as u64;
        while !input.is_empty() {
            self.deframer.skip_gap(layout.framing, &mut input);
            self.print_if_skip_ended(out)?;
            if self.raw.is_empty() {
                self.start = end - input.len() as u64;
            }
            let before = input;
            let found = self.deframer.feed(layout, &mut self.buffer, &mut input);
            self.raw.extend(&before[..before.len() - input.len()]);
            if let Some(found) = found {
                let frame = self.codec.decode(found.map(|content| &self.buffer[content]));
                self.print(frame, out)?;
                self.print_if_skip_ended(out)?;
            }
        }
        self.taken = end;
        Ok(())
    }

    /// On a channel with no framing, prints the bytes received since the last call as one frame. On
    /// other channels it does nothing.
    pub fn end_of_datagram(&mut self, out: &mut impl Write) -> io::Result<()> {
        if !self.codec.channel.is_a_stream() && !self.raw.is_empty() {
            self.print(self.codec.decode(Ok(&self.raw)), out)?;
            self.print_skipped(END_OF_LONG_FRAME, self.taken - self.start, out)?;
            self.start = self.taken;
        }
        Ok(())
    }

    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.end_of_datagram(out)?;
        match self.deframer.finish() {
            Ok(()) => Ok(()),
            Err(error @ FrameError::Skipped { bytes }) => {
                self.print_skipped(&error.to_string(), bytes, out)
            }
            Err(error) => self.print(self.codec.decode(Err(error)), out),
        }
    }

    fn print(&mut self, frame: Frame<'_>, out: &mut impl Write) -> io::Result<()> {
        let hex = frame.error().map(|_| hex::encode(&self.raw));
        self.tally.frames += 1;
        self.tally.bad += u64::from(hex.is_some());
        self.too_long_at = frame.is_too_long().then_some(self.start);
        self.raw.clear();
        print_line(&Line { offset: self.start, frame, hex }, out)
    }

    fn print_if_skip_ended(&mut self, out: &mut impl Write) -> io::Result<()> {
        if self.deframer.is_skipping() {
            return Ok(());
        }
        self.print_skipped(END_OF_LONG_FRAME, self.deframer.skipped() - self.tally.skipped, out)
    }

    /// Prints that the last frame hid `skipped` bytes. Does nothing unless that frame was too long.
    fn print_skipped(&mut self, error: &str, skipped: u64, out: &mut impl Write) -> io::Result<()> {
        let Some(offset) = self.too_long_at.take() else { return Ok(()) };
        self.tally.skipped += skipped;
        print_line(&SkippedLine { offset, error, skipped }, out)
    }
}

fn print_line(line: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, line)?;
    out.write_all(b"\n")
}
