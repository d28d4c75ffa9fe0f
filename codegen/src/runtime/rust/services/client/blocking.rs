//! The client whose methods block.

use std::fmt;
use std::io::{Read, Write};
use std::marker::PhantomData;
use std::net::TcpStream;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::vec::Vec;

use super::description::{CallRow, Route, Service, TopicRow};
use super::error::ClientError;
use super::options::ClientOptions;
use super::shared::{Claim, Decoder, Owner, Shared};
use super::tcp::Tcp;
use super::threads;
use super::transport::{PacketTransport, refuse_end};
use super::waiting::{PendingReply, Subscription, Waiter};

/// A client of the service `S`, with a blocking method for each call and topic.
///
/// Many threads may use it at once. Its clones share the link, which closes when the last of them
/// is dropped.
pub struct Client<S> {
    pub(crate) link: Link,
    service: PhantomData<fn(S)>,
}

impl<S: Service> Client<S> {
    /// Starts a client on the two halves of a byte stream, such as a serial port.
    ///
    /// A thread reads and another writes. An error of the kind `TimedOut`, `WouldBlock` or
    /// `Interrupted` does not close the link. Set a read timeout on `reader` if you can. After the
    /// client is closed, the reading thread holds `reader` until its current read returns.
    pub fn new(reader: impl Read + Send + 'static, writer: impl Write + Send + 'static) -> Self {
        Self::with_options(reader, writer, ClientOptions::new())
    }

    /// Like [`new`](Self::new), with `options`.
    pub fn with_options(
        mut reader: impl Read + Send + 'static,
        mut writer: impl Write + Send + 'static,
        options: ClientOptions,
    ) -> Self {
        let shared = Self::stream_session(&options);
        threads::spawn_reader(&shared, move |buffer| reader.read(buffer).and_then(refuse_end));
        threads::spawn_writer(&shared, move |shared, bytes| {
            threads::write_stream(shared, &mut writer, bytes)
        });
        Link::of(shared, None, &options)
    }

    /// Starts a client on a TCP connection. This is faster than [`new`](Self::new) on the same
    /// socket, and closing the client shuts the socket down.
    ///
    /// It sets `TCP_NODELAY` and the socket's timeouts.
    pub fn over_tcp(socket: TcpStream, options: ClientOptions) -> Self {
        let shared = Self::stream_session(&options);
        let tcp = Tcp::start(&shared, socket).map_err(|cause| shared.lose(cause));
        Link::of(shared, tcp.unwrap_or(None), &options)
    }

    /// Starts a client on a transport that carries whole packets, such as USB.
    pub fn over_packets(transport: impl PacketTransport, options: ClientOptions) -> Self {
        let shared = Shared::new::<S>(true, &options, Instant::now);
        let sender = Arc::new(transport);
        let receiver = Arc::clone(&sender);
        threads::spawn_reader(&shared, move |buffer| receiver.receive(buffer));
        threads::spawn_writer(&shared, move |shared, packet| {
            threads::retry(shared, || sender.send(packet))
        });
        Link::of(shared, None, &options)
    }

    /// Returns a clone whose calls have this timeout.
    #[must_use]
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        Self { link: Link { timeout, ..self.link.clone() }, service: PhantomData }
    }

    /// Returns the calls as methods that do not wait, so that one thread can have many in flight.
    pub fn pipeline(&self) -> Pipeline<'_, S> {
        Pipeline { link: &self.link, service: PhantomData }
    }

    /// Returns how many frames were dropped because they were invalid, or had an unknown id or key.
    pub fn bad_frames(&self) -> u64 {
        self.link.owner.0.lock().bad_frames
    }

    /// Closes the link for every clone, and fails the calls that are waiting for a reply. It does
    /// not block.
    pub fn close(&self) {
        self.link.owner.0.close(ClientError::Closed);
    }

    fn stream_session(options: &ClientOptions) -> Arc<Shared> {
        const { assert!(S::FORMAT.is_a_stream(), "a service with no framing needs `over_packets`") }
        Shared::new::<S>(false, options, Instant::now)
    }
}

impl<S> Clone for Client<S> {
    fn clone(&self) -> Self {
        Self { link: self.link.clone(), service: PhantomData }
    }
}

impl<S: Service> fmt::Debug for Client<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").field("service", &S::NAME).finish_non_exhaustive()
    }
}

/// The calls of a [`Client`], as methods that return a [`PendingReply`] at once. The requests are
/// sent in the order of those calls.
pub struct Pipeline<'c, S> {
    pub(crate) link: &'c Link,
    service: PhantomData<fn(S)>,
}

impl<S: Service> fmt::Debug for Pipeline<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pipeline").field("service", &S::NAME).finish_non_exhaustive()
    }
}

/// What a client's generated methods call. These are not methods of the client, whose names belong
/// to the contract.
#[derive(Clone)]
pub(crate) struct Link {
    owner: Arc<Owner>,
    tcp: Option<Arc<Tcp>>,
    timeout: Duration,
}

impl Link {
    fn of<S>(shared: Arc<Shared>, tcp: Option<Arc<Tcp>>, options: &ClientOptions) -> Client<S> {
        let link = Self { owner: Arc::new(Owner(shared)), tcp, timeout: options.timeout };
        Client { link, service: PhantomData }
    }

    pub fn call<T>(
        &self,
        call: CallRow,
        request: Vec<u8>,
        decode: Decoder<T>,
    ) -> Result<T, ClientError> {
        self.queue(call.route(), request, decode, true).wait()
    }

    pub fn start<T>(&self, call: CallRow, request: Vec<u8>, decode: Decoder<T>) -> PendingReply<T> {
        self.queue(call.route(), request, decode, false)
    }

    pub fn send(&self, topic: TopicRow, message: Vec<u8>) -> Result<(), ClientError> {
        self.queue(topic.route(), message, |_, _| Ok(()), true).wait()
    }

    pub fn subscribe<T>(&self, topic: TopicRow, decode: Decoder<T>) -> Subscription<T> {
        let waiter =
            Waiter { claim: Claim::subscribe(&self.owner.0, topic), tcp: self.tcp.clone() };
        Subscription::new(waiter, decode)
    }

    /// A caller that does not wait leaves its frame to the writing thread, which writes many at
    /// once.
    fn queue<T>(
        &self,
        route: Route,
        body: Vec<u8>,
        decode: Decoder<T>,
        will_wait: bool,
    ) -> PendingReply<T> {
        let shared = Arc::clone(&self.owner.0);
        let outgoing = shared.outgoing(route, body, self.timeout);
        let deadline = outgoing.deadline;
        let mut session = shared.lock();
        let ticket = session.start(outgoing);
        match &self.tcp {
            Some(tcp) if will_wait => tcp.write(&shared, session),
            _ => drop(session),
        }
        let waiter = Waiter { claim: Claim { shared, ticket }, tcp: self.tcp.clone() };
        PendingReply::new(waiter, decode, deadline)
    }
}
