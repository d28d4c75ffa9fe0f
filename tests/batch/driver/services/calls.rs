//! The calls of a blocking client.

use std::collections::BTreeSet;
use std::thread;

use service_desk::ClientError;
use service_desk::channels::keyboard_to_client::Message as Reply;
use service_desk::channels::keyboard_to_server::Message as Request;
use service_desk::services::{ClientOptions, datagrams, doubler, keyboard, scale};
use service_desk::types::{Header, Key};

use super::devices::{Desk, Lamp, piped, serving};
use super::peer::{self, ERROR_KEY, LONG, PING_KEY, folded, link};

#[test]
fn each_kind_of_service_talks_to_its_server() {
    let (reader, writer) = piped(serving!(keyboard, Desk::default()));
    let client = keyboard::Client::new(reader, writer).with_timeout(LONG);
    assert_eq!(client.get_layer().unwrap(), 3);
    assert_eq!(client.label(&Key { row: 0, column: 2 }).unwrap(), Ok("xx".into()));
    assert_eq!(client.label(&Key { row: 5, column: 2 }).unwrap(), Err(5));
    assert_eq!(client.close_(&Some(1)).unwrap(), Some(1));

    let (reader, writer) = piped(serving!(scale, Desk::default()));
    let client = scale::Client::new(reader, writer).with_timeout(LONG);
    client.tare().unwrap();
    assert_eq!(client.double(4).unwrap(), 8);

    let (reader, writer) = piped(serving!(doubler, Desk::default()));
    let client = doubler::Client::new(reader, writer).with_timeout(std::time::Duration::MAX);
    let pending = Vec::from_iter((0..9).map(|number| client.pipeline().double(number)));
    assert!(pending.into_iter().map(|it| it.wait().unwrap()).eq((0..18).step_by(2)));

    let (transport, peer) = link();
    let client = datagrams::Client::over_packets(transport, ClientOptions::new().timeout(LONG));
    let pending = client.pipeline().double(21);
    let mut buffer = [0; datagrams::MAX_ENCODED_LEN];
    peer.give(
        datagrams::dispatch_packet(&peer.take(), &mut Desk::default(), &mut buffer).reply.unwrap(),
    );
    assert_eq!(pending.wait().unwrap(), 42);
}

#[test]
fn with_no_heap_a_client_keeps_the_bytes_that_a_response_borrows() {
    use no_alloc_service_lamp::services::lamp;
    use no_alloc_service_lamp::types::{LedError, SetLed};

    let (reader, writer) = piped(serving!(lamp, Lamp::default()));
    let client = lamp::Client::new(reader, writer).with_timeout(LONG);
    assert_eq!(client.set_led(&SetLed { index: 0, rgb: *b"abc" }).unwrap(), Ok(()));
    assert_eq!(
        client.set_led(&SetLed { index: 4, rgb: [0; 3] }).unwrap(),
        Err(LedError::NoSuchLed(4))
    );
    let kept = [client.echo(b"hello").unwrap(), client.echo(b"").unwrap()];
    client.brightness(9).unwrap();
    assert_eq!(client.get_brightness().unwrap(), 9);
    assert_eq!(kept.each_ref().map(|it| it.decode().unwrap()), [&b"hello"[..], b"abc"]);
}

#[test]
fn many_threads_share_a_client_past_the_wrap_of_its_numbers() {
    let (reader, writer) = piped(serving!(keyboard, Desk::default()));
    let client = keyboard::Client::new(reader, writer).with_timeout(LONG);
    thread::scope(|scope| {
        for start in [0, 1000, 2000, 3000] {
            let client = &client;
            scope.spawn(move || {
                let calls = (start..start + 300).map(|it| (it, client.pipeline().double(it)));
                for (number, pending) in Vec::from_iter(calls).into_iter().rev() {
                    assert_eq!(pending.wait().unwrap(), u64::from(number) * 2);
                }
            });
        }
    });
    assert_eq!(client.bad_frames(), 0);
}

#[test]
fn a_header_has_the_id_the_next_number_and_its_defaults() {
    let mut starts = BTreeSet::new();
    for _ in 0..8 {
        let (client, peer) = peer::keyboard();
        let _pending = [client.pipeline().double(1), client.pipeline().double(2)];
        client.reset().unwrap();
        let [first, second, topic] = [(); 3].map(|()| peer.take_keyboard().header);
        assert_eq!(second, Header { version: 2, command: 2, seq: first.seq % 255 + 1 });
        assert_eq!(topic, Header { version: 2, command: 32769, seq: 0 });
        starts.insert(first.seq);
    }
    assert!(starts.len() > 1, "the numbers start at random");
}

#[test]
fn a_reply_needs_both_the_number_and_the_id_of_its_call() {
    let (client, peer) = peer::keyboard();
    let (first, second) = (client.pipeline().double(1), client.pipeline().double(2));
    let [first_seq, second_seq] = [(); 2].map(|()| peer.take_keyboard().header.seq);
    peer.give_keyboard(first_seq, Reply::GetLayer(9));
    peer.give_keyboard(0, Reply::Double(9));
    peer.give_keyboard(second_seq, Reply::Double(4));
    peer.give_keyboard(second_seq, Reply::Double(9));
    peer.give_keyboard(first_seq, Reply::Layer(9));
    peer.give_keyboard(first_seq, Reply::Double(2));
    assert_eq!((first.wait().unwrap(), second.wait().unwrap(), client.bad_frames()), (2, 4, 0));
}

#[test]
fn when_no_number_is_free_calls_wait_in_order_and_topics_pass_them() {
    let (client, peer) = peer::keyboard();
    let _pending = Vec::from_iter((0..257).map(|number| client.pipeline().double(number)));
    let numbers = Vec::from_iter((0..255).map(|_| peer.take_keyboard().header.seq));
    assert!(BTreeSet::from_iter(numbers.clone()).into_iter().eq(1..=255));
    let impatient = client.with_timeout(peer::SHORT).double(999);
    assert!(matches!(impatient, Err(ClientError::TimedOut)));
    client.reset().unwrap();
    assert_eq!(peer.take_keyboard().message, Request::Reset);

    let _last = client.pipeline().double(257);
    for (freed, next) in [(100, 255), (7, 256), (8, 257)] {
        peer.give_keyboard(numbers[freed], Reply::Double(0));
        let frame = peer.take_keyboard();
        assert_eq!((frame.header.seq, frame.message), (numbers[freed], Request::Double(next)));
    }
}

#[test]
fn a_bad_frame_is_counted_and_a_bad_response_fails_its_call() {
    let (client, peer) = peer::keyboard();
    let pending = client.pipeline().double(1);
    let seq = peer.take_keyboard().header.seq;
    peer.give(b"\x09ab\0\x04abc\0");
    peer.give_keyboard_content(&[2, 99, 0, seq]);
    peer.give_keyboard_content(&[2]);
    assert_eq!(client.bad_frames(), 4);
    peer.give_keyboard_content(&[2, 2, 0, seq, 0x80]);
    assert!(matches!(pending.wait(), Err(ClientError::BadResponse(_))));
}

#[test]
fn closing_fails_waiting_and_later_calls_and_a_lost_link_keeps_its_cause() {
    let (client, peer) = peer::keyboard();
    let (answered, waiting) = (client.pipeline().double(1), client.pipeline().double(2));
    peer.give_keyboard(peer.take_keyboard().header.seq, Reply::Double(2));
    let waiting = thread::spawn(|| waiting.wait());
    client.clone().close();
    assert!(matches!(waiting.join().unwrap(), Err(ClientError::Closed)));
    assert!(matches!(client.reset(), Err(ClientError::Closed)));
    assert_eq!(answered.wait().unwrap(), 2);

    let (client, peer) = peer::keyboard();
    let waiting = client.pipeline().double(1);
    peer.take();
    drop(peer);
    let first = waiting.wait();
    client.close();
    for result in [first, client.double(2)] {
        let Err(ClientError::LinkLost(cause)) = result else { panic!("{result:?}") };
        assert_eq!(cause.kind(), std::io::ErrorKind::NotConnected);
    }
}

#[test]
fn each_error_of_a_postcard_rpc_server_is_a_call_error() {
    use service_lamp::services::{ClientOptions, lamp};
    use service_lamp::{CallError, ClientError};

    let (transport, peer) = link();
    let client = lamp::Client::over_packets(transport, ClientOptions::new().timeout(LONG));
    let errors: [(&[u8], _); 9] = [
        (&[0, 0xac, 2, 64], CallError::FrameTooLong { len: 300, max: 64 }),
        (&[1, 2], CallError::FrameTooShort { len: 2 }),
        (&[2], CallError::DeserFailed),
        (&[3], CallError::SerFailed),
        (&[4], CallError::UnknownKey),
        (&[5], CallError::FailedToSpawn),
        (&[6], CallError::KeyTooSmall),
        (&[7], CallError::Unreadable),
        (&[4, 0], CallError::Unreadable),
    ];
    for ((body, expected), length) in errors.into_iter().zip([2, 4, 8].into_iter().cycle()) {
        let pending = client.pipeline().ping(1);
        let (key, sequence) = peer.take_rpc();
        assert_eq!(key, PING_KEY);
        peer.give_rpc(&folded(ERROR_KEY, length), &sequence, body);
        assert!(matches!(pending.wait(), Err(ClientError::Call(error)) if error == expected));
    }
    assert!(CallError::UnknownKey.to_string().contains("no such path, or has other types"));
}

#[test]
fn a_frame_past_max_frame_is_not_sent_and_a_response_is_decoded_under_the_limits() {
    use service_lamp::services::{ClientOptions, lamp};
    use service_lamp::{ClientError, Limits};

    let mut limits = Limits::default();
    limits.max_input_bytes = 100;
    let (reader, writer) = piped(serving!(lamp, Lamp::default()));
    let options = ClientOptions::new().timeout(LONG).limits(limits);
    let client = lamp::Client::with_options(reader, writer, options);
    let longest = lamp::MAX_FRAME - 13 - 2;
    assert!(matches!(client.echo(&vec![1; longest + 1]), Err(ClientError::TooLong)));
    assert!(matches!(client.echo(&vec![1; longest]), Err(ClientError::BadResponse(_))));
    assert_eq!(client.echo(&[1; 99]).unwrap(), [1; 99]);
}
