//! What the caller of a blocking client waits on: a call's reply, or a topic's next message.

use std::fmt;
use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};

use super::error::ClientError;
use super::options::after;
use super::session::Session;
use super::shared::{Claim, Decoder};
use super::sleepers::Ticket;
use super::tcp::Tcp;
use super::threads;

pub(super) struct Waiter {
    pub claim: Claim,
    pub tcp: Option<Arc<Tcp>>,
}

impl Waiter {
    /// Blocks until `take` finds something in the session.
    fn wait<T>(
        &self,
        take: fn(&mut Session, Ticket) -> Poll<Result<T, ClientError>>,
        deadline: Instant,
    ) -> Result<T, ClientError> {
        let Claim { shared, ticket } = &self.claim;
        let tcp = self.tcp.as_deref();
        loop {
            let mut session = shared.lock();
            if let Poll::Ready(result) = take(&mut session, *ticket) {
                return result;
            }
            let time_left = deadline.saturating_duration_since(Instant::now());
            session.sleepers.set(*ticket, None);
            if time_left.is_zero() {
                return Err(ClientError::TimedOut);
            }
            if let Some(tcp) = tcp.filter(|_| session.has_output()) {
                tcp.write(shared, session);
                session = shared.lock();
                if let Poll::Ready(result) = take(&mut session, *ticket) {
                    return result;
                }
            }
            // No frame may come to end a read while the caller's own is unsent.
            let is_unsent = session.is_unsent(*ticket);
            if let Some((tcp, input)) =
                tcp.filter(|_| !is_unsent).and_then(|it| Some((it, it.try_input()?)))
            {
                drop(session);
                tcp.read_within(shared, input, time_left);
            } else {
                session.sleepers.set(*ticket, Some(&threads::unparker()));
                drop(session);
                tcp.into_iter().for_each(|tcp| tcp.wake_threads(is_unsent));
                threads::park_until(Some(deadline));
            }
        }
    }
}

/// A call that has started, and whose timeout is running. Dropping it cancels the call.
#[must_use = "dropping this cancels the call"]
pub struct PendingReply<T> {
    waiter: Waiter,
    decode: Decoder<T>,
    deadline: Instant,
}

impl<T> PendingReply<T> {
    pub(super) fn new(waiter: Waiter, decode: Decoder<T>, deadline: Instant) -> Self {
        Self { waiter, decode, deadline }
    }

    /// Waits for the response.
    ///
    /// # Errors
    ///
    /// Fails as the client's blocking method does.
    pub fn wait(self) -> Result<T, ClientError> {
        let body = self.waiter.wait(Session::take_result, self.deadline)?;
        self.waiter.claim.decode_response(&body, self.decode)
    }
}

impl<T> fmt::Debug for PendingReply<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PendingReply").finish_non_exhaustive()
    }
}

/// The messages of one topic since the subscription was made. Dropping it unsubscribes.
///
/// As an iterator it ends when the client is closed. If the link is lost, that error is its last
/// item.
#[must_use = "dropping this unsubscribes"]
pub struct Subscription<T> {
    waiter: Waiter,
    decode: Decoder<T>,
    has_ended: bool,
}

impl<T> Subscription<T> {
    pub(super) fn new(waiter: Waiter, decode: Decoder<T>) -> Self {
        Self { waiter, decode, has_ended: false }
    }

    /// Waits for the next message, with no timeout.
    ///
    /// # Errors
    ///
    /// Fails once the link is closed or lost, and all earlier messages have been taken.
    pub fn recv(&mut self) -> Result<T, ClientError> {
        self.recv_timeout(Duration::MAX)
    }

    /// Waits for the next message for at most `timeout`, which may be zero.
    ///
    /// # Errors
    ///
    /// Fails as [`recv`](Self::recv) does, or with [`ClientError::TimedOut`], after which the
    /// subscription goes on.
    pub fn recv_timeout(&mut self, timeout: Duration) -> Result<T, ClientError> {
        let deadline = after(Instant::now(), timeout);
        loop {
            let body = self.waiter.wait(Session::take_message, deadline)?;
            if let Some(message) = self.waiter.claim.decode_message(&body, self.decode) {
                return Ok(message);
            }
        }
    }

    /// Returns how many messages were dropped because the queue was full, or they did not decode.
    pub fn missed(&self) -> u64 {
        self.waiter.claim.missed()
    }
}

impl<T> Iterator for Subscription<T> {
    type Item = Result<T, ClientError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = (!self.has_ended).then(|| self.recv())?;
        self.has_ended = item.is_err();
        Some(item).filter(|item| !matches!(item, Err(ClientError::Closed)))
    }
}

impl<T> fmt::Debug for Subscription<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subscription").field("missed", &self.missed()).finish_non_exhaustive()
    }
}
