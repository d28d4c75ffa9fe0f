//! The error type of the clients.

use std::sync::Arc;
use std::{fmt, io};

use super::call_error::CallError;
use super::wire::Error;

/// The reason that a client's call, or its sending or receiving of a topic, failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ClientError {
    /// The timeout expired. The server may still have received the request.
    TimedOut,
    /// The client was closed, or its last clone was dropped.
    Closed,
    /// Reading or writing failed. The end of the stream is [`io::ErrorKind::UnexpectedEof`].
    LinkLost(Arc<io::Error>),
    /// The server answered with an error.
    Call(CallError),
    /// The frame would be longer than the service's `MAX_FRAME`, so nothing was sent.
    TooLong,
    /// The server's response could not be decoded.
    BadResponse(Error),
    /// The reply has a short postcard-rpc key, and could be the response or another message.
    AmbiguousKey,
}

impl fmt::Display for ClientError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TimedOut => f.write_str("timed out"),
            Self::Closed => f.write_str("the client is closed"),
            Self::LinkLost(cause) => write!(f, "the link is lost: {cause}"),
            Self::Call(error) => error.fmt(f),
            Self::TooLong => f.write_str("frame too long for the service's max_frame"),
            Self::BadResponse(error) => write!(f, "bad response: {error}"),
            Self::AmbiguousKey => {
                f.write_str("the reply's key is ambiguous: it also stands for another message")
            }
        }
    }
}

impl std::error::Error for ClientError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::LinkLost(cause) => cause.source(),
            _ => None,
        }
    }
}
