//! The dispatcher, fed frames that are written by hand or by a channel's encoder.

use no_alloc_service_lamp::channels::FrameError;
use no_alloc_service_lamp::services::lamp;
use no_alloc_service_lamp::types::Sample;
use no_alloc_service_lamp::{DispatchError, Payload, payloads};

use super::devices::{Desk, Lamp, serving};
use super::peer::{ERROR_KEY, PING_KEY, folded, link, rpc_frame};

/// Returns the keys of the requests `echo` and `brightness`, as a client sends them.
fn keys() -> [[u8; 8]; 2] {
    let (transport, peer) = link();
    let client = lamp::Client::over_packets(transport, Default::default());
    let client = client.with_timeout(super::peer::LONG);
    let _echo = client.pipeline().echo(&[]);
    client.brightness(0).unwrap();
    [peer.take_rpc().0, peer.take_rpc().0]
}

fn dispatch(packet: &[u8], room: usize) -> (Option<Vec<u8>>, Option<DispatchError>) {
    let mut buffer = vec![0; room];
    let dispatched = lamp::dispatch_packet(packet, &mut Lamp::default(), &mut buffer);
    (dispatched.reply.map(Vec::from), dispatched.error)
}

fn error_frame(index: u8) -> Option<Vec<u8>> {
    Some(rpc_frame(&ERROR_KEY, &[7], &[index]))
}

#[test]
fn a_reply_has_the_lengths_of_its_requests_key_and_number() {
    for key in [2, 4, 8].map(|length| folded(PING_KEY, length)) {
        for sequence in [&[9][..], &[9, 8], &[9, 8, 7, 6]] {
            let ping = rpc_frame(&key, sequence, &[42]);
            assert_eq!(dispatch(&ping, 64), (Some(ping.clone()), None));
            let padded = [&ping[..], &[0xff]].concat();
            assert_eq!(dispatch(&padded, 64), (Some(ping), None));
        }
    }
}

#[test]
fn a_key_that_is_too_short_gets_an_error_with_a_longer_one() {
    let reply = rpc_frame(&folded(ERROR_KEY, 2), &[7], &[6]);
    let ping = rpc_frame(&folded(PING_KEY, 1), &[7], &[42]);
    assert_eq!(dispatch(&ping, 64), (Some(reply), Some(DispatchError::KeyTooSmall)));
}

#[test]
fn a_call_that_cannot_be_served_gets_postcard_rpcs_error() {
    let discovery = rpc_frame(&0x20e8_2b18_595f_297a_u64.to_be_bytes(), &[7], &[]);
    assert_eq!(dispatch(&discovery, 64), (error_frame(4), Some(DispatchError::UnknownKey)));

    let (reply, error) = dispatch(&rpc_frame(&PING_KEY, &[7], &[0x80]), 64);
    assert_eq!(reply, error_frame(2));
    assert!(matches!(error, Some(DispatchError::BadFrame(FrameError::BadPayload(_)))));

    let echo = rpc_frame(&keys()[0], &[7], b"\x05hello");
    assert_eq!(dispatch(&echo, echo.len()).1, None);
    let too_long = Some(DispatchError::ResponseTooLong);
    assert_eq!(dispatch(&echo, echo.len() - 1), (error_frame(3), too_long));
    assert_eq!(dispatch(&echo, 10), (None, too_long));
}

#[test]
fn a_bad_header_or_topic_gets_no_reply_but_is_reported() {
    for packet in [&[][..], &[0xe0, 1], &[0x01, 0xbd, 0, 42], &[0x30, 0xbd, 0, 0, 0, 0, 0, 0, 0, 0]]
    {
        assert_eq!(dispatch(packet, 64), (None, Some(DispatchError::BadRpcHeader)));
    }
    let brightness = keys()[1];
    assert_eq!(dispatch(&rpc_frame(&brightness, &[0], &[5]), 64), (None, None));
    let (reply, error) = dispatch(&rpc_frame(&brightness, &[0], &[]), 64);
    assert!(reply.is_none() && matches!(error, Some(DispatchError::BadFrame(_))));

    let too_long = rpc_frame(&PING_KEY, &[0], &[1; lamp::MAX_FRAME]);
    assert_eq!(dispatch(&too_long, 64), (None, Some(DispatchError::BadFrame(FrameError::TooLong))));
}

#[test]
fn with_no_heap_a_stream_is_served_in_any_pieces_and_nothing_is_allocated() {
    // Ping 42 with the sequence number 0, in COBS.
    let ping = hex::decode("0ae0917c6cf224efede8010101022a00").unwrap();
    let stream = [b"\x05noise\0", &ping[..], &ping].concat();
    for piece_len in 1..=stream.len() {
        let mut dispatcher = lamp::Dispatcher::new();
        let mut buffer = [0; lamp::MAX_ENCODED_LEN];
        let (mut replies, mut errors) = (0, 0);
        let allocations = allocation_counter::measure(|| {
            for mut piece in stream.chunks(piece_len) {
                while let Some(it) = dispatcher.feed(&mut piece, &mut Lamp::default(), &mut buffer)
                {
                    replies += usize::from(it.reply == Some(&ping));
                    errors += usize::from(it.error.is_some());
                }
            }
        });
        assert_eq!((replies, errors, allocations.count_total), (2, 1, 0));
        assert_eq!(dispatcher.finish(), Ok(()));
    }
}

#[test]
fn no_damaged_request_or_short_buffer_makes_the_dispatcher_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let [echo, brightness] = keys();
    let mut outcomes = [0; 2];
    for _ in 0..5000 {
        let key = folded(rng.choice([echo, brightness, PING_KEY]).unwrap(), 1 << rng.u8(..4));
        let mut packet = rpc_frame(&key, &[1; 4][..1 << rng.u8(..3)], b"\x03abc");
        let position = rng.usize(..packet.len());
        packet[position] = rng.u8(..);
        packet.truncate(rng.usize(..packet.len() * 3));
        outcomes[usize::from(dispatch(&packet, rng.usize(..24)).1.is_some())] += 1;
    }
    assert!(outcomes.iter().all(|count| *count > 100), "{outcomes:?}");
}

#[test]
fn a_topic_has_a_whole_key_in_both_forms() {
    let mut buffer = [0; lamp::MAX_ENCODED_LEN];
    let logging = rpc_frame(&0x14c7_7a72_f049_87a3_u64.to_be_bytes(), &[0; 4], b"\x02hi");
    assert_eq!(lamp::to_packet::logging("hi", &mut buffer).unwrap(), logging);

    let sample = Sample { number: 1, temp: -1 };
    let packet = lamp::to_packet::sample(&sample, &mut buffer).unwrap().to_vec();
    assert_eq!(payloads::lamp_sample::Payload::decode(&packet[13..]), Ok(sample));
    let framed = lamp::to_stream::sample(&sample, &mut buffer).unwrap();
    assert_eq!(postcard::from_bytes_cobs::<[u8; 15]>(framed).unwrap()[..], packet);

    assert_eq!(lamp::to_stream::logging("hi", &mut [0; 17]), Err(FrameError::BufferTooSmall));
    let long = "x".repeat(lamp::MAX_FRAME);
    assert_eq!(lamp::to_stream::logging(&long, &mut buffer), Err(FrameError::TooLong));
}

#[test]
fn a_reply_with_an_own_header_has_the_reply_id_and_the_requests_number() {
    use service_desk::channels::{
        keyboard_to_client as to_client, keyboard_to_server as to_server,
    };
    use service_desk::types::{Header, Key};

    let header = Header { version: 9, command: 0, seq: 77 };
    let message = to_server::Message::Label(Key { row: 0, column: 2 });
    let request = to_server::encode(&to_server::Frame { header, message }).unwrap();
    let replies = serving!(service_desk::services::keyboard, Desk::default())(&request);
    let reply = to_client::Reader::new().feed(&mut &replies.concat()[..]).unwrap().unwrap();
    assert_eq!(reply.header, Header { version: 2, command: 131, seq: 77 });
    assert_eq!(reply.message, to_client::Message::Label(Ok("xx".into())));

    // The server echoes a number that no client of ours would choose.
    let mut buffer = [0; 32];
    let request = [&[0xff; 9][..], &[1, 21]].concat();
    let mut desk = Desk::default();
    let served =
        service_desk::services::datagrams::dispatch_packet(&request, &mut desk, &mut buffer);
    assert_eq!(served.reply.unwrap(), [&[0xff; 9][..], &[1, 42]].concat());
}

#[test]
fn with_an_own_header_only_the_caller_hears_of_an_error() {
    use service_desk::DispatchError::{BadFrame, ResponseTooLong};
    use service_desk::channels::{FrameError, keyboard_to_server};

    let error_of = |content: &[u8], damage: u8| {
        let mut frame = keyboard_to_server::encode_content(content, &mut [0; 32]).unwrap().to_vec();
        frame[1] ^= damage;
        let mut dispatcher = service_desk::services::keyboard::Dispatcher::new();
        let mut buffer = [0; 1000];
        let it = dispatcher.feed(&mut &frame[..], &mut Desk::default(), &mut buffer).unwrap();
        assert_eq!(it.reply, None);
        it.error.unwrap()
    };
    assert_eq!(error_of(&[2, 1, 0, 5], 1), BadFrame(FrameError::BadCrc));
    assert_eq!(error_of(&[2, 99, 0, 5], 0), BadFrame(FrameError::UnknownId(99)));
    assert!(matches!(error_of(&[2, 1], 0), BadFrame(FrameError::BadHeader(_))));
    assert!(matches!(error_of(&[2, 1, 0, 5, 0], 0), BadFrame(FrameError::BadPayload(_))));
    assert_eq!(error_of(&[2, 3, 0, 5, 0, 255], 0), ResponseTooLong);
}
