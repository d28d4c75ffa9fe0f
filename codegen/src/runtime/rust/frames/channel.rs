//! Channels and their frames as types, and one frame to and from bytes.

use core::fmt::Debug;

use super::error::FrameError;
use super::layout::Layout;
use super::shift;
use super::wire::Encode;

/// Keeps the traits here for generated types alone, so that they may gain items in any release.
pub trait Sealed {}

/// A channel as a type, so that one generic function can read any.
///
/// Each module of `channels` has a marker type that implements this, and has the same name.
pub trait Channel: Sealed + 'static {
    /// Its name in the contract.
    const NAME: &str;

    /// What one frame holds. With no heap, it may borrow from the reader.
    type Frame<'a>: Frame<Channel = Self> + Clone + Debug + PartialEq;

    #[doc(hidden)]
    const LAYOUT: Layout;

    #[doc(hidden)]
    const LIMITS: Self::Limits;

    #[doc(hidden)]
    type Limits: Clone + Debug + Send + Sync;

    #[doc(hidden)]
    type Buffer: Buffer;

    #[doc(hidden)]
    type Crc: AsRef<[u8]>;

    #[doc(hidden)]
    fn crc(bytes: &[u8]) -> Self::Crc;

    /// Reads a header and payload.
    #[doc(hidden)]
    fn read<'a>(bytes: &'a [u8], limits: &Self::Limits) -> Result<Self::Frame<'a>, FrameError>;
}

/// The `Frame` of some channel, so that one generic function can write any.
pub trait Frame: Sealed {
    /// The marker type of its channel.
    type Channel: Channel;

    /// What writes its header and payload.
    #[doc(hidden)]
    fn content(&self) -> impl Encode;
}

/// Room for one frame: an array, or with a heap a list that is allocated once.
pub trait Buffer: AsRef<[u8]> + Clone + Send + Sync + Unpin {
    /// One that may have no room yet.
    const NEW: Self;

    /// All of its room. If it has none yet, it gets `length` bytes.
    fn room(&mut self, length: impl FnOnce() -> usize) -> &mut [u8];
}

impl<const N: usize> Buffer for [u8; N] {
    const NEW: Self = [0; N];

    #[inline(always)]
    fn room(&mut self, _: impl FnOnce() -> usize) -> &mut [u8] {
        self
    }
}

/// The table that the `crc` crate works with. One row of it suits flash, and 16 are much faster.
pub const CRC_TABLE_ROWS: usize = if cfg!(target_os = "none") { 1 } else { 16 };

/// The most bytes that `frame` takes.
#[inline]
pub fn room_for<F: Frame>(frame: &F) -> Result<usize, FrameError> {
    F::Channel::LAYOUT.room_for(frame.content().encoded_len())
}

/// Writes `frame` into the front of `buffer`, and returns that part.
pub fn encode_to_slice<'b, F: Frame>(
    frame: &F,
    buffer: &'b mut [u8],
) -> Result<&'b mut [u8], FrameError> {
    let Ok(length) = frame.content().encode_to_slice(buffer).map(|written| written.len()) else {
        // A larger buffer would not help a frame that is too long.
        return room_for(frame).and(Err(FrameError::BufferTooSmall));
    };
    F::Channel::LAYOUT.seal(buffer, length, F::Channel::crc)
}

/// The same into a new buffer of the frame's channel.
#[inline]
pub fn encode_to_buffer<'b, F: Frame>(
    frame: &F,
    buffer: &'b mut impl Buffer,
) -> Result<&'b mut [u8], FrameError> {
    encode_to_slice(frame, buffer.room(|| room_for(frame).unwrap_or(0)))
}

/// Writes the frame for a header and payload that are bytes already.
pub fn encode_content<'b, C: Channel>(
    content: &[u8],
    buffer: &'b mut [u8],
) -> Result<&'b mut [u8], FrameError> {
    shift::copy(content, buffer);
    C::LAYOUT.seal(buffer, content.len(), C::crc)
}

/// Reads a frame that its transport has kept apart from the others.
#[inline]
pub fn decode<'a, C: Channel>(
    bytes: &'a [u8],
    limits: &C::Limits,
) -> Result<C::Frame<'a>, FrameError> {
    C::read(C::LAYOUT.open(bytes, C::crc)?, limits)
}
