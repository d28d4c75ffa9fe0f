//! The error with which a postcard-rpc server answers a call.

use core::fmt;

use super::wire::Decode;

/// An error that a postcard-rpc server sent in place of a call's response.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CallError {
    /// The request was longer than the server can take.
    FrameTooLong {
        /// The request's length in bytes.
        len: u32,
        /// The maximum request length that the server accepts, in bytes.
        max: u32,
    },
    /// The request was too short to be a frame.
    FrameTooShort {
        /// The request's length in bytes.
        len: u32,
    },
    /// The server could not decode the request.
    DeserFailed,
    /// The server could not encode the response, usually because it did not fit its buffer.
    SerFailed,
    /// The device has no such path, or has other types for it.
    UnknownKey,
    /// The server had no room to start a task for the call.
    FailedToSpawn,
    /// The request's key was too short for the server to tell its calls apart.
    KeyTooSmall,
    /// The server sent an error that this client cannot read.
    Unreadable,
}

/// The variant indexes of the errors that hold no value, in postcard-rpc's `WireError`.
pub const DESER_FAILED: u8 = 2;
pub const SER_FAILED: u8 = 3;
pub const UNKNOWN_KEY: u8 = 4;
pub const FAILED_TO_SPAWN: u8 = 5;
pub const KEY_TOO_SMALL: u8 = 6;

/// Decodes the body of an error frame.
pub fn read(body: &[u8]) -> CallError {
    let error = match body {
        [0, rest @ ..] => <(u32, u32)>::from_bytes(rest)
            .ok()
            .map(|(len, max)| CallError::FrameTooLong { len, max }),
        [1, rest @ ..] => u32::from_bytes(rest).ok().map(|len| CallError::FrameTooShort { len }),
        [DESER_FAILED] => Some(CallError::DeserFailed),
        [SER_FAILED] => Some(CallError::SerFailed),
        [UNKNOWN_KEY] => Some(CallError::UnknownKey),
        [FAILED_TO_SPAWN] => Some(CallError::FailedToSpawn),
        [KEY_TOO_SMALL] => Some(CallError::KeyTooSmall),
        _ => None,
    };
    error.unwrap_or(CallError::Unreadable)
}

impl fmt::Display for CallError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FrameTooLong { len, max } => {
                write!(f, "the request has {len} bytes, and the server takes at most {max}")
            }
            Self::FrameTooShort { len } => {
                write!(f, "the request has {len} bytes, which is too few for the server")
            }
            Self::DeserFailed => f.write_str("the server could not decode the request"),
            Self::SerFailed => f.write_str("the server could not encode the response"),
            Self::UnknownKey => {
                f.write_str("unknown key: the device has no such path, or has other types for it")
            }
            Self::FailedToSpawn => f.write_str("the server could not start a task for the call"),
            Self::KeyTooSmall => f.write_str("the request's key is too short for the server"),
            Self::Unreadable => f.write_str("the server sent an error that cannot be read"),
        }
    }
}

impl core::error::Error for CallError {}
