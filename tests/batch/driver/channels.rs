//! Tests the channels of the `link` contract: their frames match what postcard's serialization
//! flavours write, and their readers recover from errors.

use contract_oracle::{Channel, stream};
use crc::Crc;
use fastrand::Rng;
use link::channels::{FrameError, plain, radio, routed, short, tcp, ticks, tiny, uart, wide};
use link::types::{Header, Reading, Routed, Stamp};
use link::{ErrorKind, Limits};
use postcard::ser_flavors::crc::{self as with_crc, CrcModifier};
use postcard::ser_flavors::{Cobs, StdVec};
use serde::Serialize;

pub const READING: Reading = Reading { on: true, levels: [0, 0x20, 0x30] };
const UART: [Channel; 2] = [stream!(link::channels::uart), stream!(no_alloc_link::channels::uart)];

pub fn on_uart(message: uart::Message) -> Vec<u8> {
    uart::encode(&message.into()).unwrap()
}

/// Returns `content` as the `postcard` crate frames it with the `uart` channel's CRC-32 and COBS.
fn postcard_frame(content: &impl Serialize) -> Vec<u8> {
    let crc = Crc::<u32>::new(&crc::CRC_32_ISCSI);
    let flavor = CrcModifier::new(Cobs::try_new(StdVec::new()).unwrap(), crc.digest());
    postcard::serialize_with_flavor(content, flavor).unwrap()
}

/// A byte slice that serializes with no length prefix.
struct Raw<'a>(&'a [u8]);

impl Serialize for Raw<'_> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeTuple;
        let mut tuple = out.serialize_tuple(self.0.len())?;
        self.0.iter().try_for_each(|byte| tuple.serialize_element(byte))?;
        tuple.end()
    }
}

/// Yields three random byte strings of each length up to `max_len`: one with no zero bytes, one
/// with a few, and one with many.
fn blobs(max_len: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = Rng::with_seed(1);
    let kinds = (0..=max_len).flat_map(|length| [(length, 0.0), (length, 0.004), (length, 0.4)]);
    kinds.map(move |(length, zeros)| {
        (0..length).map(|_| if rng.f32() < zeros { 0 } else { rng.u8(1..) }).collect()
    })
}

/// Reads `stream`, and returns `"ok"` or the error message for each frame.
fn frame_results(channel: &Channel, stream: &[u8]) -> Vec<String> {
    let reads = channel.check_stream(stream, 1).frames.into_iter();
    reads.map(|read| read.frame.err().unwrap_or("ok".into())).collect()
}

#[test]
fn encoding_gives_the_frames_that_the_manual_shows() {
    let content = [4, 1, 0, 0x20, 0x30];
    let on_tcp = tcp::encode(&tcp::Message::Reading(READING).into());
    assert_eq!(
        plain::encode(&plain::Message::Blob(content.into())).unwrap(),
        [3, 4, 1, 3, 0x20, 0x30, 0]
    );
    assert_eq!(hex::encode(on_uart(uart::Message::Reading(READING))), "0304010720308ec81a3700");
    assert_eq!(on_tcp.unwrap(), [0, 5, 4, 1, 0, 0x20, 0x30]);
}

#[test]
fn cobs_frames_match_postcard_and_round_trip_at_every_length() {
    let mut ours = [0; plain::MAX_ENCODED_LEN];
    let mut theirs = [0; 1000];
    let channels = [stream!(link::channels::plain), stream!(no_alloc_link::channels::plain)];
    for blob in blobs(plain::MAX_FRAME) {
        let expected = &*postcard::to_slice_cobs(&Raw(&blob), &mut theirs).unwrap();
        let message = plain::Message::Blob(blob.clone());
        assert_eq!(
            plain::encode_to_slice(&message, &mut ours[..expected.len()]).unwrap(),
            expected
        );
        let too_small = plain::encode_to_slice(&message, &mut ours[..expected.len() - 1]);
        assert_eq!(too_small, Err(FrameError::BufferTooSmall));
        for channel in &channels {
            let [read] = &channel.check_stream(expected, 1 + blob.len() % 23).frames[..] else {
                panic!()
            };
            assert_eq!((&read.content, read.again.as_deref()), (&blob, Some(expected)));
        }
    }
}

#[test]
fn a_cobs_frame_may_end_with_a_full_block() {
    let frame = [&[0xff][..], &[7; 254], &[0]].concat();
    assert_eq!(
        plain::Reader::new().feed(&mut &frame[..]),
        Some(Ok(plain::Message::Blob(vec![7; 254])))
    );
}

#[test]
fn every_crc_width_and_length_prefix_matches_postcard() {
    for blob in blobs(280) {
        assert_eq!(
            on_uart(uart::Message::Blob(blob.clone())),
            postcard_frame(&(255u8, Raw(&blob)))
        );

        let text: String = blob.iter().map(|byte| char::from(byte & 0x7f)).collect();
        let seq = 997u16.wrapping_mul(blob.len() as u16);
        let crc = Crc::<u16>::new(&crc::CRC_16_MODBUS);
        let content =
            with_crc::to_allocvec_u16(&(seq, [1u8, 0x80], None::<u8>, &text), crc.digest());
        let header = Routed { seq, ..Routed::default() };
        let frame = routed::Frame { header, message: routed::Message::Log(text.clone()) };
        assert_eq!(
            routed::encode(&frame).unwrap(),
            postcard::to_stdvec(&content.unwrap()).unwrap()
        );

        let crc = Crc::<u64>::new(&crc::CRC_64_NVME);
        let content = with_crc::to_allocvec_u64(&(&text, [0u8, 0, 1, 2]), crc.digest()).unwrap();
        let frame = short::Frame {
            header: Stamp { source: text.clone() },
            message: short::Message::Count(258),
        };
        let expected = [&(content.len() as u16).to_le_bytes(), &content[..]].concat();
        assert_eq!(short::encode(&frame).unwrap(), expected);

        let crc = Crc::<u128>::new(&crc::CRC_82_DARC);
        let content = with_crc::to_allocvec_u128(&(-200i32, &text), crc.digest()).unwrap();
        let expected = [&(content.len() as u32).to_le_bytes(), &content[..]].concat();
        assert_eq!(wide::encode(&wide::Message::Log(text).into()).unwrap(), expected);
    }
    let crc = Crc::<u8>::new(&crc::CRC_8_SMBUS);
    let flavor = CrcModifier::new(Cobs::try_new(StdVec::new()).unwrap(), crc.digest());
    let expected: Vec<u8> = postcard::serialize_with_flavor(&READING, flavor).unwrap();
    assert_eq!(tiny::encode(&tiny::Message::Reading(READING)).unwrap(), expected);
    assert_eq!(expected.len(), tiny::MAX_ENCODED_LEN);
    assert_eq!(ticks::encode(&ticks::Message::Nothing).unwrap(), [0; 4]);
}

#[test]
fn with_no_framing_a_frame_is_just_its_content() {
    let crc = Crc::<u32>::new(&crc::CRC_24_BLE);
    let frame = radio::Message::Reading(READING).into();
    let mut bytes = radio::encode(&frame).unwrap();
    assert_eq!(bytes, with_crc::to_allocvec_u32(&(4u8, READING), crc.digest()).unwrap());
    assert_eq!(radio::decode(&bytes), Ok(frame));
    bytes[2] ^= 1;
    assert_eq!(radio::decode(&bytes), Err(FrameError::BadCrc));
    assert_eq!(radio::decode(&[]), Err(FrameError::BadCrc));
    assert_eq!(radio::decode(&[0; 33]), Err(FrameError::TooLong));
}

#[test]
fn every_split_of_a_short_stream_gives_the_same_frames() {
    let mut rng = Rng::with_seed(2);
    let good = tiny::encode(&tiny::Message::Reading(READING)).unwrap();
    let on_tcp = [0, 1, 1];
    let cases = [
        (stream!(link::channels::tiny), [&good[..], &[0], &good[..5]].concat()),
        (stream!(no_alloc_link::channels::tiny), [&good[4..], &good, &[2, 9, 0]].concat()),
        (stream!(no_alloc_link::channels::tiny), [&[9; 8][..], &[0, 2, 9, 0, 1]].concat()),
        (
            stream!(link::channels::uart),
            [&[5, 0][..], &on_uart(uart::Message::Reading(READING))].concat(),
        ),
        (stream!(link::channels::plain), vec![1, 0, 2, 7, 1, 0, 0, 4, 1, 0, 1, 1, 0]),
        (stream!(link::channels::tcp), [&on_tcp[..], &[0, 0, 0, 1, 9], &on_tcp, &[0, 2]].concat()),
        (stream!(no_alloc_link::channels::ticks), vec![0, 0, 0, 1, 9, 0, 0, 0, 0, 0, 0, 0, 0]),
        (stream!(link::channels::routed), vec![0x82, 0, 1, 2, 0, 3, 1, 2, 3, 0xff, 0xff, 1, 0]),
    ];
    for (channel, written) in cases {
        let noise: Vec<_> = (0..11).map(|_| rng.u8(..4)).collect();
        for stream in [written, noise] {
            let whole = (channel.read)(&[&stream]);
            assert!(!whole.frames.is_empty());
            for cuts in 0..1u32 << (stream.len() - 1) {
                let mut positions = 0..;
                let pieces = stream.chunk_by(|_, _| cuts >> positions.next().unwrap() & 1 == 0);
                assert_eq!(
                    (channel.read)(&Vec::from_iter(pieces)),
                    whole,
                    "{stream:?} by {cuts:b}"
                );
            }
        }
    }
}

#[test]
fn each_bad_frame_is_one_error_and_the_next_frame_is_read() {
    let good = on_uart(uart::Message::Reading(READING));
    let mut flipped = good.clone();
    flipped[4] ^= 1;
    let cases = [
        (flipped, "bad CRC"),
        (vec![2, 4, 0], "bad CRC"),
        (vec![9, 4, 0], "malformed framing"),
        (postcard_frame(&()), "bad header: "),
        (postcard_frame(&9u8), "unknown id 9"),
        (postcard_frame(&(4u8, 2u8)), "bad payload: "),
        (postcard_frame(&(4u8, READING, 1u8)), "bad payload: "),
        (postcard_frame(&(255u8, Raw(&[0; 596]))), "frame too long"),
        (postcard_frame(&(255u8, Raw(&[1; 5000]))), "frame too long"),
    ];
    for (bad, error) in cases {
        for channel in &UART {
            let found = frame_results(channel, &[&good[..], &bad, &good].concat());
            let [before, own, after] = &found[..] else { panic!("{found:?}") };
            assert!(before == "ok" && own.starts_with(error) && after == "ok", "{found:?}");
        }
    }
    assert_eq!(frame_results(&UART[0], &postcard_frame(&(255u8, Raw(&[1; 595])))), ["ok"]);
    assert_eq!(frame_results(&UART[0], &good[..4]), ["the stream ends inside a frame"]);
}

#[test]
fn cobs_recovers_from_joining_midway_and_from_noise() {
    let mut rng = Rng::with_seed(3);
    let good = on_uart(uart::Message::Log("hello".into()));
    for channel in &UART {
        for start in 1..good.len() - 1 {
            let found = frame_results(channel, &[&good[start..], &good].concat());
            assert!(found.len() == 2 && found[0] != "ok" && found[1] == "ok", "{found:?}");
        }
        for _ in 0..100 {
            // Noise can corrupt the first frame after it, but not the second.
            let noise: Vec<_> = (0..rng.usize(..2000)).map(|_| rng.u8(..)).collect();
            let found = frame_results(channel, &[&noise, &good[..], &good].concat());
            assert_eq!(found.last().unwrap(), "ok");
            assert!(found.iter().filter(|it| *it == "ok").count() <= 2);
        }
    }
}

#[test]
fn an_oversized_frame_is_skipped_and_a_corrupt_length_loses_the_stream_until_finish() {
    let channel = stream!(link::channels::tcp);
    let good = [0, 1, 1];
    let found =
        frame_results(&channel, &[&[2, 0][..], &[1; 512], &good, &[0, 1, 9], &good].concat());
    assert_eq!(found[1..], ["ok", "unknown id 9; the sender may be newer", "ok"]);
    assert!(found[0].starts_with("frame too long"));

    let mut reader = tcp::Reader::new();
    assert_eq!(reader.feed(&mut &[0xff, 0xff][..]), Some(Err(FrameError::TooLong)));
    assert_eq!(reader.feed(&mut &good[..]), None);
    assert_eq!(reader.finish(), Err(FrameError::Skipped { bytes: 3 }));
    assert_eq!(reader.feed(&mut &good[..]), Some(Ok(tcp::Message::Nothing1.into())));
    assert_eq!(routed::Reader::new().feed(&mut &[0xff; 10][..]), Some(Err(FrameError::BadFraming)));
}

#[test]
fn a_reader_counts_the_bytes_of_frames_that_are_too_long() {
    let skipped = |channel: &Channel, stream: &[u8]| {
        let reads = channel.check_stream(stream, 7);
        (reads.frames.len(), reads.skipped, reads.skipped_of_unfinished)
    };
    let long = [&[9; 5000][..], &[0]].concat();
    // This frame is one byte past `max_frame`, but fits in the reader's buffer.
    let barely = postcard_frame(&(255u8, Raw(&[0; 596])));
    for channel in &UART {
        assert_eq!(
            skipped(channel, &[&long[..], &[0, 2, 4, 0], &long].concat()),
            (3, 10_000, None)
        );
        assert_eq!(skipped(channel, &barely), (1, barely.len() as u64 - 1, None));
        let unfinished = [&barely, &long[..700]].concat();
        assert_eq!(skipped(channel, &unfinished), (2, barely.len() as u64 + 699, Some(700)));
    }
    let long = [&[2, 0][..], &[1; 512]].concat();
    for channel in &[stream!(link::channels::tcp), stream!(no_alloc_link::channels::tcp)] {
        assert_eq!(skipped(channel, &long), (1, 512, None));
        assert_eq!(skipped(channel, &long[..2]), (1, 0, Some(0)));
        assert_eq!(skipped(channel, &[&long[..], &long[..12]].concat()), (2, 522, Some(10)));
    }
    assert_eq!(
        FrameError::Skipped { bytes: 10 }.to_string(),
        "the stream ends inside a frame that is too long; bytes skipped: 10"
    );
}

#[test]
fn a_reader_allocates_its_buffer_once_whatever_length_a_frame_claims() {
    let mut reader = wide::Reader::new();
    let filler = [7; 4096];
    let first = allocation_counter::measure(|| assert_eq!(reader.feed(&mut &[0xff][..]), None));
    assert_eq!((first.count_total, first.bytes_total), (1, wide::MAX_FRAME as u64 + 4));

    let mut no_alloc = no_alloc_link::channels::uart::Reader::new();
    let log = on_uart(uart::Message::Log("hi".into()));
    let later = allocation_counter::measure(|| {
        assert_eq!(reader.feed(&mut &[0xff; 3][..]), Some(Err(FrameError::TooLong)));
        (0..1000).for_each(|_| assert_eq!(reader.feed(&mut &filler[..]), None));
        let frame = no_alloc.feed(&mut &log[..]).unwrap().unwrap();
        assert_eq!(frame.message, no_alloc_link::channels::uart::Message::Log("hi"));
    });
    assert_eq!(later.count_total, 0);
}

#[test]
fn a_writer_refuses_an_oversized_frame_and_takes_the_id_from_the_message() {
    let too_long = uart::Message::Blob(vec![1; 596]).into();
    let mut bytes = vec![9];
    assert_eq!(uart::encode_into(&too_long, &mut bytes), Err(FrameError::TooLong));
    assert_eq!(uart::encode_to_slice(&too_long, &mut [0; 4]), Err(FrameError::TooLong));

    let mislabelled = uart::Frame { header: Header { kind: 77 }, message: uart::Message::Ping };
    uart::encode_into(&mislabelled, &mut bytes).unwrap();
    assert_eq!(bytes, [vec![9], postcard_frame(&0u8)].concat());
    assert_eq!((mislabelled.message.id(), mislabelled.message.name()), (0, "ping"));
}

#[test]
fn a_payload_over_the_limits_is_refused_and_its_bytes_stay_available() {
    let mut limits = Limits::DEFAULT;
    limits.max_allocated_bytes = 2;
    let mut reader = uart::Reader::with_limits(limits);
    let log = on_uart(uart::Message::Log("abc".into()));
    let Some(Err(FrameError::BadPayload(error))) = reader.feed(&mut &log[..]) else { panic!() };
    assert_eq!(error.kind(), &ErrorKind::TooMuchMemory);
    assert_eq!(reader.content(), b"\x05\x03abc");
}

#[test]
fn already_encoded_content_can_be_framed() {
    let mut buffer = [0; uart::MAX_ENCODED_LEN];
    let settings = link::types::Settings { format: 2, rate: 9, gains: Default::default() };
    let older = [vec![7], link::payloads::settings::encode_at(&settings, 1).unwrap()].concat();
    let mut frame = &*uart::encode_content(&older, &mut buffer).unwrap();
    assert_eq!(frame, postcard_frame(&Raw(&[7, 1, 9])));
    let read = uart::Reader::new().feed(&mut frame).unwrap().unwrap();
    assert_eq!(read.message, uart::Message::Settings(settings));

    let unknown = postcard_frame(&Raw(&[99, 0, 1]));
    let mut reader = no_alloc_link::channels::uart::Reader::new();
    assert!(reader.feed(&mut &unknown[..]).unwrap().is_err());
    assert_eq!(uart::encode_content(reader.content(), &mut buffer).unwrap(), unknown);

    assert_eq!(uart::encode_content(&[1; 597], &mut buffer), Err(FrameError::TooLong));
    for length in 0..unknown.len() {
        let written = uart::encode_content(reader.content(), &mut buffer[..length]);
        assert_eq!(written, Err(FrameError::BufferTooSmall));
    }
}

#[test]
fn a_frame_is_copy_eq_and_hash_if_its_header_and_payloads_are() {
    fn distinct<T: Copy + Eq + std::hash::Hash>(frame: T) -> usize {
        std::collections::HashSet::from([frame, frame]).len()
    }
    assert_eq!(distinct(tcp::Frame::from(tcp::Message::Reading(READING))), 1);
    assert_eq!(distinct(no_alloc_link::channels::plain::Message::Blob(b"ok")), 1);
}
