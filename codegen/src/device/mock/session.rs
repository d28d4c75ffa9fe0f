//! What a mock sends to one client, whatever the port.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use super::replies::Replies;
use crate::check::limits;
use crate::contract::{Checked, Direction, Key, Service};
use crate::device::discovery::{self, Description};
use crate::inspect::chunk::Chunk;
use crate::inspect::splitter::{Event, Splitter};
use crate::runtime::frames::error::FrameError;
use crate::value::{Frame, FrameCodec, FrameFault, FramePayload};

/// The indexes of variants of postcard-rpc's `WireError`, each of which is its whole payload.
const DESER_FAILED: u8 = 2;
const SER_FAILED: u8 = 3;
const UNKNOWN_KEY: u8 = 4;
const KEY_TOO_SMALL: u8 = 6;
/// How far the topics may fall behind, as when a client does not read, before some are left out.
const MAX_DELAY: Duration = Duration::from_millis(500);
/// The most rounds of topics that are sent between two looks for requests.
const MAX_ROUNDS_AT_ONCE: usize = 1024;

pub struct Mock<'c> {
    pub contract: &'c Checked,
    pub service: &'c Service,
    pub replies: Replies<'c>,
    /// The time between two messages of each topic. Without one, no topic is sent.
    pub period: Option<Duration>,
}

pub struct Session<'m, 'c> {
    requests: Splitter<'c>,
    writer: Writer<'m, 'c>,
    /// When the topics are next sent, unless there are none.
    next_round: Option<Instant>,
    /// How often the topics have been sent.
    rounds: usize,
}

struct Writer<'m, 'c> {
    mock: &'m Mock<'c>,
    codec: FrameCodec<'c>,
    frames: Vec<Vec<u8>>,
}

impl<'m, 'c> Session<'m, 'c> {
    pub fn new(mock: &'m Mock<'c>) -> Self {
        let Mock { contract, service, .. } = *mock;
        let mut codec = FrameCodec::new(contract, &service.channels.to_client);
        // Each reply has been checked against `max_frame`, but a type's description may be longer.
        codec.layout.max_frame = limits::FRAME_SIZE;
        Self {
            requests: Splitter::one_way(contract, &service.channels.to_server, Direction::ToServer),
            writer: Writer { mock, codec, frames: Vec::new() },
            rounds: 0,
            // The wait lets a client that has just opened a terminal finish setting it up.
            next_round: mock
                .period
                .and_then(|period| Instant::now().checked_add(period.min(MAX_DELAY))),
        }
    }

    /// How long it is until topics are due.
    pub fn time_to_topics(&self) -> Option<Duration> {
        self.next_round.map(|next| next.saturating_duration_since(Instant::now()))
    }

    pub fn receive(&mut self, chunk: &Chunk) {
        let Ok(()) = self.requests.feed(chunk, |event| {
            if let Event::Frame(found) = event {
                self.writer.answer(&found.frame);
            }
            Ok::<_, Infallible>(())
        });
    }

    /// Returns the replies to what was received, and the topics that are due.
    pub fn frames_to_send(&mut self) -> Vec<Vec<u8>> {
        let Mock { service, period, ref replies, .. } = *self.writer.mock;
        let now = Instant::now();
        for _ in 0..MAX_ROUNDS_AT_ONCE {
            let Some(due) = self.next_round.filter(|next| *next <= now) else { break };
            let start = if now - due > MAX_DELAY { now } else { due };
            self.next_round = period.and_then(|period| start.checked_add(period));
            for topic in service.topics.iter().filter(|topic| topic.to == Direction::ToClient) {
                if let Some(payload) = replies.of_topic(&topic.item.name, self.rounds) {
                    self.writer.send(&topic.item.name, None, payload);
                }
            }
            self.rounds = self.rounds.wrapping_add(1);
        }
        std::mem::take(&mut self.writer.frames)
    }
}

impl<'c> Writer<'_, 'c> {
    /// Answers as postcard-rpc's server does. A service with its own header has no error frames.
    fn answer(&mut self, request: &Frame<'c>) {
        let Mock { contract, service, .. } = *self.mock;
        let sequence = request.sequence;
        let call = service.calls.iter().find(|call| Some(&*call.item.name) == request.message);
        match (&request.payload, call) {
            (Ok(payload), Some(call)) => {
                let name = &call.item.name;
                match (self.mock.replies.next_response(name), payload) {
                    (Some(response), _) => self.send(name, sequence, response),
                    (None, FramePayload::Described(ping)) if call.is_standard => {
                        self.send(name, sequence, &ping.to_bytes())
                    }
                    (None, _) => self.send_error(sequence, SER_FAILED),
                }
            }
            (Ok(_), None) if request.message == Some(discovery::REQUEST) => {
                for (name, payload) in Description::of(contract, service).into_messages() {
                    self.send(name, sequence, &payload);
                }
            }
            (Err(FrameFault::Frame(FrameError::BadPayload(_))), Some(_)) => {
                self.send_error(sequence, DESER_FAILED)
            }
            (Err(FrameFault::UnknownKey(_)), _) => self.send_error(sequence, UNKNOWN_KEY),
            (Err(FrameFault::AmbiguousKey(..)), _) => self.send_error(sequence, KEY_TOO_SMALL),
            _ => {}
        }
    }

    fn send_error(&mut self, sequence: Option<i128>, error: u8) {
        if let Some(name) = self.codec.name_of(Key::ERROR) {
            self.send(name, sequence, &[error]);
        }
    }

    fn send(&mut self, name: &str, sequence: Option<i128>, payload: &[u8]) {
        self.frames.extend(self.codec.frame(name, sequence, payload));
    }
}
