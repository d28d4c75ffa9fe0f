//! Tests the adapters that run a channel over `std::io`, `embedded-io` and `tokio-util`.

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

/// A mock port that returns one queued piece for each read. An empty piece makes a blocking read
/// time out, and an async read stay pending.
struct Port(VecDeque<Vec<u8>>);

impl Port {
    /// Returns a port that delivers a log frame with a pause in the middle, a frame with a bad CRC,
    /// a ping, and the first byte of a frame that never ends.
    fn with_pause_and_errors() -> Self {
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

fn describe<T, E>(outcome: Result<Option<T>, E>, name: fn(T) -> &'static str) -> String
where
    E: std::fmt::Debug,
{
    outcome.map_or_else(|error| format!("{error:?}"), |frame| frame.map_or("end", name).into())
}

const AFTER_THE_PAUSE: [&str; 5] = ["log", "Frame(BadCrc)", "ping", "Frame(CutOff)", "end"];

#[test]
fn a_std_io_reader_continues_after_a_timeout_and_after_a_bad_frame() {
    let mut reader = uart::Reader::new();
    let mut source = BufReader::new(Port::with_pause_and_errors());
    let mut next = || describe(reader.read_from(&mut source), |frame| frame.message.name());
    assert_eq!(next(), "Io(Kind(TimedOut))");
    assert_eq!([(); 5].map(|()| next()), AFTER_THE_PAUSE);
}

#[test]
fn an_embedded_io_reader_continues_after_a_timeout_and_after_a_bad_frame() {
    let mut reader = no_alloc::uart::PortReader::new();
    let mut port = Port::with_pause_and_errors();
    let mut next = || describe(reader.read(&mut port), |frame| frame.message.name());
    assert_eq!(next(), "Io(TimedOut)");
    assert_eq!([(); 5].map(|()| next()), AFTER_THE_PAUSE);
}

#[test]
fn finish_makes_a_port_reader_discard_its_buffered_bytes() {
    let frame = [0, 5, 4, 1, 0, 0x20, 0x30];
    let mut reader = no_alloc::tcp::PortReader::new();
    let first = reader.read(&mut &frame.repeat(2)[..10]).unwrap().unwrap();
    assert_eq!(reader.content(), &frame[2..]);
    assert_eq!(reader.finish(), Err(no_alloc::FrameError::CutOff));
    assert_eq!(reader.read(&mut &frame[..]), Ok(Some(first)));
    assert_eq!(reader.finish(), Ok(()));
}

#[test]
fn each_adapter_reports_the_bytes_that_it_skipped() {
    let stream = [&[2, 0][..], &[1; 100]].concat();
    let mut reader = tcp::Reader::new();
    let mut source = &stream[..];
    let mut next = || describe(reader.read_from(&mut source), |frame| frame.message.name());
    assert_eq!(
        [(); 3].map(|()| next()),
        ["Frame(TooLong)", "Frame(Skipped { bytes: 100 })", "end"]
    );

    let mut codec = tcp::Codec::new();
    let mut bytes = BytesMut::from(&stream[..]);
    let items = [(); 3].map(|()| codec.decode_eof(&mut bytes).unwrap());
    let skipped = FrameError::Skipped { bytes: 100 };
    assert_eq!(items, [Some(Err(FrameError::TooLong)), Some(Err(skipped)), None]);

    // A port reader takes 64 bytes at a time, so `finish` finds 62 of them in its buffer.
    let mut on_port = no_alloc::tcp::PortReader::new();
    assert_eq!(on_port.read(&mut &stream[..]), Err(no_alloc::FrameError::TooLong.into()));
    assert_eq!(on_port.finish(), Err(no_alloc::FrameError::Skipped { bytes: 62 }));
    assert_eq!([reader.skipped(), codec.skipped(), on_port.skipped()], [100, 100, 62]);
}

#[test]
fn an_async_read_loses_nothing_when_it_is_cancelled() {
    let mut reader = no_alloc::uart::PortReader::new();
    let mut port = Port::with_pause_and_errors();
    let mut next =
        || poll(reader.read_async(&mut port)).map(|it| describe(it, |it| it.message.name()));
    assert_eq!(next(), Poll::Pending);
    assert_eq!([(); 5].map(|()| next()), AFTER_THE_PAUSE.map(|it| Poll::Ready(it.into())));
}

#[test]
fn each_writer_writes_a_whole_frame_or_returns_an_error() {
    let ping = no_alloc::uart::Frame::from(no_alloc::uart::Message::Ping);
    let expected = on_uart(uart::Message::Ping);
    let mut buffer = [0; 14];
    let mut port = &mut buffer[..];
    no_alloc::write_to_port(&ping, &mut port).unwrap();
    assert_eq!(poll(no_alloc::write_to_port_async(&ping, &mut port)), Poll::Ready(Ok(())));
    assert!(matches!(no_alloc::write_to_port(&ping, &mut port), Err(no_alloc::StreamError::Io(_))));
    assert_eq!(buffer[..], expected.repeat(2));

    let mut sink = Vec::new();
    write_to(&uart::Frame::from(uart::Message::Ping), &mut sink).unwrap();
    let too_long = write_to(&uart::Frame::from(uart::Message::Blob(vec![1; 600])), &mut sink);
    assert!(matches!(too_long, Err(StreamError::Frame(FrameError::TooLong))));
    assert_eq!(io::Error::from(too_long.unwrap_err()).kind(), io::ErrorKind::InvalidData);
    assert_eq!(sink, expected);
}

#[test]
fn a_tokio_codec_yields_bad_frames_as_items_and_encodes_for_another_channel() {
    let mut codec = FrameCodec::<uart::Channel, tcp::Channel>::new();
    let mut bytes = BytesMut::new();
    let mut items = Vec::new();
    for piece in Port::with_pause_and_errors().0 {
        bytes.extend(piece);
        while let Some(item) = codec.decode(&mut bytes).unwrap() {
            items.push(item.map(|frame| frame.message.name()));
        }
    }
    assert_eq!(items, [Ok("log"), Err(FrameError::BadCrc), Ok("ping")]);
    assert_eq!(codec.decode_eof(&mut bytes).unwrap(), Some(Err(FrameError::CutOff)));
    assert_eq!(codec.decode_eof(&mut bytes).unwrap(), None);

    // The target type of this `into()` can be inferred only if the codec implements `Encoder` for
    // exactly one item type. Users rely on the same inference when they call `flush` on a sink.
    codec.encode(tcp::Message::Reading(READING).into(), &mut bytes).unwrap();
    assert_eq!(bytes[..], [0, 5, 4, 1, 0, 0x20, 0x30]);
}

#[test]
fn a_tokio_codec_keeps_the_bytes_that_a_no_alloc_frame_borrows() {
    let mut bytes = BytesMut::from(&on_uart(uart::Message::Log("hello".into()))[..]);
    let kept = no_alloc::uart::Codec::new().decode(&mut bytes).unwrap().unwrap().unwrap();
    assert_eq!(kept.decode().unwrap().message, no_alloc::uart::Message::Log("hello"));
}
