//! Finding frames in a stream that comes in any pieces.

use core::mem;
use core::ops::Range;

use super::error::FrameError;
use super::layout::{Framing, Layout};
use super::{cobs, shift};

/// How far a stream has got. Its owner holds the buffer, of `framed_len(max_frame)` bytes.
#[derive(Clone, Copy, Debug)]
pub struct Deframer {
    stage: Stage,
    /// How many bytes of this stage have come.
    taken: usize,
    /// The length in front, as far as it has come. While skipping, what is left of it.
    length: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// In the length, or anywhere in a COBS frame.
    Start,
    Content,
    /// In a frame that was reported as too long.
    Skipping,
}

/// Where in the buffer a frame's content lies. There is none if the input ends first.
pub type Gathered = Option<Result<Range<usize>, FrameError>>;

impl Deframer {
    /// One that is between frames.
    pub const NEW: Self = Self { stage: Stage::Start, taken: 0, length: 0 };

    /// Whether it holds part of a frame that it has not reported.
    #[inline]
    pub fn is_in_a_frame(&self) -> bool {
        self.stage == Stage::Content || self.taken > 0
    }

    /// Starts again, and says whether that drops part of a frame.
    #[inline]
    pub fn finish(&mut self) -> Result<(), FrameError> {
        let was_in_a_frame = mem::replace(self, Self::NEW).is_in_a_frame();
        if was_in_a_frame { Err(FrameError::CutOff) } else { Ok(()) }
    }

    /// Takes bytes from the front of `input`, and stops after the one that ends or dooms a frame.
    #[inline(always)]
    pub fn feed(&mut self, layout: Layout, buffer: &mut [u8], input: &mut &[u8]) -> Gathered {
        self.pass_gap(layout.framing, input);
        match layout.framing {
            Framing::Cobs => self.up_to_a_zero(buffer, input),
            _ => self.by_length(layout, buffer, input),
        }
    }

    /// Drops what comes before the next frame: the rest of one that was too long, and idle zeros.
    #[inline(always)]
    pub fn pass_gap(&mut self, framing: Framing, input: &mut &[u8]) {
        if self.stage == Stage::Skipping {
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
            (*self, *input) = (Self::NEW, rest);
        } else {
            self.length = self.length.saturating_sub(mem::take(input).len() as u64);
        }
    }

    #[inline(always)]
    fn up_to_a_zero(&mut self, buffer: &mut [u8], input: &mut &[u8]) -> Gathered {
        // The zero itself is never kept.
        let room = buffer.split_last_mut().and_then(|(_, room)| room.get_mut(self.taken..));
        let copied = cobs::copy_to_zero(input, room.unwrap_or_default());
        self.taken = self.taken.wrapping_add(copied);
        let (next, rest) = mem::take(input).get(copied..)?.split_first()?;
        *input = rest;
        let blocks = buffer.get_mut(..mem::take(&mut self.taken)).unwrap_or_default();
        if *next != 0 {
            self.stage = Stage::Skipping;
            return Some(Err(FrameError::TooLong));
        }
        Some(cobs::decode(blocks).map(|end| 1..end).ok_or(FrameError::BadFraming))
    }

    #[inline(always)]
    fn by_length(&mut self, layout: Layout, buffer: &mut [u8], input: &mut &[u8]) -> Gathered {
        if self.stage != Stage::Content {
            if let Err(error) = self.read_length(layout.framing, input)? {
                *self = Self::NEW;
                return Some(Err(error));
            }
            self.taken = 0;
            if self.length > layout.max_frame as u64 {
                self.stage = Stage::Skipping;
                return Some(Err(FrameError::TooLong));
            }
            self.stage = Stage::Content;
        }
        let length = self.length as usize;
        let room = buffer.get_mut(self.taken..length).unwrap_or_default();
        shift::copy(input, room);
        let Some(rest) = input.get(room.len()..) else {
            self.taken = self.taken.wrapping_add(mem::take(input).len());
            return None;
        };
        (*self, *input) = (Self::NEW, rest);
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
            let (byte, place) = (u64::from(*byte), self.taken as u32);
            (self.taken, *input) = (self.taken.wrapping_add(1), rest);
            let is_last = match framing {
                Framing::LittleEndian(width) => {
                    self.length |= byte.wrapping_shl(place.wrapping_mul(8));
                    self.taken == usize::from(width)
                }
                Framing::BigEndian(width) => {
                    self.length = self.length << 8 | byte;
                    self.taken == usize::from(width)
                }
                // The tenth byte of a varint has room for one bit.
                _ if place == 9 && byte > 1 => return Some(Err(FrameError::BadFraming)),
                _ => {
                    self.length |= (byte & 0x7f).wrapping_shl(place.wrapping_mul(7));
                    byte < 0x80
                }
            };
            if is_last {
                return Some(Ok(()));
            }
        }
    }
}
