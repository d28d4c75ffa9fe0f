//! A blocking client on ports that time out, block or panic.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};

use service_desk::ClientError;
use service_desk::channels::keyboard_to_server::{Message, Reader};
use service_desk::services::keyboard;

use super::devices::{Desk, piped, serving};
use super::peer::{LONG, SHORT};

/// Fails every other time in one of the ways that do not close a link, and else moves three bytes.
struct Flaky<T>(T, usize);

impl<T> Flaky<T> {
    fn port(&mut self) -> io::Result<&mut T> {
        self.1 += 1;
        let kinds = [ErrorKind::TimedOut, ErrorKind::WouldBlock, ErrorKind::Interrupted];
        if self.1 % 2 == 1 { Err(kinds[self.1 % 3].into()) } else { Ok(&mut self.0) }
    }
}

impl<T: Read> Read for Flaky<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.port()?.read(&mut buffer[..3])
    }
}

impl<T: Write> Write for Flaky<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.port()?.write(&bytes[..bytes.len().min(3)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.port()?.flush()
    }
}

/// A port on which nothing arrives. Its channel closes when it is dropped.
struct Silent(#[allow(dead_code)] Sender<()>);

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(ErrorKind::TimedOut.into())
    }
}

impl Write for Silent {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(ErrorKind::TimedOut.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Passes on one byte at a time. After the third it blocks until its gate is dropped.
struct Gated(usize, Sender<u8>, Receiver<()>);

impl Write for Gated {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.send(bytes[0]).unwrap();
        self.0 += 1;
        if self.0 == 3 {
            _ = self.2.recv();
        }
        Ok(1)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_port_that_times_out_is_still_open() {
    let (reader, writer) = piped(serving!(keyboard, Desk::default()));
    let client = keyboard::Client::new(Flaky(reader, 0), Flaky(writer, 0)).with_timeout(LONG);
    assert_eq!([1, 2, 3].map(|it| client.double(it).unwrap()), [2, 4, 6]);
}

#[test]
fn dropping_the_last_clone_frees_a_port_that_times_out() {
    let (held, dropped) = mpsc::channel();
    let client = keyboard::Client::new(Silent(held.clone()), Silent(held));
    assert!(matches!(client.with_timeout(SHORT).reset(), Err(ClientError::TimedOut)));
    let mut layers = client.layer();
    drop(client);
    assert_eq!(dropped.recv_timeout(LONG), Err(mpsc::RecvTimeoutError::Disconnected));
    assert!(layers.next().is_none());
}

#[test]
fn a_blocked_write_lets_calls_time_out_and_leaves_only_whole_frames() {
    let (sender, written) = mpsc::channel();
    let (gate, closed_gate) = mpsc::channel();
    let (reader, _never_written) = io::pipe().unwrap();
    let client = keyboard::Client::new(reader, Gated(0, sender, closed_gate)).with_timeout(LONG);
    let cancelled = client.pipeline().double(1);
    let mut stream = Vec::from_iter(written.iter().take(3));
    drop(cancelled);
    assert!(matches!(client.with_timeout(SHORT).double(2), Err(ClientError::TimedOut)));
    drop(gate);
    client.reset().unwrap();

    stream.extend(written.try_iter());
    assert_eq!(stream[0], 0, "a zero ends any half frame that the server holds");
    let (mut reader, mut rest) = (Reader::new(), &stream[..]);
    let messages = std::iter::from_fn(|| reader.feed(&mut rest).map(|it| it.unwrap().message));
    assert_eq!(Vec::from_iter(messages), [Message::Double(1), Message::Reset]);
}

#[test]
fn a_port_that_fails_or_panics_loses_the_link() {
    struct Panicking;

    impl Read for Panicking {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            std::panic::resume_unwind(Box::new(()))
        }
    }

    let client = keyboard::Client::new(Panicking, io::sink()).with_timeout(LONG);
    assert!(matches!(client.double(1), Err(ClientError::LinkLost(_))));

    let (reader, _never_written) = io::pipe().unwrap();
    let client = keyboard::Client::new(reader, io::Cursor::new([0; 4])).with_timeout(LONG);
    let Err(ClientError::LinkLost(cause)) = client.double(1) else { panic!() };
    assert_eq!(cause.kind(), ErrorKind::WriteZero);
}
