//! `FrameReader`, which decodes frames from bytes that the caller supplies.

use core::fmt;
use core::ops::Range;

use super::channel::{Buffer, Channel};
use super::deframer::Deframer;
use super::error::FrameError;
use super::layout::Framing;

/// Decodes the frames of the channel `C` from a byte stream that arrives in chunks of any size.
///
/// The reader does no I/O. It has a single buffer, large enough for one frame.
pub struct FrameReader<C: Channel> {
    pub(super) deframer: Deframer,
    /// The range of `buffer` that holds the header and body of the frame that was just completed.
    content: Range<usize>,
    pub(crate) limits: C::Limits,
    buffer: C::Buffer,
}

impl<C: Channel> FrameReader<C> {
    /// Creates a reader that expects the start of a frame.
    pub const fn new() -> Self {
        const {
            let is_a_stream = !matches!(C::LAYOUT.framing, Framing::Transport);
            assert!(is_a_stream, "a channel with no framing has no reader: use its `decode`");
        }
        Self { deframer: Deframer::NEW, content: 0..0, limits: C::LIMITS, buffer: Buffer::NEW }
    }

    /// Consumes bytes from the front of `input` until a frame is complete or is known to be
    /// invalid.
    ///
    /// Returns `None` once all of `input` is consumed, so call this method in a loop until then.
    #[inline]
    pub fn feed(&mut self, input: &mut &[u8]) -> Option<Result<C::Frame<'_>, FrameError>> {
        Some(self.gather(input)?.and_then(|()| self.decode()))
    }

    /// Returns the header and body of the frame that was just returned, even if they failed to
    /// decode.
    ///
    /// The slice is empty unless that frame's framing, length and CRC were valid.
    #[inline]
    pub fn content(&self) -> &[u8] {
        self.buffer.as_ref().get(self.content.clone()).unwrap_or_default()
    }

    /// Returns the number of bytes discarded so far from all frames that were too long.
    ///
    /// A length prefix and the zero that ends a COBS frame do not count. Nothing resets the number.
    #[inline]
    pub fn skipped(&self) -> u64 {
        self.deframer.skipped()
    }

    /// Tells the reader that the stream has ended or paused, so that the next byte starts a frame.
    ///
    /// # Errors
    ///
    /// Returns [`FrameError::CutOff`] if an incomplete frame was discarded, or
    /// [`FrameError::Skipped`] if that frame was too long.
    #[inline]
    pub fn finish(&mut self) -> Result<(), FrameError> {
        self.content = 0..0;
        self.deframer.finish()
    }

    /// Consumes `input` as [`Self::feed`] does, but does not decode the completed frame. The result
    /// does not borrow `self`, so a caller can loop until a frame is complete and then decode it.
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
        let content = self.content.clone();
        let limits = self.limits.clone();
        Self { deframer: self.deframer, content, limits, buffer: self.buffer.clone() }
    }
}

impl<C: Channel> fmt::Debug for FrameReader<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FrameReader").field("channel", &C::NAME).finish_non_exhaustive()
    }
}
