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
    pub const NEW: Self = Self { state: DeframerState::Start, taken: 0, length: 0 };

    /// Whether part of a frame has been received, and not yet reported as a frame or an error.
    #[inline]
    pub fn is_inside_frame(&self) -> bool {
        self.state == DeframerState::Content || self.taken > 0
    }

    /// Resets the deframer. Returns `CutOff` if that discards an incomplete frame.
    #[inline]
    pub fn finish(&mut self) -> Result<(), FrameError> {
        let was_inside_frame = mem::replace(self, Self::NEW).is_inside_frame();
        if was_inside_frame { Err(FrameError::CutOff) } else { Ok(()) }
    }

    /// Consumes bytes from the front of `input`, up to and including the byte that completes a
    /// frame or shows it to be invalid.
    #[inline(always)]
    pub fn feed(&mut self, layout: Layout, buffer: &mut [u8], input: &mut &[u8]) -> FeedResult {
        self.skip_gap(layout.framing, input);
        match layout.framing {
            Framing::Cobs => self.feed_cobs(buffer, input),
            _ => self.feed_length_prefixed(layout, buffer, input),
        }
    }

    /// Discards the input before the next frame: the rest of a frame that was too long, and any
    /// zeros between COBS frames.
    #[inline(always)]
    pub fn skip_gap(&mut self, framing: Framing, input: &mut &[u8]) {
        if self.state == DeframerState::Skipping {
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
        if let Some(rest) = end.and_then(|end| input.get(end..)) {
            *self = Self::NEW;
            *input = rest;
        } else {
            self.length = self.length.saturating_sub(mem::take(input).len() as u64);
        }
    }

    #[inline(always)]
    fn feed_cobs(&mut self, buffer: &mut [u8], input: &mut &[u8]) -> FeedResult {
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
            return Some(Err(FrameError::TooLong));
        }
        Some(cobs::decode(blocks).map(|end| 1..end).ok_or(FrameError::BadFraming))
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
                *self = Self::NEW;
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
        *self = Self::NEW;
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
