//! Channels over `std::io`, `embedded-io` and `tokio-util`.

use std::collections::VecDeque;
use std::io::{self, BufReader};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use embedded_io::ErrorKind;
use link::channels::{FrameCodec, FrameError, StreamError, tcp, uart, write_to};
use no_alloc_link::channels as no_alloc;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::{Decoder, Encoder};

use crate::channels::{READING, on_uart};

/// Gives its pieces one at a time. An empty one is a timeout, or a wait if the read is async.
struct Port(VecDeque<Vec<u8>>);

impl Port {
    /// A log that pauses midway, a bad frame and a ping in one piece, and the start of a frame.
    fn eventful() -> Self {
        let log = on_uart(uart::Message::Log("hello".into()));
        let rest = [&log[4..], &[2, 4, 0], &on_uart(uart::Message::Ping), &[3]].concat();
        Self([log[..4].into(), vec![], rest].into())
    }
}

impl embedded_io::ErrorType for Port {
    type Error = ErrorKind;
}

impl embedded_io::Read for Port {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        let Some(piece) = self.0.pop_front() else { return Ok(0) };
        buffer[..piece.len()].copy_from_slice(&piece);
        if piece.is_empty() { Err(ErrorKind::TimedOut) } else { Ok(piece.len()) }
    }
}

impl embedded_io_async::Read for Port {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        match embedded_io::Read::read(self, buffer) {
            Err(_) => std::future::pending().await,
            read => read,
        }
    }
}

impl io::Read for Port {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        embedded_io::Read::read(self, buffer).map_err(|_| io::ErrorKind::TimedOut.into())
    }
}

/// Polls `future` once, and then cancels it.
fn poll<T>(future: impl Future<Output = T>) -> Poll<T> {
    pin!(future).poll(&mut Context::from_waker(Waker::noop()))
}

fn said<T, E>(outcome: Result<Option<T>, E>, name: fn(T) -> &'static str) -> String
where
    E: std::fmt::Debug,
{
    outcome.map_or_else(|error| format!("{error:?}"), |frame| frame.map_or("end", name).into())
}

const AFTER_THE_PAUSE: [&str; 5] = ["log", "Frame(BadCrc)", "ping", "Frame(CutOff)", "end"];

#[test]
fn a_reader_of_std_goes_on_after_a_timeout_and_after_a_bad_frame() {
    let mut reader = uart::Reader::new();
    let mut source = BufReader::new(Port::eventful());
    let mut next = || said(reader.read_from(&mut source), |frame| frame.message.name());
    assert_eq!(next(), "Io(Kind(TimedOut))");
    assert_eq!([(); 5].map(|()| next()), AFTER_THE_PAUSE);
}

#[test]
fn so_does_that_of_a_port() {
    let mut reader = no_alloc::uart::PortReader::new();
    let mut port = Port::eventful();
    let mut next = || said(reader.read(&mut port), |frame| frame.message.name());
    assert_eq!(next(), "Io(TimedOut)");
    assert_eq!([(); 5].map(|()| next()), AFTER_THE_PAUSE);
}

#[test]
fn a_port_reader_that_is_finished_keeps_nothing_of_the_old_stream() {
    let frame = [0, 5, 4, 1, 0, 0x20, 0x30];
    let mut reader = no_alloc::tcp::PortReader::new();
    let first = reader.read(&mut &frame.repeat(2)[..10]).unwrap().unwrap();
    assert_eq!(reader.content(), &frame[2..]);
    assert_eq!(reader.finish(), Err(no_alloc::FrameError::CutOff));
    assert_eq!(reader.read(&mut &frame[..]), Ok(Some(first)));
    assert_eq!(reader.finish(), Ok(()));
}

#[test]
fn an_async_read_loses_nothing_when_it_is_cancelled() {
    let mut reader = no_alloc::uart::PortReader::new();
    let mut port = Port::eventful();
    let mut next = || poll(reader.read_async(&mut port)).map(|it| said(it, |it| it.message.name()));
    assert_eq!(next(), Poll::Pending);
    assert_eq!([(); 5].map(|()| next()), AFTER_THE_PAUSE.map(|it| Poll::Ready(it.into())));
}

#[test]
fn each_writer_writes_a_whole_frame_or_says_why_not() {
    let ping = no_alloc::uart::Frame::from(no_alloc::uart::Message::Ping);
    let expected = on_uart(uart::Message::Ping);
    let mut room = [0; 14];
    let mut port = &mut room[..];
    no_alloc::write_to_port(&ping, &mut port).unwrap();
    assert_eq!(poll(no_alloc::write_to_port_async(&ping, &mut port)), Poll::Ready(Ok(())));
    assert!(matches!(no_alloc::write_to_port(&ping, &mut port), Err(no_alloc::StreamError::Io(_))));
    assert_eq!(room[..], expected.repeat(2));

    let mut sink = Vec::new();
    write_to(&uart::Frame::from(uart::Message::Ping), &mut sink).unwrap();
    let too_long = write_to(&uart::Frame::from(uart::Message::Blob(vec![1; 600])), &mut sink);
    assert!(matches!(too_long, Err(StreamError::Frame(FrameError::TooLong))));
    assert_eq!(io::Error::from(too_long.unwrap_err()).kind(), io::ErrorKind::InvalidData);
    assert_eq!(sink, expected);
}

#[test]
fn a_codec_yields_bad_frames_as_items_and_encodes_the_other_direction() {
    let mut codec = FrameCodec::<uart::Channel, tcp::Channel>::new();
    let mut bytes = BytesMut::new();
    let mut items = Vec::new();
    for piece in Port::eventful().0 {
        bytes.extend(piece);
        while let Some(item) = codec.decode(&mut bytes).unwrap() {
            items.push(item.map(|frame| frame.message.name()));
        }
    }
    assert_eq!(items, [Ok("log"), Err(FrameError::BadCrc), Ok("ping")]);
    assert_eq!(codec.decode_eof(&mut bytes).unwrap(), Some(Err(FrameError::CutOff)));
    assert_eq!(codec.decode_eof(&mut bytes).unwrap(), None);

    // The item's type is inferred, as a sink's `flush` needs.
    codec.encode(tcp::Message::Reading(READING).into(), &mut bytes).unwrap();
    assert_eq!(bytes[..], [0, 5, 4, 1, 0, 0x20, 0x30]);
}

#[test]
fn a_codec_keeps_the_bytes_of_a_frame_that_borrows() {
    let mut bytes = BytesMut::from(&on_uart(uart::Message::Log("hello".into()))[..]);
    let kept = no_alloc::uart::Codec::new().decode(&mut bytes).unwrap().unwrap().unwrap();
    assert_eq!(kept.decode().unwrap().message, no_alloc::uart::Message::Log("hello"));
}
