//! What lies around a header and payload: the CRC, and then the framing.

use super::error::FrameError;
use super::{cobs, shift};

/// What tells where a frame ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// A zero, after content that is encoded to have none.
    Cobs,
    /// A varint length in front.
    Varint,
    /// A length of this many bytes in front, the lowest first.
    LittleEndian(u8),
    /// The same with the highest first.
    BigEndian(u8),
    /// The transport.
    Transport,
}

impl Framing {
    /// The length of the longest frame for `content` bytes.
    #[inline]
    pub const fn framed_len(self, content: usize) -> usize {
        content.saturating_add(match self {
            Self::Cobs => (content / cobs::FULL_BLOCK).wrapping_add(2),
            Self::Varint => {
                usize::BITS.wrapping_sub((content | 1).leading_zeros()).div_ceil(7) as _
            }
            Self::LittleEndian(width) | Self::BigEndian(width) => width as usize,
            Self::Transport => 0,
        })
    }

    /// Writes `length` so that it fills `prefix`.
    #[inline(always)]
    fn write_length(self, mut length: usize, prefix: &mut [u8]) {
        let (bits, mark) = if self == Self::Varint { (7, 0x80) } else { (8, 0) };
        let mut slots = prefix.iter_mut();
        let is_reversed = matches!(self, Self::BigEndian(_));
        while let Some(slot) = if is_reversed { slots.next_back() } else { slots.next() } {
            *slot = length as u8 | if slots.len() > 0 { mark } else { 0 };
            length = length.wrapping_shr(bits);
        }
    }
}

/// How the frames of one channel lie in a stream.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// What tells where a frame ends.
    pub framing: Framing,
    /// The length of the CRC, which is zero if there is none.
    pub crc_len: usize,
    /// The most bytes of header, payload and CRC.
    pub max_frame: usize,
}

impl Layout {
    /// The most that the frame takes for a header and payload of `length` bytes.
    #[inline(always)]
    pub fn room_for(self, length: usize) -> Result<usize, FrameError> {
        match length.saturating_add(self.crc_len) {
            content if content > self.max_frame => Err(FrameError::TooLong),
            content => Ok(self.framing.framed_len(content)),
        }
    }

    /// Makes a frame of the header and payload in the first `length` bytes of `buffer`.
    #[inline(always)]
    pub fn seal<Crc: AsRef<[u8]>>(
        self,
        buffer: &mut [u8],
        length: usize,
        crc_of: impl FnOnce(&[u8]) -> Crc,
    ) -> Result<&mut [u8], FrameError> {
        let (most, content_len) = (self.room_for(length)?, length.wrapping_add(self.crc_len));
        let content = buffer.get_mut(..content_len).ok_or(FrameError::BufferTooSmall)?;
        if let Some((checked, crc)) = content.split_at_mut_checked(length) {
            shift::copy(crc_of(checked).as_ref(), crc);
        }
        let (before, after) = match self.framing {
            Framing::Cobs => (cobs::overhead(content), 1),
            _ => (most.wrapping_sub(content_len), 0),
        };
        let end = before.wrapping_add(content_len);
        let frame = buffer.get_mut(..end.wrapping_add(after)).ok_or(FrameError::BufferTooSmall)?;
        let (front, delimiter) = frame.split_at_mut_checked(end).unwrap_or_default();
        shift::copy(&[0], delimiter);
        shift::up(front, before);
        match self.framing {
            Framing::Cobs => cobs::encode(front, before),
            other => other.write_length(content_len, front.get_mut(..before).unwrap_or_default()),
        }
        Ok(frame)
    }

    /// Checks the length and CRC of a frame's content, and returns its header and payload.
    #[inline(always)]
    pub fn open<Crc: AsRef<[u8]>>(
        self,
        content: &[u8],
        crc_of: impl FnOnce(&[u8]) -> Crc,
    ) -> Result<&[u8], FrameError> {
        if content.len() > self.max_frame {
            return Err(FrameError::TooLong);
        }
        let length = content.len().checked_sub(self.crc_len).ok_or(FrameError::BadCrc)?;
        let (checked, crc) = content.split_at_checked(length).unwrap_or_default();
        let is_right =
            crc.iter().zip(crc_of(checked).as_ref()).all(|(ours, theirs)| ours == theirs);
        if is_right { Ok(checked) } else { Err(FrameError::BadCrc) }
    }
}
