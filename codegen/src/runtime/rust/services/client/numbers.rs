//! Which calls may be sent, so that no call can be given the reply to another.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::options::after;
use super::sleepers::Ticket;

/// What ties a reply to its call: a sequence number or, in a service that has none, the address of
/// the response.
pub type Number = u64;

/// A call that was sent, and whose reply has not come.
#[derive(Clone, Copy)]
pub struct Holder {
    /// The address of the response.
    pub response: u64,
    /// It is `None` once the call has timed out or was cancelled, so that its reply is late.
    pub ticket: Option<Ticket>,
    /// The call's deadline, or the end of the window for its late reply.
    until: Instant,
}

pub struct Numbers {
    /// The greatest sequence number. If it is `None`, one call runs at a time.
    last: Option<u32>,
    /// The sequence number that was given out last.
    previous: u32,
    late_reply_window: Duration,
    holders: BTreeMap<Number, Holder>,
    /// The `until` of each holder.
    timers: BTreeSet<(Instant, Number)>,
}

impl Numbers {
    pub fn new(last: Option<u32>, late_reply_window: Option<Duration>) -> Self {
        // With no numbers, the window holds back a retry. It is shorter than the default timeout,
        // so that the retry still has time for its reply.
        let default_window = Duration::from_secs(if last.is_some() { 60 } else { 3 });
        // The start is random, because replies to an earlier process may still be on their way.
        let random = RandomState::new().hash_one(()) as u32;
        Self {
            last,
            previous: last.and_then(|last| random.checked_rem(last)).unwrap_or(0),
            late_reply_window: late_reply_window.unwrap_or(default_window),
            holders: BTreeMap::new(),
            timers: BTreeSet::new(),
        }
    }

    /// Returns the number that a reply with this sequence number and address has.
    pub fn of_reply(&self, sequence: u64, response: u64) -> Number {
        if self.last.is_some() { sequence } else { response }
    }

    /// Whether every call must wait, whatever its response.
    pub fn is_exhausted(&self) -> bool {
        match self.last {
            Some(last) => self.holders.len() as u64 >= last.into(),
            None => self.holders.values().any(|holder| holder.ticket.is_some()),
        }
    }

    /// Whether a late reply could be taken for the response at this address.
    pub fn holds_back(&self, response: u64) -> bool {
        self.last.is_none() && self.holders.contains_key(&response)
    }

    /// Returns the next free sequence number, or 0 if the service has none. The numbers must not be
    /// exhausted.
    pub fn next_sequence(&mut self) -> u32 {
        let Some(last) = self.last else { return 0 };
        loop {
            self.previous = if self.previous < last { self.previous + 1 } else { 1 };
            if !self.holders.contains_key(&self.previous.into()) {
                return self.previous;
            }
        }
    }

    pub fn hold(&mut self, number: Number, response: u64, ticket: Ticket, deadline: Instant) {
        self.insert(number, Holder { response, ticket: Some(ticket), until: deadline });
    }

    pub fn holder(&self, number: Number) -> Option<Holder> {
        self.holders.get(&number).copied()
    }

    /// Frees `number` because its reply came. Returns the call that waits for that reply.
    pub fn answer(&mut self, number: Number) -> Option<Ticket> {
        self.remove(number)?.ticket
    }

    /// Starts the window for the late reply of the call that holds `number`.
    pub fn give_up(&mut self, number: Number, now: Instant) {
        if let Some(holder) = self.remove(number) {
            let until = after(now, self.late_reply_window);
            self.insert(number, Holder { ticket: None, until, ..holder });
        }
    }

    /// Frees the numbers whose windows have ended, and returns the next call whose deadline has
    /// passed.
    pub fn expire(&mut self, now: Instant) -> Option<Ticket> {
        loop {
            let (_, number) = *self.timers.first().filter(|(until, _)| *until <= now)?;
            if let Some(ticket) = self.holder(number)?.ticket {
                self.give_up(number, now);
                return Some(ticket);
            }
            self.remove(number);
        }
    }

    /// The next time at which [`Self::expire`] has something to do.
    pub fn next_timer(&self) -> Option<Instant> {
        self.timers.first().map(|(until, _)| *until)
    }

    fn insert(&mut self, number: Number, holder: Holder) {
        self.timers.insert((holder.until, number));
        self.holders.insert(number, holder);
    }

    fn remove(&mut self, number: Number) -> Option<Holder> {
        let holder = self.holders.remove(&number)?;
        self.timers.remove(&(holder.until, number));
        Some(holder)
    }
}
