//! The `Channel` and `Frame` traits, and functions that encode or decode a single frame. A channel
//! defines how messages are framed, checked and identified in a byte stream.

use core::fmt::Debug;

use super::byte_copy;
use super::error::FrameError;
use super::layout::Layout;
use super::wire::Encode;

/// Restricts [`Channel`] and [`Frame`] to generated types, so that the traits can gain items in any
/// release.
pub trait Sealed {}

/// A marker type for one channel (the framing, CRC and message ids of one byte stream), so that a
/// generic function can read any channel.
///
/// Each module in `channels` has a marker type, named after the channel, that implements this
/// trait.
pub trait Channel: Sealed + 'static {
    /// The channel's name in the contract.
    const NAME: &str;

    /// The decoded header and body of one frame. In a no-alloc crate, this type may borrow from the
    /// `FrameReader` that returned it.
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

    /// Decodes a frame's header and body, from which the framing and CRC have been removed.
    #[doc(hidden)]
    fn read<'a>(bytes: &'a [u8], limits: &Self::Limits) -> Result<Self::Frame<'a>, FrameError>;
}

/// A frame of any channel, so that a generic function can write any frame.
pub trait Frame: Sealed {
    /// The marker type of the frame's channel.
    type Channel: Channel;

    /// Returns a value that encodes as the frame's header and body.
    #[doc(hidden)]
    fn content(&self) -> impl Encode;
}

/// A buffer for one frame: an array in a no-alloc crate, or else a `Vec` that is allocated on first
/// use.
pub trait Buffer: AsRef<[u8]> + Clone + Send + Sync + Unpin {
    /// A new buffer: a zeroed array, or an empty `Vec` that `Buffer::room` allocates on first use.
    const NEW: Self;

    /// Returns the whole buffer. If it is not allocated yet, allocates `length()` bytes first.
    fn room(&mut self, length: impl FnOnce() -> usize) -> &mut [u8];
}

impl<const N: usize> Buffer for [u8; N] {
    const NEW: Self = [0; N];

    #[inline(always)]
    fn room(&mut self, _: impl FnOnce() -> usize) -> &mut [u8] {
        self
    }
}

/// The number of 256-entry lookup tables that the `crc` crate uses. One table saves flash on bare
/// metal, and 16 are much faster elsewhere.
pub const CRC_TABLE_ROWS: usize = if cfg!(target_os = "none") { 1 } else { 16 };

/// Returns an upper bound on the encoded length of `frame`, or fails if the frame is too long for
/// its channel.
#[inline]
pub fn room_for<F: Frame>(frame: &F) -> Result<usize, FrameError> {
    F::Channel::LAYOUT.room_for(frame.content().encoded_len())
}

/// Encodes `frame` into the front of `buffer`, and returns the bytes written.
pub fn encode_to_slice<'b, F: Frame>(
    frame: &F,
    buffer: &'b mut [u8],
) -> Result<&'b mut [u8], FrameError> {
    let Ok(length) = frame.content().encode_to_slice(buffer).map(|written| written.len()) else {
        // The frame does not fit in `buffer`. If it also exceeds the channel's maximum length,
        // report `TooLong` instead of `BufferTooSmall`, because a larger buffer would not help.
        return room_for(frame).and(Err(FrameError::BufferTooSmall));
    };
    F::Channel::LAYOUT.seal(buffer, length, F::Channel::crc)
}

/// Encodes `frame` into `buffer`, which must start as `Buffer::NEW`, and returns the bytes written.
#[inline]
pub fn encode_to_buffer<'b, F: Frame>(
    frame: &F,
    buffer: &'b mut impl Buffer,
) -> Result<&'b mut [u8], FrameError> {
    encode_to_slice(frame, buffer.room(|| room_for(frame).unwrap_or(0)))
}

/// Adds the CRC and framing to `content`, an already encoded header and body, and returns the part
/// of `buffer` that the frame fills.
pub fn encode_content<'b, C: Channel>(
    content: &[u8],
    buffer: &'b mut [u8],
) -> Result<&'b mut [u8], FrameError> {
    byte_copy::copy(content, buffer);
    C::LAYOUT.seal(buffer, content.len(), C::crc)
}

/// Decodes one frame of a channel whose transport delimits the frames, such as UDP or WebSocket.
#[inline]
pub fn decode<'a, C: Channel>(
    bytes: &'a [u8],
    limits: &C::Limits,
) -> Result<C::Frame<'a>, FrameError> {
    C::read(C::LAYOUT.open(bytes, C::crc)?, limits)
}
