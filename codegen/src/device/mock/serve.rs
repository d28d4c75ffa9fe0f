//! Serving a mock's clients on TCP, UDP or a pseudo-terminal, until the process is stopped.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::thread;
use std::time::{Duration, Instant};

use super::session::{Mock, Session};
use crate::contract::Direction;
use crate::device::feed::Next;
use crate::device::port::{MAX_DATAGRAM, Port, is_a_pause};
use crate::inspect::chunk::Chunk;
use crate::inspect::with_deep_stack;

/// The most clients that are served at once.
const MAX_CLIENTS: usize = 64;
/// How long a client on UDP gets topics after its last packet.
const UDP_SESSION: Duration = Duration::from_secs(60);
/// The shortest wait for topics. At a higher rate, several rounds are sent at once.
const MIN_WAIT: Duration = Duration::from_millis(1);

/// Serves each connection on a thread of its own.
pub fn serve_tcp(mock: &Mock<'_>, listener: &TcpListener) -> io::Result<Infallible> {
    thread::scope(|scope| {
        let mut clients: Vec<thread::ScopedJoinHandle<'_, ()>> = Vec::new();
        loop {
            let stream = match listener.accept() {
                Err(error) if is_of_one_client(&error) => continue,
                accepted => accepted?.0,
            };
            clients.retain(|client| !client.is_finished());
            if clients.len() < MAX_CLIENTS {
                let serve =
                    move || Port::accepted(stream).iter().for_each(|port| serve_one(mock, port));
                clients.push(with_deep_stack().spawn_scoped(scope, serve)?);
            }
        }
    })
}

/// Serves whichever client has the terminal open. While there is none, no topics pile up in it.
#[cfg(unix)]
pub fn serve_pty(mock: &Mock<'_>, pty: &crate::device::port::pty::Pty) -> io::Result<Infallible> {
    loop {
        serve_one(mock, &pty.accept()?);
    }
}

/// Returns when the client has gone.
fn serve_one(mock: &Mock<'_>, port: &Port) {
    let mut session = Session::new(mock);
    loop {
        match port.receive(session.time_to_topics().map_or(Duration::MAX, |it| it.max(MIN_WAIT))) {
            Ok(Next::Chunk(chunk)) => session.receive(&chunk),
            Ok(Next::Idle) => {}
            Ok(Next::End) | Err(_) => return,
        }
        let bytes = session.frames_to_send().concat();
        if !bytes.is_empty() && port.send(&bytes, None).is_err() {
            return;
        }
    }
}

/// Takes each address that sends a packet for a client.
pub fn serve_udp(mock: &Mock<'_>, socket: &UdpSocket) -> io::Result<Infallible> {
    let mut clients: HashMap<SocketAddr, (Session<'_, '_>, Instant)> = HashMap::new();
    let mut buffer = vec![0; MAX_DATAGRAM];
    loop {
        let wait = clients.values().filter_map(|(session, _)| session.time_to_topics()).min();
        socket.set_read_timeout(wait.map(|wait| wait.max(MIN_WAIT)))?;
        match socket.recv_from(&mut buffer) {
            Ok((count, address)) => {
                // UDP does not say when a client has gone, so a new one replaces the quietest.
                if clients.len() == MAX_CLIENTS && !clients.contains_key(&address) {
                    let oldest = clients.values().map(|(_, heard_at)| *heard_at).min();
                    clients.retain(|_, (_, heard_at)| Some(*heard_at) != oldest);
                }
                let new = || (Session::new(mock), Instant::now());
                let (session, heard_at) = clients.entry(address).or_insert_with(new);
                *heard_at = Instant::now();
                let bytes = buffer[..count].to_vec();
                session.receive(&Chunk {
                    time: None,
                    to: Direction::ToServer,
                    bytes,
                    ends_packet: true,
                });
            }
            Err(error) if is_of_one_client(&error) => {}
            Err(error) => return Err(error),
        }
        clients.retain(|address, (session, heard_at)| {
            // A packet that cannot be sent is lost, as any packet may be.
            session.frames_to_send().iter().for_each(|frame| _ = socket.send_to(frame, address));
            heard_at.elapsed() < UDP_SESSION
        });
    }
}

/// Whether the socket can go on serving after `error`.
fn is_of_one_client(error: &io::Error) -> bool {
    use ErrorKind::{ConnectionAborted, ConnectionRefused, ConnectionReset};
    is_a_pause(error)
        || matches!(error.kind(), ConnectionAborted | ConnectionRefused | ConnectionReset)
}
