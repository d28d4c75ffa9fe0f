//! Adding and checking the CRC and framing around a frame's header and body.

use super::error::FrameError;
use super::{byte_copy, cobs};

/// How the end of a frame is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// The content is COBS-encoded to remove its zeros, and a zero byte ends the frame.
    Cobs,
    /// The frame starts with its content's length, as a varint.
    Varint,
    /// The frame starts with its content's length, as a little-endian integer of this many bytes.
    LittleEndian(u8),
    /// The frame starts with its content's length, as a big-endian integer of this many bytes.
    BigEndian(u8),
    /// The frame has no length prefix or terminator, because the transport (such as UDP) keeps
    /// messages separate.
    Transport,
}

impl Framing {
    /// Returns the maximum length of a frame whose header, body and CRC total `content` bytes.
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

    /// Writes `length` as a length prefix that exactly fills `prefix`.
    #[inline(always)]
    fn write_length(self, mut length: usize, prefix: &mut [u8]) {
        let (bits, continuation_bit) = if self == Self::Varint { (7, 0x80) } else { (8, 0) };
        let mut slots = prefix.iter_mut();
        let is_reversed = matches!(self, Self::BigEndian(_));
        while let Some(slot) = if is_reversed { slots.next_back() } else { slots.next() } {
            *slot = length as u8 | if slots.len() > 0 { continuation_bit } else { 0 };
            length = length.wrapping_shr(bits);
        }
    }
}

/// The framing, CRC length and size limit of one channel's frames.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// How the end of a frame is marked.
    pub framing: Framing,
    /// The length of the CRC in bytes, or zero if the channel has no CRC.
    pub crc_len: usize,
    /// The maximum total length of a frame's header, body and CRC.
    pub max_frame: usize,
}

impl Layout {
    /// Returns the maximum length of a frame whose header and body total `length` bytes, or
    /// `TooLong` if those bytes and the CRC together exceed `max_frame`.
    #[inline(always)]
    pub fn room_for(self, length: usize) -> Result<usize, FrameError> {
        match length.saturating_add(self.crc_len) {
            content if content > self.max_frame => Err(FrameError::TooLong),
            content => Ok(self.framing.framed_len(content)),
        }
    }

    /// Adds the CRC and framing, in place, to the header and body in `buffer[..length]`. Returns
    /// the finished frame.
    #[inline(always)]
    pub fn seal<Crc: AsRef<[u8]>>(
        self,
        buffer: &mut [u8],
        length: usize,
        crc_of: impl FnOnce(&[u8]) -> Crc,
    ) -> Result<&mut [u8], FrameError> {
        let max_len = self.room_for(length)?;
        let content_len = length.wrapping_add(self.crc_len);
        let content = buffer.get_mut(..content_len).ok_or(FrameError::BufferTooSmall)?;
        if let Some((checked, crc)) = content.split_at_mut_checked(length) {
            byte_copy::copy(crc_of(checked).as_ref(), crc);
        }
        let (before, after) = match self.framing {
            Framing::Cobs => (cobs::overhead(content), 1),
            _ => (max_len.wrapping_sub(content_len), 0),
        };
        let end = before.wrapping_add(content_len);
        let frame = buffer.get_mut(..end.wrapping_add(after)).ok_or(FrameError::BufferTooSmall)?;
        let (front, delimiter) = frame.split_at_mut_checked(end).unwrap_or_default();
        byte_copy::copy(&[0], delimiter);
        byte_copy::shift_up(front, before);
        match self.framing {
            Framing::Cobs => cobs::encode(front, before),
            other => other.write_length(content_len, front.get_mut(..before).unwrap_or_default()),
        }
        Ok(frame)
    }

    /// Checks the length and CRC of `content`, a frame whose COBS encoding or length prefix is
    /// already removed. Returns its header and body, without the CRC.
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
        let is_valid = crc
            .iter()
            .zip(crc_of(checked).as_ref())
            .all(|(received, computed)| received == computed);
        if is_valid { Ok(checked) } else { Err(FrameError::BadCrc) }
    }
}
