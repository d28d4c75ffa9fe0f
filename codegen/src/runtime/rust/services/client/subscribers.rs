//! The bounded queue of each subscription.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::description::TopicRow;
use super::service_limits::Limits;
use super::sleepers::{Sleepers, Ticket};

pub struct Subscriber {
    address: u64,
    pub queue: VecDeque<Arc<[u8]>>,
    /// How many messages were dropped from a full queue, or did not decode.
    pub missed: u64,
}

pub struct Subscribers {
    queue_len: usize,
    by_ticket: BTreeMap<Ticket, Subscriber>,
}

impl Subscribers {
    pub fn new(queue_len: usize) -> Self {
        Self { queue_len: queue_len.max(1), by_ticket: BTreeMap::new() }
    }

    pub fn add(&mut self, ticket: Ticket, address: u64) {
        self.by_ticket.insert(ticket, Subscriber { address, queue: VecDeque::new(), missed: 0 });
    }

    pub fn get(&mut self, ticket: Ticket) -> Option<&mut Subscriber> {
        self.by_ticket.get_mut(&ticket)
    }

    pub fn remove(&mut self, ticket: Ticket) {
        self.by_ticket.remove(&ticket);
    }

    /// Gives a message to each subscriber of `topic`.
    pub fn publish(
        &mut self,
        topic: TopicRow,
        body: &[u8],
        limits: &Limits,
        sleepers: &mut Sleepers,
    ) {
        let mut checked = None;
        let check = || (topic.validate)(body, limits).ok().map(|()| Arc::<[u8]>::from(body));
        for (ticket, subscriber) in &mut self.by_ticket {
            if subscriber.address != topic.address {
                continue;
            }
            let Some(message) = checked.get_or_insert_with(check) else {
                subscriber.missed += 1;
                continue;
            };
            if subscriber.queue.len() >= self.queue_len {
                subscriber.queue.pop_front();
                subscriber.missed += 1;
            }
            subscriber.queue.push_back(Arc::clone(message));
            sleepers.wake(*ticket);
        }
    }
}
