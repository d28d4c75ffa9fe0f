//! The threads and tasks that wait for something of a session.

use std::collections::BTreeMap;
use std::task::Waker;
use std::vec::Vec;

/// Identifies one call, sent message or subscription of a session. A later one is greater.
pub type Ticket = u64;

#[derive(Default)]
pub struct Sleepers {
    by_ticket: BTreeMap<Ticket, Waker>,
    /// The wakers to call once the session's lock is released.
    pub due: Vec<Waker>,
}

impl Sleepers {
    /// Sets or removes the waker to call when `ticket` has news.
    pub fn set(&mut self, ticket: Ticket, waker: Option<&Waker>) {
        match waker {
            Some(waker) => self.by_ticket.insert(ticket, waker.clone()),
            None => self.by_ticket.remove(&ticket),
        };
    }

    pub fn wake(&mut self, ticket: Ticket) {
        self.due.extend(self.by_ticket.remove(&ticket));
    }

    pub fn wake_all(&mut self) {
        self.due.extend(std::mem::take(&mut self.by_ticket).into_values());
    }

    pub fn is_empty(&self) -> bool {
        self.by_ticket.is_empty()
    }
}
