//! The client whose methods are async.

use std::fmt;
use std::future::poll_fn;
use std::marker::PhantomData;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use std::vec::Vec;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::timeout_at;

use super::description::{CallRow, Route, Service, TopicRow};
use super::error::ClientError;
use super::options::ClientOptions;
use super::session::Session;
use super::shared::{Claim, Decoder, Owner, Shared};
use super::tokio_tasks;
use super::transport::AsyncPacketTransport;

/// A client of the service `S` on tokio, with a method for each call and topic.
///
/// Many tasks may use it at once, and dropping a call's future cancels that call. Its clones share
/// the link, which closes when the last of them is dropped. The runtime needs its timers enabled.
pub struct AsyncClient<S> {
    pub(crate) link: AsyncLink,
    service: PhantomData<fn(S)>,
}

impl<S: Service> AsyncClient<S> {
    /// Starts a client on the two halves of a byte stream. A task reads and another writes.
    ///
    /// # Panics
    ///
    /// Panics outside a tokio runtime, as do the other constructors.
    pub fn new(
        reader: impl AsyncRead + Send + 'static,
        writer: impl AsyncWrite + Send + 'static,
    ) -> Self {
        Self::with_options(reader, writer, ClientOptions::new())
    }

    /// Like [`new`](Self::new), with `options`.
    pub fn with_options(
        reader: impl AsyncRead + Send + 'static,
        writer: impl AsyncWrite + Send + 'static,
        options: ClientOptions,
    ) -> Self {
        const { assert!(S::FORMAT.is_a_stream(), "a service with no framing needs `over_packets`") }
        let shared = Shared::new::<S>(false, &options, tokio_tasks::now);
        tokio_tasks::spawn_for_stream(&shared, reader, writer);
        AsyncLink::of(shared, &options)
    }

    /// Starts a client on a transport that carries whole packets, such as USB.
    pub fn over_packets(transport: impl AsyncPacketTransport, options: ClientOptions) -> Self {
        let shared = Shared::new::<S>(true, &options, tokio_tasks::now);
        tokio_tasks::spawn_for_packets(&shared, transport);
        AsyncLink::of(shared, &options)
    }

    /// Returns a clone whose calls have this timeout.
    #[must_use]
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        Self { link: AsyncLink { timeout, ..self.link.clone() }, service: PhantomData }
    }

    /// Returns how many frames were dropped because they were invalid, or had an unknown id or key.
    pub fn bad_frames(&self) -> u64 {
        self.link.owner.0.lock().bad_frames
    }

    /// Closes the link for every clone, fails the calls that wait, and aborts the client's tasks.
    pub fn close(&self) {
        self.link.owner.0.close(ClientError::Closed);
    }
}

impl<S> Clone for AsyncClient<S> {
    fn clone(&self) -> Self {
        Self { link: self.link.clone(), service: PhantomData }
    }
}

impl<S: Service> fmt::Debug for AsyncClient<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AsyncClient").field("service", &S::NAME).finish_non_exhaustive()
    }
}

/// What a client's generated methods call. These are not methods of the client, whose names belong
/// to the contract.
#[derive(Clone)]
pub(crate) struct AsyncLink {
    owner: Arc<Owner>,
    timeout: Duration,
}

impl AsyncLink {
    fn of<S>(shared: Arc<Shared>, options: &ClientOptions) -> AsyncClient<S> {
        let link = Self { owner: Arc::new(Owner(shared)), timeout: options.timeout };
        AsyncClient { link, service: PhantomData }
    }

    pub async fn call<T>(
        &self,
        call: CallRow,
        request: Vec<u8>,
        decode: Decoder<T>,
    ) -> Result<T, ClientError> {
        let (claim, body) = self.exchange(call.route(), request).await?;
        claim.decode_response(&body, decode)
    }

    pub async fn send(&self, topic: TopicRow, message: Vec<u8>) -> Result<(), ClientError> {
        self.exchange(topic.route(), message).await.map(drop)
    }

    pub fn subscribe<T>(&self, topic: TopicRow, decode: Decoder<T>) -> AsyncSubscription<T> {
        AsyncSubscription { claim: Claim::subscribe(&self.owner.0, topic), decode }
    }

    async fn exchange(&self, route: Route, body: Vec<u8>) -> Result<(Claim, Vec<u8>), ClientError> {
        let shared = Arc::clone(&self.owner.0);
        let outgoing = shared.outgoing(route, body, self.timeout);
        let deadline = outgoing.deadline.into();
        let ticket = shared.lock().start(outgoing);
        let claim = Claim { shared, ticket };
        let result = poll_fn(|context| claim.poll(Session::take_result, context.waker()));
        let body = timeout_at(deadline, result).await.unwrap_or(Err(ClientError::TimedOut))?;
        Ok((claim, body))
    }
}

/// The messages of one topic since the subscription was made. Dropping it unsubscribes.
#[must_use = "dropping this unsubscribes"]
pub struct AsyncSubscription<T> {
    claim: Claim,
    decode: Decoder<T>,
}

impl<T> AsyncSubscription<T> {
    /// Waits for the next message, with no timeout. Dropping the future loses no message.
    ///
    /// # Errors
    ///
    /// Fails once the link is closed or lost, and all earlier messages have been taken.
    pub async fn recv(&mut self) -> Result<T, ClientError> {
        poll_fn(|context| self.poll_recv(context)).await
    }

    /// Polls for what [`recv`](Self::recv) returns, as a `Stream` that wraps this would.
    pub fn poll_recv(&mut self, context: &mut Context<'_>) -> Poll<Result<T, ClientError>> {
        loop {
            let body = ready!(self.claim.poll(Session::take_message, context.waker()))?;
            if let Some(message) = self.claim.decode_message(&body, self.decode) {
                return Poll::Ready(Ok(message));
            }
        }
    }

    /// Returns how many messages were dropped because the queue was full, or they did not decode.
    pub fn missed(&self) -> u64 {
        self.claim.missed()
    }
}

impl<T> fmt::Debug for AsyncSubscription<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AsyncSubscription").field("missed", &self.missed()).finish_non_exhaustive()
    }
}
