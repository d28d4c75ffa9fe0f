//! A frame as the monitor keeps it: as its bytes, which take far less memory than its value.

use std::io;

use crate::contract::Direction;
use crate::inspect::chunk::Time;
use crate::inspect::splitter::{Found, Splitter};
use crate::runtime::frames::error::FrameError;
use crate::value::{Frame, TraceEntry};

/// A frame with more bytes takes too long to decode again each time that the screen is drawn.
const LARGE: usize = 4 << 10;
/// How many bytes of a value's JSON the list can show.
const LISTED_BYTES: usize = 1024;

pub struct Entry<'c> {
    /// The frame's position in the stream, counting both directions, from 1.
    pub number: u64,
    pub time: Option<Time>,
    pub to: Direction,
    pub message: Option<&'c str>,
    pub is_bad: bool,
    /// The frame's header, body and CRC. If there is a `framing_error`, it has its framing too.
    pub bytes: Box<[u8]>,
    framing_error: Option<Box<FrameError>>,
    /// The frame's line in the list, if the frame is large.
    line: Option<Box<str>>,
}

impl<'c> Entry<'c> {
    pub fn new(number: u64, found: &Found<'_, 'c>) -> Self {
        let is_large = found.traced_bytes().len() > LARGE;
        Self {
            number,
            time: found.time,
            to: found.to,
            message: found.frame.message,
            is_bad: found.frame.error().is_some(),
            bytes: found.traced_bytes().into(),
            framing_error: found.content.clone().err().map(Box::new),
            line: is_large.then(|| summary(&found.frame, LISTED_BYTES).into()),
        }
    }

    pub fn is_large(&self) -> bool {
        self.line.is_some()
    }

    /// The start of the frame's [`summary`].
    pub fn line(&self, splitter: &Splitter<'c>) -> String {
        let decoded = || self.frame(splitter).map(|frame| summary(&frame, LISTED_BYTES));
        self.line.as_deref().map(String::from).or_else(decoded).unwrap_or_default()
    }

    /// Decodes the frame again, with the codecs of the splitter that found it.
    pub fn frame(&self, splitter: &Splitter<'c>) -> Option<Frame<'c>> {
        let content = self.framing_error.as_deref().map_or(Ok(&*self.bytes), |it| Err(it.clone()));
        Some(splitter.codec(self.to)?.decode(content))
    }

    /// With `only`, the trace may lack all but the entries at those paths.
    pub fn trace(&self, splitter: &Splitter<'c>, only: Option<&[&str]>) -> Vec<TraceEntry> {
        let parts = splitter.codec(self.to).zip(self.frame(splitter));
        parts.map(|(codec, frame)| codec.trace(&self.bytes, &frame, only)).unwrap_or_default()
    }
}

/// The frame's message, and then its value as JSON or its error. The value is cut after about
/// `limit` bytes. The text may hold control characters.
pub fn summary(frame: &Frame<'_>, limit: usize) -> String {
    let name = frame.message.map(|name| format!("{name} ")).unwrap_or_default();
    match &frame.payload {
        Ok(payload) => name + &json_up_to(payload, limit),
        Err(fault) => format!("{name}{fault}"),
    }
}

pub fn json_up_to(value: &impl serde::Serialize, limit: usize) -> String {
    let mut start = Start { bytes: Vec::with_capacity(128), limit };
    let is_cut = serde_json::to_writer(&mut start, value).is_err();
    String::from_utf8_lossy(&start.bytes).into_owned() + if is_cut { "…" } else { "" }
}

/// A writer that takes no more than `limit` bytes.
struct Start {
    bytes: Vec<u8>,
    limit: usize,
}

impl io::Write for Start {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = bytes.len().min(self.limit - self.bytes.len());
        self.bytes.extend(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
