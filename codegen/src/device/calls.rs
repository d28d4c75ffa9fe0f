//! Writing a client's requests, and recognizing their replies.

use std::time::{Duration, Instant};

use super::feed::Next;
use super::interrupt;
use super::port::Port;
use crate::contract::{Checked, Direction, Framing, Key, Service};
use crate::diagnostic::Diagnostic;
use crate::inspect::chunk::ReadError;
use crate::inspect::splitter::{Event, Found, Splitter};
use crate::json;
use crate::runtime::frames::error::FrameError;
use crate::source::Source;
use crate::value::{Frame, FrameCodec, FramePayload};

/// The timeout of a call, which is that of the generated clients.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// Writes the frames that a client sends.
pub struct Requests<'c> {
    pub codec: FrameCodec<'c>,
    /// Whether each frame starts with a zero, which ends any noise that the device has received.
    has_leading_zero: bool,
    /// The greatest sequence number, if the frames have one.
    last_sequence: Option<u32>,
    sequence: u32,
}

/// The frame of a call's request, or of a topic to the server.
pub struct Request<'c> {
    pub name: &'c str,
    pub bytes: Vec<u8>,
    pub sequence: Option<i128>,
}

/// Why a call has a reply, but no response.
#[derive(Debug, thiserror::Error)]
pub enum ReplyError {
    #[error("the device answered with the error {0}{hint}", hint = hint(.0))]
    Server(String),
    #[error("the reply does not decode: {0}")]
    Undecodable(String),
}

fn hint(error: &str) -> &'static str {
    match error {
        "\"UnknownKey\"" => ": it has no such path, or has another request type for it",
        _ => "",
    }
}

impl<'c> Requests<'c> {
    pub fn new(contract: &'c Checked, service: &'c Service, has_packets: bool) -> Self {
        let channel = &service.channels.to_server;
        let codec = FrameCodec::new(contract, channel);
        let last_sequence =
            if service.is_postcard_rpc() { Some(u32::MAX) } else { service.last_sequence() };
        Self {
            codec: if has_packets { codec.in_packets() } else { codec },
            has_leading_zero: !has_packets && channel.framing == Framing::Cobs,
            last_sequence,
            // A random start keeps the reply to an earlier run's call from passing for ours.
            sequence: fastrand::u32(..),
        }
    }

    /// Builds a frame of the message `name`, with the next sequence number. The numbers skip 0.
    pub fn next(&mut self, name: &'c str, payload: &[u8]) -> Result<Request<'c>, FrameError> {
        self.sequence = self.last_sequence.map_or(0, |last| self.sequence % last + 1);
        let sequence = self.last_sequence.map(|_| self.sequence.into());
        let mut bytes = Vec::from_iter(self.has_leading_zero.then_some(0));
        bytes.extend(self.codec.frame(name, sequence, payload)?);
        Ok(Request { name, bytes, sequence })
    }

    /// Like [`next`](Self::next), for a payload that the user has typed as JSON.
    pub fn next_from_json(
        &mut self,
        name: &'c str,
        source: &Source,
    ) -> Result<Request<'c>, Diagnostic> {
        let json = json::parse(source).map_err(|mut fault| {
            let word = source.text.trim();
            if word.starts_with(char::is_alphabetic) && word.chars().all(char::is_alphanumeric) {
                fault.help(format!(
                    r#"a string or a variant needs double quotes; in a shell, '"{word}"'"#
                ));
            }
            fault
        })?;
        let opaque = || Diagnostic::error(json.span, "the request is opaque");
        let payload = self.codec.codec_of(name).ok_or_else(opaque)?.encode(&json)?;
        self.next(name, &payload).map_err(|error| self.codec.located(error, &json, &payload))
    }
}

impl Request<'_> {
    /// The response to this call or its error, if `found` is its reply.
    pub fn reply_in<'f, 'c>(
        &self,
        found: &'f Found<'_, 'c>,
    ) -> Option<Result<&'f FramePayload<'c>, ReplyError>> {
        let Found { frame, codec, to: Direction::ToClient, .. } = found else { return None };
        if frame.sequence != self.sequence {
            return None;
        }
        // Go by the key where there is one. A folded key may be that of several messages.
        let has_key =
            |key: Option<Key>| key.zip(frame.key()).is_some_and(|(own, it)| own.matches(it));
        let is_response = frame.message == Some(self.name);
        let is_error = frame.message.is_some() && frame.message == codec.name_of(Key::ERROR);
        match &frame.payload {
            Ok(response) if is_response => Some(Ok(response)),
            Ok(error) if is_error => {
                Some(Err(ReplyError::Server(serde_json::to_string(error).unwrap_or_default())))
            }
            Err(fault)
                if is_response || has_key(codec.key_of(self.name)) || has_key(Some(Key::ERROR)) =>
            {
                Some(Err(ReplyError::Undecodable(fault.to_string())))
            }
            _ => None,
        }
    }

    /// Whether `frame` has this call's sequence number, and an id or key that the contract lacks.
    pub fn may_be_answered_by(&self, frame: &Frame<'_>) -> bool {
        self.sequence.is_some() && frame.sequence == self.sequence && frame.message.is_none()
    }
}

/// A port from which a command reads a server's frames, until it has what it waits for.
pub struct Connection<'c> {
    pub port: Port,
    splitter: Splitter<'c>,
}

/// Why a wait for frames ended without what was waited for.
#[derive(Debug, thiserror::Error)]
pub enum WaitError {
    #[error("timed out")]
    TimedOut,
    #[error("the device closed the connection")]
    Closed,
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    Port(#[from] ReadError),
}

impl<'c> Connection<'c> {
    pub fn new(port: Port, contract: &'c Checked, service: &'c Service) -> Self {
        let splitter =
            Splitter::one_way(contract, &service.channels.to_client, Direction::ToClient);
        Self { port, splitter }
    }

    /// Calls `look` with each frame, until it returns something or the `deadline` has passed.
    pub fn wait_for<T>(
        &mut self,
        deadline: Option<Instant>,
        mut look: impl FnMut(&Found<'_, 'c>) -> Option<T>,
    ) -> Result<T, WaitError> {
        loop {
            let wait = match deadline {
                Some(deadline) => deadline.checked_duration_since(Instant::now()),
                None => Some(Duration::MAX),
            };
            let chunk = match self.port.receive(wait.ok_or(WaitError::TimedOut)?)? {
                Next::Chunk(chunk) => chunk,
                Next::Idle => return Err(WaitError::TimedOut),
                Next::End if interrupt::is_requested() => return Err(WaitError::Interrupted),
                Next::End => return Err(WaitError::Closed),
            };
            let looked = self.splitter.feed(&chunk, |event| match event {
                Event::Frame(found) => look(found).map_or(Ok(()), Err),
                Event::Skipped(_) => Ok(()),
            });
            if let Err(wanted) = looked {
                return Ok(wanted);
            }
        }
    }
}
