//! The calls and topic messages that wait to be written.

use std::collections::BTreeMap;
use std::time::Instant;
use std::vec::Vec;

use super::description::Route;
use super::frame_format::FrameFormat;
use super::frames::error::FrameError;
use super::numbers::Numbers;
use super::sleepers::Ticket;

/// A request or a topic's message. It gets its header only when it is written, so one that times
/// out before then is never sent.
pub struct Outgoing {
    pub route: Route,
    pub body: Vec<u8>,
    pub deadline: Instant,
}

impl Outgoing {
    /// Returns the length of the header, and the most bytes that the whole frame takes.
    pub fn lengths(
        &self,
        format: FrameFormat,
        sequence: u32,
    ) -> Result<(usize, usize), FrameError> {
        let header = format.write_header(self.route.request, sequence, &mut []);
        Ok((header, format.layout.room_for(header + self.body.len())?))
    }

    /// Appends the frame to `out`. On an error, `out` is unchanged.
    pub fn append(
        &self,
        format: FrameFormat,
        sequence: u32,
        out: &mut Vec<u8>,
    ) -> Result<(), FrameError> {
        let (header, room) = self.lengths(format, sequence)?;
        let start = out.len();
        out.reserve(room);
        out.resize(start + header, 0);
        format.write_header(self.route.request, sequence, &mut out[start..]);
        out.extend_from_slice(&self.body);
        out.resize(start + room, 0);
        let sealed = format.seal(&mut out[start..], header + self.body.len()).map(|it| it.len());
        out.truncate(start + sealed.as_ref().unwrap_or(&0));
        sealed.map(drop)
    }
}

/// Topics are kept apart from calls, so that they can pass the calls that wait for a number.
#[derive(Default)]
pub struct Outbox {
    calls: BTreeMap<Ticket, Outgoing>,
    topics: BTreeMap<Ticket, Outgoing>,
}

impl Outbox {
    pub fn push(&mut self, ticket: Ticket, outgoing: Outgoing) {
        let is_call = outgoing.route.response.is_some();
        let queue = if is_call { &mut self.calls } else { &mut self.topics };
        queue.insert(ticket, outgoing);
    }

    pub fn remove(&mut self, ticket: Ticket) -> Option<Outgoing> {
        self.calls.remove(&ticket).or_else(|| self.topics.remove(&ticket))
    }

    /// Takes the oldest entry that may be sent now.
    pub fn pop(&mut self, numbers: &Numbers) -> Option<(Ticket, Outgoing)> {
        let may_go =
            |call: &Outgoing| !call.route.response.is_some_and(|it| numbers.holds_back(it));
        let call = match numbers.is_exhausted() {
            true => None,
            false => self.calls.iter().find(|(_, call)| may_go(call)),
        };
        let ticket = call.into_iter().chain(self.topics.first_key_value()).map(|it| *it.0).min()?;
        Some((ticket, self.remove(ticket)?))
    }

    pub fn is_empty(&self) -> bool {
        self.calls.is_empty() && self.topics.is_empty()
    }
}
