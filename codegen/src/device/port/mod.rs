//! A connection to a device: a serial port, a socket, or a USB interface.

mod address;
mod error;
mod link;
mod network;
#[cfg(unix)]
pub mod pty;
mod reader;
mod serial;
pub mod terminal;
mod usb;

use std::io::{self, Read};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use self::address::Address;
pub use self::error::OpenError;
use self::link::Link;
pub use self::link::is_a_pause;
pub use self::network::MAX_DATAGRAM;
use self::reader::LinkReader;
pub use self::serial::SerialOptions;
use super::feed::{Feed, Next};
use super::interrupt;
use crate::contract::Direction;
use crate::inspect::chunk::{Chunk, ChunkSource, ReadError};

/// How many chunks may wait to be handled. On a stream each has at most [`link::READ_SIZE`] bytes.
const QUEUED_CHUNKS: usize = 2048;

/// An open port. Dropping it restores a serial port's settings.
pub struct Port {
    link: Arc<dyn Link>,
    /// It is `None` only while the port is dropped.
    feed: Option<Feed>,
    /// Set once the port is dropped or its other end is gone.
    is_closed: Arc<AtomicBool>,
}

impl Port {
    /// Opens the port at `address`. What it receives is taken to go in the direction `to`. From now
    /// on, Ctrl-C ends what the port receives, and not the process.
    pub fn open(
        address: &Address,
        serial: SerialOptions,
        to: Direction,
    ) -> Result<Self, OpenError> {
        interrupt::catch_signals();
        let link: Arc<dyn Link> = match address {
            Address::Serial(path) => Arc::new(serial::Serial::open(path, serial)?),
            Address::Tcp(address) => Arc::new(network::connect_tcp(address)?),
            Address::Udp(address) => Arc::new(network::connect_udp(address)?),
            Address::Usb(id) => Arc::new(usb::open(*id)?),
        };
        Ok(Self::start(link, to)?)
    }

    /// A server's end of a connection that it has accepted.
    pub fn accepted(stream: TcpStream) -> io::Result<Self> {
        Self::start(Arc::new(network::prepared(stream)?), Direction::ToServer)
    }

    fn start(link: Arc<dyn Link>, to: Direction) -> io::Result<Self> {
        let is_closed = Arc::<AtomicBool>::default();
        let reader = LinkReader { link: Arc::clone(&link), to, is_closed: Arc::clone(&is_closed) };
        Ok(Self { link, feed: Some(Feed::start(Box::new(reader), QUEUED_CHUNKS)?), is_closed })
    }

    pub fn has_packets(&self) -> bool {
        self.link.has_packets()
    }

    /// Waits for a chunk, for at most `wait`. The stream ends on Ctrl-C, or when the other end of
    /// a socket closes it.
    pub fn receive(&self, wait: Duration) -> Result<Next, ReadError> {
        self.feed.as_ref().map_or(Ok(Next::End), |feed| feed.next(wait))
    }

    /// Sends all of `bytes`, as one packet if the port has packets. With no `deadline`, it waits for
    /// as long as the other end is there.
    pub fn send(&self, bytes: &[u8], deadline: Option<Instant>) -> io::Result<()> {
        link::write_all(&*self.link, bytes, || {
            if self.is_closed.load(Ordering::Relaxed) {
                return Err(link::unplugged());
            }
            match deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                true => Err(io::Error::new(
                    io::ErrorKind::TimedOut,
                    "the device is not accepting any more bytes",
                )),
                false => Ok(()),
            }
        })
    }

    /// The bytes that the port receives, without their times.
    pub fn into_reader(self) -> impl Read + Send {
        PortReader { port: self, unread: io::Cursor::default() }
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        // The thread holds the link too, and the link must close before the process exits.
        self.feed.take().into_iter().for_each(Feed::join);
    }
}

impl ChunkSource for Port {
    fn next_chunk(&mut self) -> Result<Option<Chunk>, ReadError> {
        let next = self.receive(Duration::MAX)?;
        Ok(if let Next::Chunk(chunk) = next { Some(chunk) } else { None })
    }
}

struct PortReader {
    port: Port,
    unread: io::Cursor<Vec<u8>>,
}

impl Read for PortReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.position() == self.unread.get_ref().len() as u64 {
            let Some(chunk) = self.port.next_chunk().map_err(io::Error::other)? else { break };
            self.unread = io::Cursor::new(chunk.bytes);
        }
        self.unread.read(buffer)
    }
}

/// Describes each serial port and USB device that this machine has, starting with its address.
pub fn list() -> Vec<String> {
    let mut serial = serial2::SerialPort::available_ports().unwrap_or_default();
    serial.sort();
    serial.iter().map(|path| path.display().to_string()).chain(usb::list()).collect()
}
