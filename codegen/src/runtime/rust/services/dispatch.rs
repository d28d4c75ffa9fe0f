//! The server's side of a service: handing each frame to a method, and writing replies and topics.
//! No code here does I/O or can panic.

#![deny(clippy::arithmetic_side_effects, clippy::indexing_slicing)]

use core::fmt;

use super::call_error::{DESER_FAILED, KEY_TOO_SMALL, SER_FAILED, UNKNOWN_KEY};
use super::description::{Route, Service};
use super::frame_format::{FrameFormat, Protocol, write_rpc_header, write_value};
use super::frames::channel::Buffer;
use super::frames::deframer::Deframer;
use super::frames::error::FrameError;
use super::own_header::{OwnFrame, OwnHeader};
use super::rpc_header::{Key, RpcHeader, Width};
use super::wire::{Encode, Error};

/// A service that `T` can serve, because `T` implements the service's `Server` trait.
pub trait ServedBy<T: ?Sized>: Service {
    #[doc(hidden)]
    const ROUTES: &[Route];

    /// Decodes `body`, and calls the method for the route at `position` in `ROUTES`. Returns the
    /// length of the response that it wrote to `room`.
    #[doc(hidden)]
    fn serve(server: &mut T, position: usize, body: &[u8], room: &mut [u8])
    -> Result<usize, Error>;
}

/// What became of one frame that a server received.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "the client waits for the reply"]
#[non_exhaustive]
pub struct Dispatched<'b> {
    /// The frame to send to the client: a call's response, or postcard-rpc's report of `error`.
    pub reply: Option<&'b [u8]>,
    /// What was wrong, if the frame was not served or its response could not be written.
    pub error: Option<DispatchError>,
}

/// The reason that a server could not serve one frame. It can go on with the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DispatchError {
    /// The frame's length, framing, CRC, own header, id or payload is invalid.
    BadFrame(FrameError),
    /// The frame does not start with a postcard-rpc header.
    BadRpcHeader,
    /// The frame's postcard-rpc key is that of no call or topic.
    UnknownKey,
    /// The frame's postcard-rpc key is too short to tell the service's messages apart.
    KeyTooSmall,
    /// The method ran, but its response exceeds the service's `MAX_FRAME` or the caller's buffer.
    ResponseTooLong,
}

impl fmt::Display for DispatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadFrame(error) => error.fmt(f),
            Self::BadRpcHeader => f.write_str("bad postcard-rpc header"),
            Self::UnknownKey => f.write_str("unknown key; the client may have other types"),
            Self::KeyTooSmall => f.write_str("key too short to tell the messages apart"),
            Self::ResponseTooLong => f.write_str("response too long for max_frame or the buffer"),
        }
    }
}

impl core::error::Error for DispatchError {}

/// Serves the frames of the service `S` from a byte stream that arrives in chunks of any size.
///
/// The dispatcher does no I/O. It has a single buffer, large enough for one frame.
pub struct Dispatcher<S: Service> {
    deframer: Deframer,
    buffer: S::Buffer,
}

impl<S: Service> Dispatcher<S> {
    /// Creates a dispatcher that expects the start of a frame.
    pub const fn new() -> Self {
        const { assert!(S::FORMAT.is_a_stream(), "a service with no framing takes only packets") }
        Self { deframer: Deframer::NEW, buffer: Buffer::NEW }
    }

    /// Consumes bytes from the front of `input` until a frame is complete or is known to be
    /// invalid. Calls the frame's method of `server`, and writes any reply into the front of
    /// `reply`, for which the service's `MAX_ENCODED_LEN` bytes are enough.
    ///
    /// Returns `None` once all of `input` is consumed, so call this method in a loop until then.
    pub fn feed<'b, T: ?Sized>(
        &mut self,
        input: &mut &[u8],
        server: &mut T,
        reply: &'b mut [u8],
    ) -> Option<Dispatched<'b>>
    where
        S: ServedBy<T>,
    {
        let layout = const { S::FORMAT.layout };
        let buffer = self.buffer.room(|| layout.framing.framed_len(layout.max_frame));
        let found = self.deframer.feed(layout, buffer, input)?;
        let content = found.map(|range| buffer.get(range).unwrap_or_default());
        Some(dispatch::<S, T, false>(content, server, reply))
    }

    /// Tells the dispatcher that the stream has ended or paused, so that the next byte starts a
    /// frame.
    ///
    /// # Errors
    ///
    /// Fails if an incomplete frame was discarded.
    pub fn finish(&mut self) -> Result<(), FrameError> {
        self.deframer.finish()
    }
}

impl<S: Service> Default for Dispatcher<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Service> fmt::Debug for Dispatcher<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dispatcher").field("service", &S::NAME).finish_non_exhaustive()
    }
}

/// Serves a frame that has no framing.
#[inline]
pub fn dispatch_packet<'b, S: ServedBy<T>, T: ?Sized>(
    packet: &[u8],
    server: &mut T,
    reply: &'b mut [u8],
) -> Dispatched<'b> {
    dispatch::<S, T, true>(Ok(packet), server, reply)
}

/// Writes a topic to the client into the front of `buffer`, with the service's framing.
#[inline]
pub fn topic_as_frame<'b, S: Service>(
    address: u64,
    message: &(impl Encode + ?Sized),
    buffer: &'b mut [u8],
) -> Result<&'b mut [u8], FrameError> {
    encode_topic::<S, false>(address, message, buffer)
}

/// Writes a topic to the client into the front of `buffer`, with no framing.
#[inline]
pub fn topic_as_packet<'b, S: Service>(
    address: u64,
    message: &(impl Encode + ?Sized),
    buffer: &'b mut [u8],
) -> Result<&'b mut [u8], FrameError> {
    encode_topic::<S, true>(address, message, buffer)
}

#[inline]
fn encode_topic<'b, S: Service, const IS_PACKET: bool>(
    address: u64,
    message: &(impl Encode + ?Sized),
    buffer: &'b mut [u8],
) -> Result<&'b mut [u8], FrameError> {
    let start = S::FORMAT.write_header(address, 0, buffer);
    let length = write_value(message, buffer.get_mut(start..).unwrap_or_default());
    seal::<S, IS_PACKET>(buffer, start.saturating_add(length))
}

/// Writes a call's `response` into `room`. Returns its length, or `usize::MAX` if it does not fit.
#[inline]
pub fn respond<T: Encode + ?Sized>(response: &T, room: &mut [u8]) -> usize {
    response.encode_to_slice(room).map_or(usize::MAX, |written| written.len())
}

/// This is generic, so that firmware has one copy with only its own framing in it.
#[inline(never)]
fn seal<S: Service, const IS_PACKET: bool>(
    buffer: &mut [u8],
    length: usize,
) -> Result<&mut [u8], FrameError> {
    let format = const { if IS_PACKET { S::FORMAT.in_packets() } else { S::FORMAT } };
    format.seal(buffer, length)
}

/// The length of the reply at the front of the caller's buffer, and what went wrong.
type Outcome = (Option<usize>, Option<DispatchError>);

#[inline(always)]
fn dispatch<'b, S: ServedBy<T>, T: ?Sized, const IS_PACKET: bool>(
    content: Result<&[u8], FrameError>,
    server: &mut T,
    reply: &'b mut [u8],
) -> Dispatched<'b> {
    let FrameFormat { layout, crc, protocol } = S::FORMAT;
    let (length, error) = match (content.and_then(|it| layout.open(it, crc)), protocol) {
        (Err(error), _) => (None, Some(DispatchError::BadFrame(error))),
        (Ok(content), Protocol::PostcardRpc { shortest_key }) => {
            serve_rpc::<S, T, IS_PACKET>(shortest_key, content, server, reply)
        }
        (Ok(content), Protocol::Own(header)) => {
            serve_own::<S, T, IS_PACKET>(header, content, server, reply)
                .map_or_else(|error| (None, Some(error)), |length| (length, None))
        }
    };
    Dispatched { reply: length.and_then(|length| reply.get(..length)), error }
}

/// Runs the method of the route at `position`. For a call, `start` is the length of the header that
/// is in `reply` already, and the result is the length of the whole frame.
#[inline(always)]
fn run<S: ServedBy<T>, T: ?Sized, const IS_PACKET: bool>(
    server: &mut T,
    position: usize,
    body: &[u8],
    start: Option<usize>,
    reply: &mut [u8],
) -> Result<Option<usize>, DispatchError> {
    let room = start.and_then(|start| reply.get_mut(start..)).unwrap_or_default();
    let length = S::serve(server, position, body, room)
        .map_err(|error| DispatchError::BadFrame(FrameError::BadPayload(error)))?;
    let Some(start) = start else { return Ok(None) };
    let frame = seal::<S, IS_PACKET>(reply, start.saturating_add(length));
    frame.map(|frame| Some(frame.len())).map_err(|_| DispatchError::ResponseTooLong)
}

#[inline(always)]
fn serve_own<S: ServedBy<T>, T: ?Sized, const IS_PACKET: bool>(
    header: OwnHeader,
    content: &[u8],
    server: &mut T,
    reply: &mut [u8],
) -> Result<Option<usize>, DispatchError> {
    let OwnFrame { id, sequence, body } = (header.read)(content)
        .map_err(|error| DispatchError::BadFrame(FrameError::BadHeader(error)))?;
    let found = S::ROUTES.iter().enumerate().find(|(_, route)| route.request == id as u64);
    let (position, route) = found.ok_or(DispatchError::BadFrame(FrameError::UnknownId(id)))?;
    let start = route.response.map(|id| (header.write)(id, sequence as u64, reply));
    run::<S, T, IS_PACKET>(server, position, body, start, reply)
}

#[inline(always)]
fn serve_rpc<S: ServedBy<T>, T: ?Sized, const IS_PACKET: bool>(
    shortest_key: Width,
    content: &[u8],
    server: &mut T,
    reply: &mut [u8],
) -> Outcome {
    let Some((request, body)) = RpcHeader::read(content) else {
        return (None, Some(DispatchError::BadRpcHeader));
    };
    // A key that is too short gets a longer one back, which the client cannot take for a response.
    let width = request.key.width().max(shortest_key);
    let write_header = |key: Key, reply: &mut [u8]| {
        write_rpc_header(RpcHeader { key: key.folded(width), ..request }, reply)
    };
    let mut routes = S::ROUTES.iter().enumerate();
    let (error, index) = match routes.find(|it| Key::new(it.1.request).matches(request.key)) {
        _ if width != request.key.width() => (DispatchError::KeyTooSmall, KEY_TOO_SMALL),
        None => (DispatchError::UnknownKey, UNKNOWN_KEY),
        Some((position, route)) => {
            let start = route.response.map(|key| write_header(Key::new(key), reply));
            match run::<S, T, IS_PACKET>(server, position, body, start, reply) {
                Ok(length) => return (length, None),
                Err(error) if start.is_none() => return (None, Some(error)),
                Err(error @ DispatchError::ResponseTooLong) => (error, SER_FAILED),
                Err(error) => (error, DESER_FAILED),
            }
        }
    };
    let start = write_header(Key::ERROR, reply);
    if let Some(slot) = reply.get_mut(start) {
        *slot = index;
    }
    let frame = seal::<S, IS_PACKET>(reply, start.wrapping_add(1));
    (frame.ok().map(|frame| frame.len()), Some(error))
}
