//! A session behind a lock, which a client shares with its calls, its subscriptions, and the
//! threads or tasks that do its I/O.

use std::boxed::Box;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};
use std::time::{Duration, Instant};
use std::vec::Vec;
use std::{io, mem, vec};

use super::description::{Route, Service, TopicRow};
use super::error::ClientError;
use super::options::{ClientOptions, after};
use super::outbox::Outgoing;
use super::routing::Router;
use super::service_limits::Limits;
use super::session::Session;
use super::sleepers::Ticket;
use super::wire::Error;

/// Decodes a response or a topic's message.
pub type Decoder<T> = fn(&[u8], &Limits) -> Result<T, Error>;

pub struct Shared {
    session: Mutex<Session>,
    /// What ends the I/O when the link closes.
    stop: Mutex<Option<Box<dyn FnOnce() + Send>>>,
    read_len: usize,
    limits: Limits,
    /// The clock. Tokio has its own, which a test can pause.
    pub now: fn() -> Instant,
}

impl Shared {
    pub fn new<S: Service>(
        has_packets: bool,
        options: &ClientOptions,
        now: fn() -> Instant,
    ) -> Arc<Self> {
        const LONGEST_DATAGRAM: usize = 64 << 10;
        const LONGEST_USB_PACKET: usize = 1 << 10;
        let format = if has_packets { S::FORMAT.in_packets() } else { S::FORMAT };
        // A packet that is too long must not be cut to one that looks valid.
        let longest = format.layout.framing.framed_len(format.layout.max_frame);
        let packet_len = if has_packets { longest.saturating_add(1) } else { 0 };
        let router = Router {
            protocol: format.protocol,
            calls: S::CALLS,
            topics: S::TOPICS_TO_CLIENT,
            limits: options.limits.clone(),
        };
        Arc::new(Self {
            session: Mutex::new(Session::new(format, router, has_packets, options)),
            stop: Mutex::new(None),
            read_len: packet_len.max(LONGEST_DATAGRAM).next_multiple_of(LONGEST_USB_PACKET),
            limits: options.limits.clone(),
            now,
        })
    }

    pub fn lock(&self) -> Locked<'_> {
        Locked { session: lock(&self.session), due: Due(Vec::new()) }
    }

    /// Returns a buffer for one read.
    pub fn read_buffer(&self) -> Vec<u8> {
        vec![0; self.read_len]
    }

    pub fn is_closed(&self) -> bool {
        self.lock().closed.is_some()
    }

    /// Sets what ends the I/O, and runs it at once if the link is closed already.
    pub fn on_close(&self, stop: impl FnOnce() + Send + 'static) {
        *lock(&self.stop) = Some(Box::new(stop));
        if self.is_closed() {
            self.close(ClientError::Closed);
        }
    }

    pub fn close(&self, cause: ClientError) {
        self.lock().close(cause);
        let stop = lock(&self.stop).take();
        if let Some(stop) = stop {
            stop();
        }
    }

    pub fn lose(&self, cause: io::Error) {
        self.close(ClientError::LinkLost(Arc::new(cause)));
    }

    pub fn outgoing(&self, route: Route, body: Vec<u8>, timeout: Duration) -> Outgoing {
        Outgoing { route, body, deadline: after((self.now)(), timeout) }
    }
}

/// A panic in a user's conversion can poison a lock. That closes the link, which still needs it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Access to the session. Those who have news are woken after the lock is released, so that they do
/// not wake only to wait for it.
pub struct Locked<'s> {
    // Fields are dropped in this order.
    session: MutexGuard<'s, Session>,
    due: Due,
}

struct Due(Vec<Waker>);

impl Drop for Locked<'_> {
    fn drop(&mut self) {
        self.due.0 = mem::take(&mut self.session.sleepers.due);
        if self.session.needs_writer {
            self.due.0.extend(self.session.writer.take());
        }
    }
}

impl Drop for Due {
    fn drop(&mut self) {
        self.0.drain(..).for_each(Waker::wake);
    }
}

impl Deref for Locked<'_> {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl DerefMut for Locked<'_> {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}

/// Closes the link when it is dropped. The clones of a client share one.
pub struct Owner(pub Arc<Shared>);

impl Drop for Owner {
    fn drop(&mut self) {
        self.0.close(ClientError::Closed);
    }
}

/// Held by a thread or task that does I/O, so that no call waits on after it has panicked or its
/// runtime has shut down.
pub struct Worker(pub Arc<Shared>);

impl Worker {
    pub fn end(self, result: io::Result<()>) {
        if let Err(cause) = result {
            self.0.lose(cause);
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.lose(io::Error::other("the client's thread or task has stopped"));
    }
}

/// A call, a topic's message or a subscription, which the session forgets when this is dropped.
pub struct Claim {
    pub shared: Arc<Shared>,
    pub ticket: Ticket,
}

impl Claim {
    pub fn subscribe(shared: &Arc<Shared>, topic: TopicRow) -> Self {
        let mut session = shared.lock();
        let ticket = session.new_ticket();
        session.subscribers.add(ticket, topic.address);
        Self { shared: Arc::clone(shared), ticket }
    }

    /// Returns what `take` finds in the session. If that is nothing, `waker` is called once there
    /// is news.
    pub fn poll<T>(&self, take: fn(&mut Session, Ticket) -> Poll<T>, waker: &Waker) -> Poll<T> {
        let mut session = self.shared.lock();
        let found = take(&mut session, self.ticket);
        session.sleepers.set(self.ticket, found.is_pending().then_some(waker));
        found
    }

    pub fn decode_response<T>(&self, body: &[u8], decode: Decoder<T>) -> Result<T, ClientError> {
        decode(body, &self.shared.limits).map_err(ClientError::BadResponse)
    }

    /// A message that was validated can still exceed the memory limit. It then counts as missed.
    pub fn decode_message<T>(&self, body: &[u8], decode: Decoder<T>) -> Option<T> {
        let message = decode(body, &self.shared.limits).ok();
        if message.is_none() {
            self.shared
                .lock()
                .subscribers
                .get(self.ticket)
                .into_iter()
                .for_each(|it| it.missed += 1);
        }
        message
    }

    pub fn missed(&self) -> u64 {
        self.shared.lock().subscribers.get(self.ticket).map_or(0, |subscriber| subscriber.missed)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.shared.lock().release(self.ticket, self.shared.now);
    }
}
