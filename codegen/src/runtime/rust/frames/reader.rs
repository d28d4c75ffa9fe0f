//! The reader that is fed bytes.

use core::fmt;
use core::ops::Range;

use super::channel::{Buffer, Channel};
use super::deframer::Deframer;
use super::error::FrameError;
use super::layout::Framing;

/// Turns the bytes of a stream, in any pieces, into the frames of the channel `C`.
///
/// It does no I/O, and its one buffer holds one frame.
pub struct FrameReader<C: Channel> {
    deframer: Deframer,
    /// Where the buffer has the header and payload of the frame that has just ended.
    content: Range<usize>,
    pub(crate) limits: C::Limits,
    buffer: C::Buffer,
}

impl<C: Channel> FrameReader<C> {
    /// A reader that is at the start of a frame.
    pub const fn new() -> Self {
        const {
            let is_a_stream = !matches!(C::LAYOUT.framing, Framing::Transport);
            assert!(is_a_stream, "a channel with no framing has no reader: use its `decode`");
        }
        Self { deframer: Deframer::NEW, content: 0..0, limits: C::LIMITS, buffer: Buffer::NEW }
    }

    /// Takes bytes from the front of `input` until it has a frame, or knows that one is bad.
    ///
    /// It returns `None` once it has taken them all, so call it until then.
    #[inline]
    pub fn feed(&mut self, input: &mut &[u8]) -> Option<Result<C::Frame<'_>, FrameError>> {
        Some(self.gather(input)?.and_then(|()| self.decode()))
    }

    /// The header and payload of the frame that was just returned, even if they did not decode.
    ///
    /// It is empty unless that frame's framing, length and CRC were right.
    #[inline]
    pub fn content(&self) -> &[u8] {
        self.buffer.as_ref().get(self.content.clone()).unwrap_or_default()
    }

    /// Says that the stream has ended or paused, so that the next byte starts a frame.
    ///
    /// # Errors
    ///
    /// [`FrameError::CutOff`], if that drops part of a frame.
    #[inline]
    pub fn finish(&mut self) -> Result<(), FrameError> {
        self.content = 0..0;
        self.deframer.finish()
    }

    /// The first half of [`Self::feed`], which borrows nothing and so can stand in a loop.
    #[inline]
    pub(super) fn gather(&mut self, input: &mut &[u8]) -> Option<Result<(), FrameError>> {
        self.content = 0..0;
        let buffer = self.buffer.room(|| C::LAYOUT.framing.framed_len(C::LAYOUT.max_frame));
        let found = self.deframer.feed(C::LAYOUT, buffer, input)?;
        Some(found.and_then(|Range { start, end }| {
            let content = C::LAYOUT.open(buffer.get(start..end).unwrap_or_default(), C::crc)?;
            self.content = start..start.wrapping_add(content.len());
            Ok(())
        }))
    }

    #[inline]
    pub(super) fn decode(&self) -> Result<C::Frame<'_>, FrameError> {
        C::read(self.content(), &self.limits)
    }
}

impl<C: Channel> Default for FrameReader<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Channel> Clone for FrameReader<C> {
    fn clone(&self) -> Self {
        let (content, limits) = (self.content.clone(), self.limits.clone());
        Self { deframer: self.deframer, content, limits, buffer: self.buffer.clone() }
    }
}

impl<C: Channel> fmt::Debug for FrameReader<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FrameReader").field("channel", &C::NAME).finish_non_exhaustive()
    }
}
