//! The state of one client's link. It does no I/O, and is told the time.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;
use std::task::{Poll, Waker};
use std::time::Instant;
use std::vec::Vec;

use super::error::ClientError;
use super::frame_format::{FrameFormat, Protocol};
use super::frames::channel::Buffer;
use super::frames::deframer::Deframer;
use super::frames::layout::Framing;
use super::numbers::{Number, Numbers};
use super::options::ClientOptions;
use super::outbox::{Outbox, Outgoing};
use super::routing::{Incoming, Router};
use super::sleepers::{Sleepers, Ticket};
use super::subscribers::Subscribers;

/// One write to a stream takes no more frames once it has this many bytes.
const BATCH_LEN: usize = 16 << 10;

/// How far a call or a topic's message has come.
enum Stage {
    /// It is in the outbox, or it is a topic's message that is being written.
    Unsent,
    Sent(Number),
    Done(Result<Vec<u8>, ClientError>),
}

pub struct Session {
    format: FrameFormat,
    router: Router,
    has_packets: bool,
    next_ticket: Ticket,
    stages: BTreeMap<Ticket, Stage>,
    numbers: Numbers,
    outbox: Outbox,
    /// The sequence number of the next topic to a postcard-rpc server.
    topic_sequence: u32,
    /// Bytes that go before the next frame.
    unwritten: Vec<u8>,
    /// The frames between [`Self::pull`] and [`Self::written`], each with its number if it is a
    /// call.
    batch: Vec<(Ticket, Option<Number>)>,
    is_writing: bool,
    /// Whether [`Self::pull`] or [`Self::next_timer`] may give something new.
    pub needs_writer: bool,
    /// Wakes the thread or task that writes.
    pub writer: Option<Waker>,
    deframer: Deframer,
    frame: Vec<u8>,
    pub subscribers: Subscribers,
    pub sleepers: Sleepers,
    pub bad_frames: u64,
    /// Why the link is closed, once it is.
    pub closed: Option<ClientError>,
}

impl Session {
    pub fn new(
        format: FrameFormat,
        router: Router,
        has_packets: bool,
        options: &ClientOptions,
    ) -> Self {
        let last_sequence = match format.protocol {
            Protocol::PostcardRpc { .. } => Some(u32::MAX),
            Protocol::Own(header) => header.last_sequence,
        };
        // A first zero makes the server drop any half frame that an earlier client left.
        let starts_with_zero = !has_packets && format.layout.framing == Framing::Cobs;
        Self {
            format,
            router,
            has_packets,
            next_ticket: 0,
            stages: BTreeMap::new(),
            numbers: Numbers::new(last_sequence, options.late_reply_window),
            outbox: Outbox::default(),
            topic_sequence: 0,
            unwritten: Vec::from_iter(starts_with_zero.then_some(0)),
            batch: Vec::new(),
            is_writing: false,
            needs_writer: false,
            writer: None,
            deframer: Deframer::NEW,
            frame: Vec::new(),
            subscribers: Subscribers::new(options.queue_len),
            sleepers: Sleepers::default(),
            bad_frames: 0,
            closed: None,
        }
    }

    pub fn new_ticket(&mut self) -> Ticket {
        self.next_ticket += 1;
        self.next_ticket
    }

    /// Queues a call or a topic's message. End it with [`Self::release`].
    pub fn start(&mut self, outgoing: Outgoing) -> Ticket {
        let ticket = self.new_ticket();
        let stage = match (&self.closed, outgoing.lengths(self.format, 0)) {
            (Some(cause), _) => Stage::Done(Err(cause.clone())),
            (None, Err(_)) => Stage::Done(Err(ClientError::TooLong)),
            (None, Ok(_)) => {
                self.outbox.push(ticket, outgoing);
                self.needs_writer = true;
                Stage::Unsent
            }
        };
        self.stages.insert(ticket, stage);
        ticket
    }

    /// Takes the body of a call's response, or an empty body once a topic's message is written.
    pub fn take_result(&mut self, ticket: Ticket) -> Poll<Result<Vec<u8>, ClientError>> {
        match self.stages.get_mut(&ticket) {
            Some(Stage::Done(result)) => Poll::Ready(mem::replace(result, Ok(Vec::new()))),
            _ => Poll::Pending,
        }
    }

    /// Takes a subscription's oldest message. The messages come before the end of the link.
    pub fn take_message(&mut self, ticket: Ticket) -> Poll<Result<Arc<[u8]>, ClientError>> {
        let message = self.subscribers.get(ticket).and_then(|it| it.queue.pop_front());
        message.map(Ok).or_else(|| self.closed.clone().map(Err)).map_or(Poll::Pending, Poll::Ready)
    }

    pub fn is_unsent(&self, ticket: Ticket) -> bool {
        matches!(self.stages.get(&ticket), Some(Stage::Unsent))
    }

    /// Forgets a call, a topic's message or a subscription, whether or not it has ended.
    pub fn release(&mut self, ticket: Ticket, now: impl FnOnce() -> Instant) {
        self.sleepers.set(ticket, None);
        match self.stages.remove(&ticket) {
            None => self.subscribers.remove(ticket),
            Some(Stage::Unsent) => drop(self.outbox.remove(ticket)),
            Some(Stage::Sent(number)) => {
                self.numbers.give_up(number, now());
                self.needs_writer |= !self.outbox.is_empty();
            }
            Some(Stage::Done(_)) => {}
        }
    }

    /// Whether anything waits to be written, although a call may yet have to wait for a number.
    pub fn has_output(&self) -> bool {
        !(self.is_writing || (self.outbox.is_empty() && self.batch.is_empty()))
    }

    /// Puts the next bytes to write in `out`: one packet, or some frames of a stream. If there are
    /// any, returns `true`, and gives no more until [`Self::written`] or [`Self::put_back`].
    pub fn pull(&mut self, now: Instant, out: &mut Vec<u8>) -> bool {
        self.needs_writer = false;
        if !self.has_output() {
            return false;
        }
        out.clear();
        out.append(&mut self.unwritten);
        // The rest of a batch goes alone, since its late-reply windows have yet to start.
        if self.batch.is_empty() {
            self.fill_batch(now, out);
        }
        self.is_writing = !out.is_empty();
        self.is_writing
    }

    fn fill_batch(&mut self, now: Instant, out: &mut Vec<u8>) {
        while let Some(ticket) = self.numbers.expire(now) {
            self.finish(ticket, Err(ClientError::TimedOut));
        }
        while out.len() < if self.has_packets { 1 } else { BATCH_LEN } {
            let Some((ticket, outgoing)) = self.outbox.pop(&self.numbers) else { break };
            if let Err(error) = self.add_to_batch(ticket, &outgoing, now, out) {
                self.finish(ticket, Err(error));
            }
        }
    }

    fn add_to_batch(
        &mut self,
        ticket: Ticket,
        outgoing: &Outgoing,
        now: Instant,
        out: &mut Vec<u8>,
    ) -> Result<(), ClientError> {
        if outgoing.deadline <= now {
            return Err(ClientError::TimedOut);
        }
        let sequence = match (outgoing.route.response, self.format.protocol) {
            (Some(_), _) => self.numbers.next_sequence(),
            (None, Protocol::Own(_)) => 0,
            (None, Protocol::PostcardRpc { .. }) => self.next_topic_sequence(),
        };
        outgoing.append(self.format, sequence, out).map_err(|_| ClientError::TooLong)?;
        let number = outgoing.route.response.map(|response| {
            let number = self.numbers.of_reply(sequence.into(), response);
            self.numbers.hold(number, response, ticket, outgoing.deadline);
            self.stages.insert(ticket, Stage::Sent(number));
            number
        });
        self.batch.push((ticket, number));
        Ok(())
    }

    /// Skips the numbers of calls, because a server answers an unknown topic with an error that has
    /// the topic's number.
    fn next_topic_sequence(&mut self) -> u32 {
        loop {
            self.topic_sequence = self.topic_sequence.wrapping_add(1);
            if self.numbers.holder(self.topic_sequence.into()).is_none() {
                return self.topic_sequence;
            }
        }
    }

    /// Reports that all the bytes of the last [`Self::pull`] are written.
    pub fn written(&mut self, now: impl Fn() -> Instant) {
        while let Some((ticket, number)) = self.batch.pop() {
            match number {
                None => self.finish(ticket, Ok(Vec::new())),
                // If the call gave up during the write, the window for its reply starts only now.
                Some(number)
                    if self.numbers.holder(number).is_some_and(|it| it.ticket.is_none()) =>
                {
                    self.numbers.give_up(number, now());
                }
                Some(_) => {}
            }
        }
        self.put_back(&[]);
    }

    /// Leaves the `rest` of the last [`Self::pull`] to the next one.
    pub fn put_back(&mut self, rest: &[u8]) {
        self.unwritten.extend_from_slice(rest);
        self.is_writing = false;
        self.needs_writer = !(rest.is_empty() && self.outbox.is_empty());
    }

    /// The time at which a call that waits for a number may get one, with no other event.
    pub fn next_timer(&self) -> Option<Instant> {
        self.numbers.next_timer().filter(|_| !self.outbox.is_empty() && !self.is_writing)
    }

    /// Takes one packet, or any piece of a stream.
    pub fn receive(&mut self, mut bytes: &[u8]) {
        if !self.format.is_a_stream() {
            return self.receive_frame(Some(bytes));
        }
        let layout = self.format.layout;
        let mut frame = mem::take(&mut self.frame);
        let buffer = frame.room(|| layout.framing.framed_len(layout.max_frame));
        while let Some(found) = self.deframer.feed(layout, buffer, &mut bytes) {
            self.receive_frame(found.ok().and_then(|range| buffer.get(range)));
        }
        self.frame = frame;
    }

    fn receive_frame(&mut self, frame: Option<&[u8]>) {
        let content = frame.and_then(|it| self.format.layout.open(it, self.format.crc).ok());
        match content.map_or(Incoming::Bad, |content| self.router.route(content, &self.numbers)) {
            _ if self.closed.is_some() => {}
            Incoming::Reply(number, result) => {
                if let Some(ticket) = self.numbers.answer(number) {
                    self.finish(ticket, result.map(Vec::from));
                }
                self.needs_writer |= !self.outbox.is_empty();
            }
            Incoming::Topic(topic, body) => {
                self.subscribers.publish(topic, body, &self.router.limits, &mut self.sleepers);
            }
            Incoming::Stray => {}
            Incoming::Bad => self.bad_frames += 1,
        }
    }

    /// Fails all that waits with `cause`, unless the link is closed already.
    pub fn close(&mut self, cause: ClientError) {
        if self.closed.is_some() {
            return;
        }
        for stage in self.stages.values_mut().filter(|stage| !matches!(stage, Stage::Done(_))) {
            *stage = Stage::Done(Err(cause.clone()));
        }
        self.closed = Some(cause);
        self.outbox = Outbox::default();
        self.batch.clear();
        self.needs_writer = true;
        self.sleepers.wake_all();
    }

    fn finish(&mut self, ticket: Ticket, result: Result<Vec<u8>, ClientError>) {
        if let Some(stage) = self.stages.get_mut(&ticket) {
            *stage = Stage::Done(result);
            self.sleepers.wake(ticket);
        }
    }
}
