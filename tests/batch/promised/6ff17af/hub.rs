//! Uses a crate that has a heap, channels and Rust options.
//!
//! The glob imports are on purpose: a name that a later release adds must not clash with an old
//! one.

use std::io;
use std::num::NonZero;
use std::time::Duration;

use hub_contract::channels::*;
use hub_contract::payloads::*;
use hub_contract::types::*;
use hub_contract::*;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::{Decoder, Encoder};

use crate::{ready, stored};

fn ping() -> (uart::Frame, Vec<u8>) {
    let frame =
        uart::Frame { header: Header { kind: 0, seq: 65535 }, message: uart::Message::Ping };
    (frame, hex::decode("0107ffffa8d4fa6e00").unwrap())
}

#[test]
fn stored_messages_are_read_and_written_again_through_the_payload_trait() {
    fn check<P: Payload>(bytes: &[u8]) {
        let limits = Limits::DEFAULT;
        let arena = Arena::new();
        let mut again = P::encode(&P::decode(bytes).unwrap());
        P::encode_into(&P::decode_with(bytes, &limits).unwrap(), &mut again);
        assert_eq!(again, bytes.repeat(2));
        assert_eq!(P::validate(bytes).and(P::validate_with(bytes, &limits)), Ok(()));
        assert_eq!(P::INFO.validate(bytes).and(P::INFO.validate_with(bytes, &limits)), Ok(()));
        let _: [P::View<'_>; 2] =
            [P::view(bytes, &arena).unwrap(), P::view_with(bytes, &arena, &limits).unwrap()];
    }

    let lines = include_str!("../../../data/releases/6ff17af/hub/messages.jsonl");
    for (bytes, line) in stored(lines, 26) {
        match line["payload"].as_str().unwrap() {
            command::NAME => {
                check::<command::Payload>(&bytes);
                let value = serde_json::to_value(command::decode(&bytes).unwrap());
                assert_eq!(value.unwrap(), line["value"]);
            }
            status::NAME => check::<status::Payload>(&bytes),
            settings::NAME => check::<settings::Payload>(&bytes),
            nothing::NAME => check::<nothing::Payload>(&bytes),
            samples::NAME => check::<samples::Payload>(&bytes),
            other => panic!("no payload `{other}`"),
        }
    }
    check::<blob::Payload>(b"any bytes");
}

#[test]
fn stored_frames_are_read_and_written_again() {
    fn read_bytewise<C: Channel>(bytes: &[u8], check: impl Fn(C::Frame<'_>)) {
        let mut reader = FrameReader::<C>::new();
        let mut frames = 0;
        for mut byte in bytes.chunks(1) {
            if let Some(frame) = reader.feed(&mut byte) {
                check(frame.unwrap());
                frames += 1;
            }
        }
        assert_eq!((frames, reader.finish()), (1, Ok(())), "{}", C::NAME);
    }

    let lines = include_str!("../../../data/releases/6ff17af/hub/frames.jsonl");
    for (bytes, line) in stored(lines, 33) {
        match line["channel"].as_str().unwrap() {
            uart::NAME => read_bytewise::<uart::Channel>(&bytes, |frame| {
                assert_eq!(frame.message.name(), line["message"]);
                assert_eq!(frame.message.id(), line["header"]["kind"]);
                assert_eq!(uart::encode(&frame).unwrap(), bytes);
            }),
            tcp::NAME => read_bytewise::<tcp::Channel>(&bytes, |frame| {
                let mut buffer = [0; tcp::MAX_ENCODED_LEN];
                assert_eq!(tcp::encode_to_slice(&frame, &mut buffer).unwrap(), bytes);
            }),
            _ => assert_eq!(radio::encode(&radio::decode(&bytes).unwrap()).unwrap(), bytes),
        }
    }
}

#[test]
fn a_reader_reports_each_bad_frame_and_goes_on() {
    let (frame, bytes) = ping();
    let mut buffer = [0; uart::MAX_ENCODED_LEN];
    let mut sealed = |content| uart::encode_content(content, &mut buffer).unwrap().to_vec();
    let bad = [b"noise\0".into(), sealed(&[9, 0, 0]), sealed(&[1]), sealed(&[1, 0, 0, 9])];
    let stream = [&bad.concat()[..], &[6, 1, 1, 1, 1, 1, 0], &bytes, &[1]].concat();
    let mut rest = &stream[..];
    let mut reader = uart::Reader::with_limits(Limits::DEFAULT);
    let mut next = || reader.feed(&mut rest);
    assert_eq!(next(), Some(Err(FrameError::BadFraming)));
    assert_eq!(next(), Some(Err(FrameError::UnknownId(9i128))));
    assert!(matches!(next(), Some(Err(FrameError::BadHeader(error))) if error.path() == "seq"));
    assert!(matches!(next(), Some(Err(FrameError::BadPayload(error))) if error.offset() == 0));
    assert_eq!(next(), Some(Err(FrameError::BadCrc)));
    assert_eq!(next(), Some(Ok(frame.clone())));
    assert_eq!(reader.content(), [0, 0xff, 0xff]);
    assert_eq!((reader.feed(&mut rest), reader.finish()), (None, Err(FrameError::CutOff)));

    let too_long = uart::Frame::from(uart::Message::Blob(vec![0; uart::MAX_FRAME]));
    assert_eq!(uart::encode_into(&too_long, &mut Vec::new()), Err(FrameError::TooLong));
    assert_eq!(uart::encode_to_slice(&frame, &mut []), Err(FrameError::BufferTooSmall));
}

#[test]
fn each_adapter_reads_and_writes_a_frame() {
    let (frame, bytes) = ping();
    let mut written = vec![0; 3 * bytes.len()];
    let mut port = &mut written[..];
    write_to(&frame, &mut port).unwrap();
    write_to_port(&frame, &mut port).unwrap();
    ready(write_to_port_async(&frame, &mut port)).unwrap();
    let full: StreamError<io::Error> = write_to(&frame, &mut port).unwrap_err();
    assert!(matches!(full, StreamError::Io(_)));
    assert_eq!(written, bytes.repeat(3));

    let expected = Some(frame.clone());
    assert_eq!(uart::Reader::new().read_from(&mut &bytes[..]).unwrap(), expected);
    let mut reader = uart::PortReader::new();
    assert_eq!(reader.read(&mut &bytes[..]).unwrap(), expected);
    assert_eq!(ready(reader.read_async(&mut &bytes[..])).unwrap(), expected);
    assert_eq!((reader.content().len(), reader.finish()), (3, Ok(())));
    assert_eq!(reader.read(&mut &b"noise\0"[..]), Err(StreamError::Frame(FrameError::BadFraming)));

    let mut buffer = BytesMut::new();
    FrameCodec::<tcp::Channel, uart::Channel>::new().encode(frame.clone(), &mut buffer).unwrap();
    let mut codec = uart::Codec::new();
    assert_eq!(codec.decode(&mut buffer).unwrap(), Some(Ok(frame)));
    assert_eq!((codec.content().len(), codec.finish()), (3, Ok(())));
}

#[test]
fn rust_options_rename_box_and_replace() {
    let moved = Command::Move(Box::new(Position { x: 4, y: 1 }));
    assert_eq!(command::encode(&moved), [1, 4, 1]);
    assert_eq!(Command::from("z"), Command::Say("z".into()));

    let mut value = Status::new(7, "a".into(), Duration::from_millis(3));
    let _: &mut heapless::Vec<NonZero<u16>, { constants::MAX_KEYS }> = &mut value.keys;
    value.seen.insert(Position { x: 1, y: 1 });
    let bytes = status::encode(&value);
    assert_eq!(bytes, [7, 1, b'a', 3, 0, 0, 0, 1, 1, 1, 1, 2]);

    let arena = Arena::new();
    let view = status::view(&bytes, &arena).unwrap();
    let keys: Bounded<&[NonZero<u16>], 4> = Bounded::new(&[][..]).unwrap();
    let seen: Set<'_, views::Position> = view.seen;
    assert_eq!((view.elapsed, view.keys, view.keys.len(), seen.len()), (3, keys, 0, 1));
    assert_eq!(view.into_owned(), value);
}

#[test]
fn text_forms_and_ron_are_read() {
    let pin: Pin = "a:3".parse().unwrap();
    let error: TextError = Pin::parse("a:x").unwrap_err();
    assert_eq!(error.offset(), 2);

    let drive: Command = data::from_ron(r#"Drive(pin: "a:3", level: High)"#).unwrap();
    assert_eq!(drive, Command::drive(pin).with_level(Level::High).build());
    let fault: data::Fault = data::from_ron::<Header>("(kind: 1, sek: 2)").unwrap_err();
    assert_eq!((fault.line, fault.column), (1, 11));
    assert!(data::read_ron::<Header>("absent.ron").is_err());

    let levels: [Result<Level, UnknownValue<u8>>; 2] = [9, 1].map(Level::try_from);
    assert!(matches!(levels, [Ok(Level::High), Err(_)]));
}

#[test]
fn an_envelope_carries_a_field_across_a_change_of_shape() {
    assert_eq!(settings::decode_versioned(&[1, 200]), Ok((Settings::new(200, 0.5), 1)));
    let error = settings::encode_at(&Settings::new(300, 0.5), 1).unwrap_err();
    assert_eq!((error.kind(), error.path()), (&ErrorKind::ValueNotInFormat { format: 1 }, "rate"));
}

#[test]
fn the_error_kinds_keep_their_fields() {
    use ErrorKind::*;
    let kinds = [
        UnknownValue { type_name: "a".to_owned(), value: 1i128 },
        BoundExceeded { length: 1u64, bound: 1usize },
        UnexpectedZero,
        TooLargeForTarget,
        Unconvertible,
    ];
    assert!(kinds.iter().all(|kind| !kind.to_string().is_empty()));
}
