//! Uses a crate that has `"alloc": false`, with its `alloc` feature on.
//!
//! The glob imports are on purpose: a name that a later release adds must not clash with an old
//! one.

use station_contract::channels::*;
use station_contract::payloads::*;
use station_contract::types::*;
use station_contract::*;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::stored;

#[test]
fn stored_messages_are_read_and_written_again_through_the_payload_trait() {
    fn check<P: Payload>(bytes: &[u8]) {
        let value: P::Value<'_> = P::decode(bytes).unwrap();
        let mut buffer = vec![0; P::encoded_len(&value)];
        assert_eq!(P::encode_to_slice(&value, &mut buffer).unwrap(), bytes);
        P::encode_into(&value, &mut buffer);
        assert_eq!(buffer, P::encode(&value).repeat(2));
        assert_eq!(P::validate(bytes).and(P::INFO.validate(bytes)), Ok(()));
    }

    let lines = include_str!("../../../data/releases/6ff17af/station/messages.jsonl");
    for (bytes, line) in stored(lines, 36) {
        match line["payload"].as_str().unwrap() {
            request::NAME => check::<request::Payload>(&bytes),
            report::NAME => check::<report::Payload>(&bytes),
            samples::NAME => check::<samples::Payload>(&bytes),
            settings::NAME => {
                let (value, format) = settings::decode_versioned(&bytes).unwrap();
                let mut buffer = [0; 200];
                assert_eq!(
                    settings::encode_to_slice_at(&value, format, &mut buffer).unwrap(),
                    bytes
                );
            }
            other => panic!("no payload `{other}`"),
        }
    }
    check::<log::Payload>(b"any bytes");
}

#[test]
fn stored_frames_are_read_with_no_allocation_and_written_again() {
    let mut reader = const { uart::Reader::new() };
    let lines = include_str!("../../../data/releases/6ff17af/station/frames.jsonl");
    for (bytes, line) in stored(lines, 19) {
        let allocations = allocation_counter::measure(|| {
            let frame = reader.feed(&mut &bytes[..]).unwrap().unwrap();
            assert_eq!(frame.message.name(), line["message"]);
            let mut buffer = [0; uart::MAX_ENCODED_LEN];
            let again = uart::encode_to_slice(&frame, &mut buffer).unwrap();
            // A writer always writes an envelope's current format.
            let is_older = line["value"]["format"].as_u64().is_some_and(|format| format < 3);
            assert_eq!(again != bytes, is_older);
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn strings_borrow_from_the_message_or_the_frame() {
    let show: Request<'_> = Request::show("hi").with_icon('a').build();
    let bytes = show.to_bytes();
    assert_eq!(bytes, b"\x01\x02hi\x00\x01a");
    assert_eq!(Request::take_from_bytes(&bytes), Ok((show.clone(), &[][..])));
    assert_eq!((Request::from_bytes(&bytes), Request::validate(&bytes)), (Ok(show), Ok(())));

    let frame = uart::Frame::from(uart::Message::Report((7, "ok")));
    let bytes = uart::encode(&frame).unwrap();
    assert_eq!(uart::PortReader::new().read(&mut &bytes[..]), Ok(Some(frame.clone())));
    let kept = uart::Codec::new().decode(&mut BytesMut::from(&bytes[..])).unwrap().unwrap();
    let kept: KeptFrame<uart::Channel> = kept.unwrap();
    assert_eq!(kept.decode(), Ok(frame));

    let hop: Hop<'_> = serde_json::from_str(r#"{ "name": "a", "cost": null }"#).unwrap();
    assert_eq!(hop.name, "a");
}

#[test]
fn an_error_is_copy_and_has_a_kind_an_offset_and_a_path() {
    fn is_an_error(_: impl std::error::Error + Copy + Eq + Send + Sync + 'static) {}

    let error: Error = request::decode(&[1, 1, 0xff]).unwrap_err();
    is_an_error(error);
    is_an_error(FrameError::BadPayload(error));
    let path: String = error.path();
    assert_eq!((error.kind(), error.offset(), &*path), (ErrorKind::BadUtf8, 2, "Show.text"));

    use ErrorKind::*;
    let kinds = [
        [UnexpectedEnd, LengthTooLong, BadVarint, BadBool, BadOptionTag],
        [BadUtf8, BadChar, UnknownVariant, UnknownValue, BoundExceeded],
        [UnexpectedZero, TooLargeForTarget, TrailingBytes, Pending, UnsupportedFormat],
        [VariantNotInFormat, PartialRecord, BufferTooSmall, ValueNotInFormat, Unconvertible],
    ];
    assert!(kinds.as_flattened().iter().all(|kind| !kind.to_string().is_empty()));
}
