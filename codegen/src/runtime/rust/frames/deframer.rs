//! Finding frame boundaries in a byte stream that arrives in chunks of any size.

use core::mem;
use core::ops::Range;

use super::error::FrameError;
use super::layout::{Framing, Layout};
use super::{byte_copy, cobs};

/// The state machine that splits a byte stream into frames. It collects each frame in a buffer that
/// the caller passes to `feed`, which must hold `Framing::framed_len(max_frame)` bytes.
#[derive(Clone, Copy, Debug)]
pub struct Deframer {
    state: DeframerState,
    /// The number of bytes received so far of the current length prefix, or of the current frame's
    /// content.
    taken: usize,
    /// The value of the frame's length prefix, as far as it has been read. While a frame that is
    /// too long is being discarded, the number of its bytes that are still to come.
    length: u64,
    /// The number of bytes discarded so far of the frame that is being skipped.
    skipped_of_frame: u64,
    /// The number of bytes discarded from all frames that were too long.
    skipped: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum DeframerState {
    /// The deframer is between frames or inside a length prefix. COBS frames have no prefix, so
    /// they are collected entirely in this state.
    Start,
    /// The deframer has read a length prefix, and is collecting the bytes that follow it.
    Content,
    /// The deframer is discarding the rest of a frame that it reported as too long.
    Skipping,
}

/// The result of [`Deframer::feed`]: the range of the buffer that holds a complete frame's content,
/// a framing error, or `None` if the input ran out before the frame ended.
pub type FeedResult = Option<Result<Range<usize>, FrameError>>;

impl Deframer {
    /// A deframer that expects the start of a frame.
    pub const NEW: Self =
        Self { state: DeframerState::Start, taken: 0, length: 0, skipped_of_frame: 0, skipped: 0 };

    /// Returns the number of bytes discarded so far from all frames that were too long.
    #[inline]
    pub fn skipped(&self) -> u64 {
        self.skipped
    }

    /// Whether the deframer is discarding the rest of a frame that it reported as too long.
    #[inline]
    pub fn is_skipping(&self) -> bool {
        self.state == DeframerState::Skipping
    }

    /// Makes the next byte start a frame. Fails if the last frame has not ended.
    #[inline]
    pub fn finish(&mut self) -> Result<(), FrameError> {
        let result = match self.state {
            DeframerState::Start if self.taken == 0 => Ok(()),
            DeframerState::Start | DeframerState::Content => Err(FrameError::CutOff),
            DeframerState::Skipping => Err(FrameError::Skipped { bytes: self.skipped_of_frame }),
        };
        self.expect_next_frame();
        result
    }

    #[inline(always)]
    fn expect_next_frame(&mut self) {
        *self = Self { skipped: self.skipped, ..Self::NEW };
    }

    /// Consumes bytes from the front of `input`, up to and including the byte that completes a
    /// frame or shows it to be invalid.
    #[inline(always)]
    pub fn feed(&mut self, layout: Layout, buffer: &mut [u8], input: &mut &[u8]) -> FeedResult {
        self.skip_gap(layout.framing, input);
        match layout.framing {
            Framing::Cobs => self.feed_cobs(layout, buffer, input),
            _ => self.feed_length_prefixed(layout, buffer, input),
        }
    }

    /// Discards the input before the next frame: the rest of a frame that was too long, and any
    /// zeros between COBS frames.
    #[inline(always)]
    pub fn skip_gap(&mut self, framing: Framing, input: &mut &[u8]) {
        if self.is_skipping() {
            self.skip(framing, input);
        }
        if framing == Framing::Cobs && self.taken == 0 {
            while let [0, rest @ ..] = input {
                *input = rest;
            }
        }
    }

    #[cold]
    fn skip(&mut self, framing: Framing, input: &mut &[u8]) {
        let end = match framing {
            Framing::Cobs => input.iter().position(|byte| *byte == 0),
            _ => usize::try_from(self.length).ok(),
        };
        if let Some((last, rest)) = end.and_then(|end| input.split_at_checked(end)) {
            self.count_as_skipped(last.len());
            self.expect_next_frame();
            *input = rest;
        } else {
            let count = mem::take(input).len();
            self.count_as_skipped(count);
            self.length = self.length.saturating_sub(count as u64);
        }
    }

    #[inline(always)]
    fn count_as_skipped(&mut self, count: usize) {
        self.skipped_of_frame = self.skipped_of_frame.wrapping_add(count as u64);
        self.skipped = self.skipped.wrapping_add(count as u64);
    }

    #[inline(always)]
    fn feed_cobs(&mut self, layout: Layout, buffer: &mut [u8], input: &mut &[u8]) -> FeedResult {
        // `buffer` is sized for the longest COBS frame including its final zero, but that zero is
        // never stored. Exclude the last byte of `buffer`, so that a frame that is one byte too
        // long is rejected.
        let room = buffer.split_last_mut().and_then(|(_, room)| room.get_mut(self.taken..));
        let copied = cobs::copy_to_zero(input, room.unwrap_or_default());
        self.taken = self.taken.wrapping_add(copied);
        let (next, rest) = mem::take(input).get(copied..)?.split_first()?;
        *input = rest;
        let blocks = buffer.get_mut(..mem::take(&mut self.taken)).unwrap_or_default();
        if *next != 0 {
            self.state = DeframerState::Skipping;
            self.count_as_skipped(blocks.len().wrapping_add(1));
            return Some(Err(FrameError::TooLong));
        }
        let Some(end) = cobs::decode(blocks) else { return Some(Err(FrameError::BadFraming)) };
        // Content with many zeros needs fewer code bytes than `buffer` has room for, so a frame can
        // fit in `buffer` and still be too long.
        if end > layout.max_frame.saturating_add(1) {
            self.skipped = self.skipped.wrapping_add(blocks.len() as u64);
            return Some(Err(FrameError::TooLong));
        }
        Some(Ok(1..end))
    }

    #[inline(always)]
    fn feed_length_prefixed(
        &mut self,
        layout: Layout,
        buffer: &mut [u8],
        input: &mut &[u8],
    ) -> FeedResult {
        if self.state != DeframerState::Content {
            if let Err(error) = self.read_length(layout.framing, input)? {
                self.expect_next_frame();
                return Some(Err(error));
            }
            self.taken = 0;
            if self.length > layout.max_frame as u64 {
                self.state = DeframerState::Skipping;
                return Some(Err(FrameError::TooLong));
            }
            self.state = DeframerState::Content;
        }
        let length = self.length as usize;
        let room = buffer.get_mut(self.taken..length).unwrap_or_default();
        byte_copy::copy(input, room);
        let Some(rest) = input.get(room.len()..) else {
            self.taken = self.taken.wrapping_add(mem::take(input).len());
            return None;
        };
        self.expect_next_frame();
        *input = rest;
        Some(Ok(0..length))
    }

    #[inline(always)]
    fn read_length(
        &mut self,
        framing: Framing,
        input: &mut &[u8],
    ) -> Option<Result<(), FrameError>> {
        loop {
            let (byte, rest) = input.split_first()?;
            let byte = u64::from(*byte);
            let position = self.taken as u32;
            self.taken = self.taken.wrapping_add(1);
            *input = rest;
            let is_last = match framing {
                Framing::LittleEndian(width) => {
                    self.length |= byte.wrapping_shl(position.wrapping_mul(8));
                    self.taken == usize::from(width)
                }
                Framing::BigEndian(width) => {
                    self.length = self.length << 8 | byte;
                    self.taken == usize::from(width)
                }
                // The tenth byte of a 64-bit varint may hold only one bit.
                _ if position == 9 && byte > 1 => return Some(Err(FrameError::BadFraming)),
                _ => {
                    self.length |= (byte & 0x7f).wrapping_shl(position.wrapping_mul(7));
                    byte < 0x80
                }
            };
            if is_last {
                return Some(Ok(()));
            }
        }
    }
}
