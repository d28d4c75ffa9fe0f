//! Splitting chunks of bytes into decoded frames, while keeping only one frame in memory.

use serde::Serialize;

use super::chunk::{Chunk, Time};
use crate::contract::{Channel, Checked, Direction, Directions};
use crate::runtime::frames::deframer::Deframer;
use crate::runtime::frames::error::FrameError;
use crate::value::{Frame, FrameCodec};

/// The channel on which each direction of a stream is read. A direction with none is passed over.
pub type Channels<'c> = Directions<Option<&'c Channel>>;

/// Splits both directions of a stream.
pub struct Splitter<'c>(Directions<Option<Side<'c>>>);

pub enum Event<'a, 'c> {
    Frame(&'a Found<'a, 'c>),
    /// The end of a frame that was reported as too long, when it is known how much it hid.
    Skipped(Skipped<'a>),
}

/// It serializes as the second line that `capture` prints for a frame that is too long.
#[derive(Serialize)]
pub struct Skipped<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<Time>,
    offset: u64,
    /// The side that the frame went to, if it is a service's.
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<String>,
    error: &'a str,
    #[serde(rename = "skipped")]
    pub bytes: u64,
}

/// A frame, good or bad, and where it was in the stream.
pub struct Found<'a, 'c> {
    pub frame: Frame<'c>,
    pub codec: &'a FrameCodec<'c>,
    pub to: Direction,
    /// The offset of the frame's first byte among the bytes that went in its direction.
    pub offset: u64,
    /// The time of the chunk that completed the frame.
    pub time: Option<Time>,
    /// The frame's bytes with their framing. Of a frame that is too long, only the start is kept.
    pub raw: &'a [u8],
    /// The frame's header, body and CRC, unless the framing is at fault.
    pub content: Result<&'a [u8], FrameError>,
}

/// What is called for each event. Its error stops the splitter.
pub trait Handler<'c, E>: FnMut(Event<'_, 'c>) -> Result<(), E> {}

impl<'c, E, F: FnMut(Event<'_, 'c>) -> Result<(), E>> Handler<'c, E> for F {}

impl Found<'_, '_> {
    /// The bytes that the entries of [`FrameCodec::trace`] refer to.
    pub fn traced_bytes(&self) -> &[u8] {
        self.content.clone().unwrap_or(self.raw)
    }
}

impl<'c> Splitter<'c> {
    pub fn new(contract: &'c Checked, channels: Channels<'c>) -> Self {
        let side = |to| Some(Side::new(FrameCodec::new(contract, channels[to]?), to));
        Self(Directions::from_fn(side))
    }

    /// A splitter that reads `channel` in the direction `to`, and passes over the other direction.
    pub fn one_way(contract: &'c Checked, channel: &'c Channel, to: Direction) -> Self {
        Self::new(contract, Directions::from_fn(|own| (own == to).then_some(channel)))
    }

    pub fn codec(&self, to: Direction) -> Option<&FrameCodec<'c>> {
        self.0[to].as_ref().map(|side| &side.codec)
    }

    /// Calls `handle` for each frame that `chunk` completes.
    pub fn feed<E>(
        &mut self,
        chunk: &Chunk,
        mut handle: impl FnMut(Event<'_, 'c>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.0[chunk.to].as_mut().map_or(Ok(()), |side| side.feed(chunk, &mut handle))
    }

    /// Calls `handle` for what remains at the end of the stream. Unless the stream `is_whole`, its
    /// end does not end a frame that has no framing.
    pub fn finish<E>(
        &mut self,
        is_whole: bool,
        mut handle: impl FnMut(Event<'_, 'c>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Directions { to_server, to_client } = &mut self.0;
        to_server
            .iter_mut()
            .chain(to_client)
            .try_for_each(|side| side.finish(is_whole, &mut handle))
    }
}

/// The state of one direction.
struct Side<'c> {
    codec: FrameCodec<'c>,
    to: Direction,
    deframer: Deframer,
    buffer: Vec<u8>,
    /// The bytes of the current frame so far, with its framing.
    raw: Vec<u8>,
    /// The offset in the stream of the current frame's first byte.
    start: u64,
    /// How many bytes of the stream have been consumed so far.
    taken: u64,
    time: Option<Time>,
    /// The offset of a frame that was reported as too long, until its skipped bytes are reported.
    too_long_at: Option<u64>,
    /// How many of the bytes that the deframer has skipped have been reported.
    skipped: u64,
}

const END_OF_LONG_FRAME: &str = "end of the frame that is too long";

impl<'c> Side<'c> {
    fn new(codec: FrameCodec<'c>, to: Direction) -> Self {
        Self {
            buffer: codec.buffer(),
            codec,
            to,
            deframer: Deframer::NEW,
            raw: Vec::new(),
            start: 0,
            taken: 0,
            time: None,
            too_long_at: None,
            skipped: 0,
        }
    }

    fn feed<E>(&mut self, chunk: &Chunk, handle: &mut impl Handler<'c, E>) -> Result<(), E> {
        self.time = chunk.time;
        let channel = self.codec.channel;
        // postcard-rpc has no framing in packets, whatever it has on a stream.
        if channel.is_a_stream() && !(chunk.ends_packet && channel.is_postcard_rpc) {
            return self.feed_stream(&chunk.bytes, handle);
        }
        // Keeping one byte more than `max_frame` is enough to report that the frame is too long.
        let room = (self.codec.layout.max_frame + 1).saturating_sub(self.raw.len());
        self.raw.extend(&chunk.bytes[..room.min(chunk.bytes.len())]);
        self.taken += chunk.bytes.len() as u64;
        if chunk.ends_packet { self.end_packet(handle) } else { Ok(()) }
    }

    fn feed_stream<E>(
        &mut self,
        mut input: &[u8],
        handle: &mut impl Handler<'c, E>,
    ) -> Result<(), E> {
        let layout = self.codec.layout;
        self.taken += input.len() as u64;
        while !input.is_empty() {
            self.deframer.skip_gap(layout.framing, &mut input);
            self.report_if_skip_ended(handle)?;
            if self.raw.is_empty() {
                self.start = self.taken - input.len() as u64;
            }
            let before = input;
            let found = self.deframer.feed(layout, &mut self.buffer, &mut input);
            self.raw.extend(&before[..before.len() - input.len()]);
            if let Some(found) = found {
                self.report(|side| found.map(|content| &side.buffer[content]), handle)?;
                self.report_if_skip_ended(handle)?;
            }
        }
        Ok(())
    }

    fn end_packet<E>(&mut self, handle: &mut impl Handler<'c, E>) -> Result<(), E> {
        self.report(|side| Ok(&side.raw), handle)?;
        let start = std::mem::replace(&mut self.start, self.taken);
        self.report_skipped(END_OF_LONG_FRAME, self.taken - start, handle)
    }

    fn finish<E>(&mut self, is_whole: bool, handle: &mut impl Handler<'c, E>) -> Result<(), E> {
        if !self.codec.channel.is_a_stream() && !self.raw.is_empty() {
            match is_whole {
                true => self.end_packet(handle)?,
                false => self.report(|_| Err(FrameError::CutOff), handle)?,
            }
        }
        match self.deframer.finish() {
            Ok(()) => Ok(()),
            Err(error @ FrameError::Skipped { bytes }) => {
                self.report_skipped(&error.to_string(), bytes, handle)
            }
            Err(error) => self.report(|_| Err(error), handle),
        }
    }

    /// Decodes and reports the current frame, whose `content` lies in one of this side's buffers.
    fn report<E>(
        &mut self,
        content: impl FnOnce(&Self) -> Result<&[u8], FrameError>,
        handle: &mut impl Handler<'c, E>,
    ) -> Result<(), E> {
        let content = content(self);
        let frame = self.codec.decode(content.clone());
        let too_long_at = frame.is_too_long().then_some(self.start);
        let Self { ref codec, ref raw, to, start: offset, time, .. } = *self;
        handle(Event::Frame(&Found { frame, codec, to, offset, time, raw, content }))?;
        self.too_long_at = too_long_at;
        self.raw.clear();
        Ok(())
    }

    fn report_if_skip_ended<E>(&mut self, handle: &mut impl Handler<'c, E>) -> Result<(), E> {
        if self.deframer.is_skipping() {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.skipped, self.deframer.skipped());
        self.report_skipped(END_OF_LONG_FRAME, self.skipped - before, handle)
    }

    /// Reports that the last frame hid so many `bytes`. Does nothing unless it was too long.
    fn report_skipped<E>(
        &mut self,
        why: &str,
        bytes: u64,
        handle: &mut impl Handler<'c, E>,
    ) -> Result<(), E> {
        let Some(offset) = self.too_long_at.take() else { return Ok(()) };
        let to = self.codec.to.map(|to| to.to_string());
        handle(Event::Skipped(Skipped { time: self.time, offset, to, error: why, bytes }))
    }
}
