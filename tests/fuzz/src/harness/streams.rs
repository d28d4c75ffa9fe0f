//! Checks each channel's reader against a simple model of its framing, which parses the whole
//! stream at once.

#![allow(dead_code, unused_macros, reason = "the contract may have no channels")]

use contract_oracle::{Channel, read_whole};

/// A function that splits a whole stream into its frames.
type Model = fn(&[u8]) -> Vec<ModelFrame>;

struct ModelFrame {
    /// The frame's content, or `None` if the frame is malformed or cut off.
    content: Option<Vec<u8>>,
    /// The number of the frame's bytes that a reader skips, which is zero unless it is too long.
    skipped: usize,
}

/// A channel whose frames arrive in a byte stream, with a simple reference parser (`model`) that
/// its generated reader is checked against.
pub struct Stream {
    channel: Channel,
    model: Model,
    /// Returns a frame's content without its CRC, or `None` if the content is too long or the CRC
    /// is wrong.
    strip_crc: fn(&[u8]) -> Option<&[u8]>,
}

macro_rules! stream {
    ($module:ident) => {{
        use crate::channels::{Channel, $module::Channel as Own, $module::MAX_FRAME};
        use crate::runtime::frames::layout::Framing;

        Stream {
            channel: contract_oracle::stream!(crate::channels::$module),
            model: |stream| match Own::LAYOUT.framing {
                Framing::LittleEndian(width) => {
                    by_length(stream, MAX_FRAME, |it| fixed(it, width, false))
                }
                Framing::BigEndian(width) => {
                    by_length(stream, MAX_FRAME, |it| fixed(it, width, true))
                }
                Framing::Varint => by_length(stream, MAX_FRAME, varint),
                _ => by_cobs(stream, MAX_FRAME),
            },
            strip_crc: |content| {
                let length = content.len().checked_sub(Own::LAYOUT.crc_len)?;
                let (checked, crc) = content.split_at(length);
                let fits = content.len() <= MAX_FRAME;
                (fits && Own::crc(checked) == crc).then_some(checked)
            },
        }
    }};
}

/// Every channel of the fuzzed contract that has stream framing.
pub static STREAMS: &[Stream] = streams!(stream);

impl Stream {
    /// Runs the channel's generated reader on `stream`, both whole and in pieces of `length` bytes.
    /// Panics if it finds different frames than the reference parser `self.model` does.
    pub fn check(&self, stream: &[u8], length: usize) {
        let reads = self.channel.check_stream(stream, length);
        let frames = (self.model)(stream);
        let skipped: usize = frames.iter().map(|frame| frame.skipped).sum();
        let found = (reads.frames.len(), reads.skipped);
        assert_eq!(found, (frames.len(), skipped as u64), "{}: {reads:?}", self.channel.name);
        for (read, ModelFrame { content, .. }) in reads.frames.iter().zip(&frames) {
            let expected = content.as_deref().and_then(self.strip_crc);
            assert_eq!(read.content, expected.unwrap_or_default(), "{}", self.channel.name);
            assert!(expected.is_some() || read.frame.is_err(), "{}: {read:?}", self.channel.name);
        }
    }
}

fn by_cobs(stream: &[u8], max_frame: usize) -> Vec<ModelFrame> {
    let frames = stream.split_inclusive(|byte| *byte == 0).filter(|frame| *frame != [0]);
    let model = |frame: &[u8]| {
        let complete = frame.strip_suffix(&[0]);
        let content = complete.and_then(|blocks| cobs::decode_vec(blocks).ok());
        let length = complete.unwrap_or(frame).len();
        // COBS adds one code byte, and at most one more for each 254 bytes of content.
        let is_too_long = length > max_frame + 1 + max_frame / 254
            || content.as_ref().is_some_and(|content| content.len() > max_frame);
        ModelFrame { content, skipped: if is_too_long { length } else { 0 } }
    };
    frames.map(model).collect()
}

/// Splits a stream of length-prefixed frames. `take_length` consumes one prefix, and returns `None`
/// if it is malformed or cut off.
fn by_length(
    mut stream: &[u8],
    max_frame: usize,
    take_length: impl Fn(&mut &[u8]) -> Option<u64>,
) -> Vec<ModelFrame> {
    let mut frames = Vec::new();
    while !stream.is_empty() {
        let length = take_length(&mut stream).map(|it| it.try_into().unwrap_or(usize::MAX));
        let skipped = length.filter(|it| *it > max_frame).map_or(0, |it| it.min(stream.len()));
        let content = length.and_then(|length| take(&mut stream, length)).map(Vec::from);
        frames.push(ModelFrame { content, skipped });
    }
    frames
}

fn take<'a>(stream: &mut &'a [u8], length: usize) -> Option<&'a [u8]> {
    stream.split_off(..length.min(stream.len())).filter(|taken| taken.len() == length)
}

fn fixed(stream: &mut &[u8], width: u8, is_big_endian: bool) -> Option<u64> {
    let bytes = take(stream, width.into())?.iter();
    let append = |number, byte: &u8| number << 8 | u64::from(*byte);
    Some(if is_big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) })
}

fn varint(stream: &mut &[u8]) -> Option<u64> {
    let last = stream.iter().take(10).position(|byte| *byte < 0x80).unwrap_or(9);
    read_whole(take(stream, last + 1)?)
}
