//! What went wrong with a frame.

use core::fmt;

use super::wire::Error;

/// Why one frame was not read or written. A reader goes on with the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FrameError {
    /// Its content is longer than the channel's `MAX_FRAME`.
    TooLong,
    /// A COBS block runs past the frame's end, or a varint length does not fit 64 bits.
    BadFraming,
    /// The stream ends inside it.
    CutOff,
    /// Its CRC is wrong, or it is too short to have one.
    BadCrc,
    /// Its header does not decode.
    BadHeader(Error),
    /// No message of the channel has this id.
    UnknownId(i128),
    /// Its payload does not decode. The offset counts from the payload's first byte.
    BadPayload(Error),
    /// The caller's buffer cannot hold it.
    BufferTooSmall,
}

impl fmt::Display for FrameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => f.write_str("frame too long for the channel's max_frame"),
            Self::BadFraming => f.write_str("malformed framing"),
            Self::CutOff => f.write_str("the stream ends inside a frame"),
            Self::BadCrc => f.write_str("bad CRC"),
            Self::BadHeader(error) => write!(f, "bad header: {error}"),
            Self::UnknownId(id) => write!(f, "unknown id {id}; the sender may be newer"),
            Self::BadPayload(error) => write!(f, "bad payload: {error}"),
            Self::BufferTooSmall => f.write_str("buffer too small for the frame"),
        }
    }
}

impl core::error::Error for FrameError {}

/// Why a frame did not pass through a stream whose own errors are `E`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StreamError<E> {
    /// One frame is bad. The stream is as usable as before.
    Frame(FrameError),
    /// The stream failed. A reader keeps the bytes that it has, so it may go on after a timeout.
    Io(E),
}

impl<E> From<FrameError> for StreamError<E> {
    fn from(error: FrameError) -> Self {
        Self::Frame(error)
    }
}

impl<E: fmt::Display> fmt::Display for StreamError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Frame(error) => error.fmt(f),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl<E: core::error::Error> core::error::Error for StreamError<E> {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match self {
            Self::Frame(_) => None,
            Self::Io(error) => error.source(),
        }
    }
}
