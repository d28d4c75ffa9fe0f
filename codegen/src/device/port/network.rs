//! TCP and UDP sockets as ports.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs, UdpSocket};
use std::time::Duration;

use super::link::{Link, POLL, read_stream};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
/// More bytes than any UDP packet has.
pub const MAX_DATAGRAM: usize = 64 << 10;

/// Calls `connect` with each address of `HOST:PORT`, until it succeeds.
fn first_of<T>(address: &str, connect: impl Fn(SocketAddr) -> io::Result<T>) -> io::Result<T> {
    let none = Err(io::Error::other("the host has no address"));
    address.to_socket_addrs()?.fold(none, |earlier, next| earlier.or_else(|_| connect(next)))
}

pub fn connect_tcp(address: &str) -> io::Result<TcpStream> {
    prepared(first_of(address, |it| TcpStream::connect_timeout(&it, CONNECT_TIMEOUT))?)
}

pub fn prepared(stream: TcpStream) -> io::Result<TcpStream> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(POLL))?;
    stream.set_write_timeout(Some(POLL))?;
    Ok(stream)
}

/// The socket receives only what the device at `address` sends.
pub fn connect_udp(address: &str) -> io::Result<UdpSocket> {
    first_of(address, |device| {
        let socket = match device {
            SocketAddr::V4(_) => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?,
            SocketAddr::V6(_) => UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0))?,
        };
        socket.connect(device)?;
        socket.set_read_timeout(Some(POLL))?;
        Ok(socket)
    })
}

impl Link for TcpStream {
    fn read(&self) -> io::Result<Option<Vec<u8>>> {
        read_stream(|buffer| Read::read(&mut &*self, buffer))
    }

    fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        Write::write(&mut &*self, bytes)
    }
}

impl Link for UdpSocket {
    fn read(&self) -> io::Result<Option<Vec<u8>>> {
        let mut buffer = [0; MAX_DATAGRAM];
        let count = self.recv(&mut buffer).map_err(|error| match error.kind() {
            // Windows reports a refused packet as a reset.
            ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset => {
                io::Error::new(ErrorKind::ConnectionRefused, "nothing listens on the UDP port")
            }
            _ => error,
        })?;
        Ok(Some(buffer[..count].to_vec()))
    }

    fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        self.send(bytes)
    }

    fn has_packets(&self) -> bool {
        true
    }
}
