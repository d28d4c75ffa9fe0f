//! The `Service` trait, and the rows of the tables with which generated code describes a service.

use super::frame_format::FrameFormat;
use super::frames::channel::{Buffer, Sealed};
use super::service_limits::Limits;
use super::wire::Error;

/// A marker type for one service, which selects that service's client and dispatcher.
///
/// Each module in `services` has a type `Service` that implements this trait.
pub trait Service: Sealed + 'static {
    /// The service's name in the contract.
    const NAME: &str;

    #[doc(hidden)]
    const FORMAT: FrameFormat;

    #[doc(hidden)]
    const CALLS: &[CallRow];

    #[doc(hidden)]
    const TOPICS_TO_CLIENT: &[TopicRow];

    /// Holds one frame of a byte stream.
    #[doc(hidden)]
    type Buffer: Buffer;
}

/// Checks that some bytes are a message of one payload.
pub type Validate = fn(&[u8], &Limits) -> Result<(), Error>;

/// The addresses of one call.
#[derive(Clone, Copy, Debug)]
pub struct CallRow {
    /// The address of the request.
    pub request: u64,
    /// The address of the response.
    pub response: u64,
    /// Checks a response.
    pub validate: Validate,
}

/// The address of one topic.
#[derive(Clone, Copy, Debug)]
pub struct TopicRow {
    /// The address of the topic's messages.
    pub address: u64,
    /// Checks a message.
    pub validate: Validate,
}

/// The addresses of a message to the server, and of its reply. It has no function in it, so that
/// firmware does not link a client's decoders.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// The address of the request, or of a topic's message.
    pub request: u64,
    /// The address of the response. It is `None` for a topic.
    pub response: Option<u64>,
}

impl CallRow {
    /// Returns the call's addresses.
    pub const fn route(self) -> Route {
        Route { request: self.request, response: Some(self.response) }
    }
}

impl TopicRow {
    /// Returns the address of a topic to the server.
    pub const fn route(self) -> Route {
        Route { request: self.address, response: None }
    }
}
