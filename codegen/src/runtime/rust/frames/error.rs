//! The error types for reading and writing frames.

use core::fmt;

use super::wire::Error;

/// The reason that one frame could not be read or written. A reader can continue with the next
/// frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FrameError {
    /// The frame's header, body and CRC together are longer than the channel's `MAX_FRAME`.
    TooLong,
    /// The framing is invalid: a COBS block runs past the frame's end, or a varint length prefix
    /// does not fit 64 bits.
    BadFraming,
    /// The stream ends in the middle of the frame.
    CutOff,
    /// The frame's CRC is wrong, or the frame is too short to contain a CRC.
    BadCrc,
    /// The frame's header could not be decoded.
    BadHeader(Error),
    /// The message id in the frame's header matches none of the channel's messages.
    UnknownId(i128),
    /// The frame's payload could not be decoded. The error's offset is from the payload's first
    /// byte.
    BadPayload(Error),
    /// The caller's buffer is too small for the frame.
    BufferTooSmall,
    /// The stream ends in the middle of a frame that was already reported as [`Self::TooLong`].
    Skipped {
        /// The number of bytes of that frame that were discarded.
        bytes: u64,
    },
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
            Self::Skipped { bytes } => {
                write!(f, "the stream ends inside a frame that is too long; bytes skipped: {bytes}")
            }
        }
    }
}

impl core::error::Error for FrameError {}

/// An error from reading or writing a frame on a stream whose I/O error type is `E`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StreamError<E> {
    /// One frame is invalid. The stream can still be used.
    Frame(FrameError),
    /// The stream's I/O failed. A reader keeps the bytes that it has received, so it can continue
    /// after a timeout.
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
