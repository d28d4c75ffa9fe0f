//! Sends the same hand-made frames to postcard-rpc's server and to ours, and compares the replies.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};

use postcard_rpc::header::{VarHeader, VarKey, VarKeyKind, VarSeq};
use postcard_rpc::standard_icd::PingEndpoint;
use postcard_rpc::{Endpoint, Key, Topic};
use rpc_tests::icd::*;
use rpc_tests::process::connect;

use crate::{PATIENCE, our_server, real_server};

const KEY_KINDS: [VarKeyKind; 4] =
    [VarKeyKind::Key1, VarKeyKind::Key2, VarKeyKind::Key4, VarKeyKind::Key8];
/// The sequence number of the ping whose reply marks the end of the replies to other frames.
const END: VarSeq = VarSeq::Seq4(0xeeee_eeee);

fn frame(key: Key, key_kind: VarKeyKind, seq_no: VarSeq, body: &[u8]) -> Vec<u8> {
    let mut key = VarKey::Key8(key);
    key.shrink_to(key_kind);
    [&VarHeader { key, seq_no }.write_to_vec(), body].concat()
}

fn framed(frame: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0; cobs::max_encoding_length(frame.len())];
    let length = cobs::encode(frame, &mut bytes);
    [&bytes[..length], &[0]].concat()
}

struct Link(BufReader<TcpStream>);

impl Link {
    fn to(address: SocketAddr) -> Self {
        let socket = connect(address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(socket))
    }

    fn receive(&mut self) -> (VarHeader, Vec<u8>) {
        let mut bytes = Vec::new();
        self.0.read_until(0, &mut bytes).unwrap();
        let length = cobs::decode_in_place(&mut bytes).unwrap();
        let (header, body) = VarHeader::take_from_slice(&bytes[..length]).unwrap();
        (header, body.into())
    }

    /// Sends `bytes`, and returns each reply. Its header has the length of key that a 2-byte server
    /// writes, because ours answers with a key as long as the request's.
    fn replies(&mut self, bytes: &[u8]) -> Vec<Vec<u8>> {
        let end = framed(&frame(PingEndpoint::REQ_KEY, VarKeyKind::Key8, END, &[0]));
        self.0.get_mut().write_all(&[bytes, &end].concat()).unwrap();
        let replies = std::iter::repeat_with(|| self.receive());
        let replies = replies.take_while(|(header, _)| header.seq_no != END);
        Vec::from_iter(replies.map(|(mut header, body)| {
            header.key.shrink_to(VarKeyKind::Key2);
            [header.write_to_vec(), body].concat()
        }))
    }
}

#[test]
fn the_real_server_writes_keys_of_the_length_that_was_asked_for() {
    for (key_bytes, key_kind) in [1, 2, 4, 8].into_iter().zip(KEY_KINDS) {
        let server = real_server(key_bytes);
        let mut link = Link::to(server.address);
        let ping = frame(PingEndpoint::REQ_KEY, VarKeyKind::Key8, END, &[0]);
        link.0.get_mut().write_all(&framed(&ping)).unwrap();
        assert_eq!(link.receive().0.key.kind(), key_kind);
    }
}

#[test]
fn both_servers_answer_alike_with_each_length_of_key_and_sequence_number() {
    let server = real_server(2);
    let mut theirs = Link::to(server.address);
    let mut ours = Link::to(our_server::start());
    let requests: [(Key, &[u8]); 14] = [
        (PingEndpoint::REQ_KEY, &[42]),
        (PingEndpoint::REQ_KEY, &[]),
        (PingEndpoint::REQ_KEY, &[42, 1, 2]),
        (PingEndpoint::REQ_KEY, &[0xff; 5]),
        (InfoEndpoint::REQ_KEY, &[]),
        (SetLedEndpoint::REQ_KEY, &[1, 9, 0, 7]),
        (SetLedEndpoint::REQ_KEY, &[8, 9, 0, 7]),
        (GetLedEndpoint::REQ_KEY, &[1]),
        (EchoEndpoint::REQ_KEY, &[2, 0, 1]),
        (EchoEndpoint::REQ_KEY, &[3, 0, 1]),
        (BrightnessTopic::TOPIC_KEY, &[77]),
        (BrightnessTopic::TOPIC_KEY, &[]),
        (GetBrightnessEndpoint::REQ_KEY, &[]),
        (SampleTopic::TOPIC_KEY, &[0, 0]),
    ];
    let mut reply_count = 0;
    for key_kind in KEY_KINDS {
        for seq_no in [VarSeq::Seq1(200), VarSeq::Seq2(0x1200), VarSeq::Seq4(0x1234_0078)] {
            for (key, body) in requests {
                let request = frame(key, key_kind, seq_no, body);
                let expected = theirs.replies(&framed(&request));
                assert_eq!(ours.replies(&framed(&request)), expected, "for {request:02x?}");
                reply_count += expected.len();
            }
        }
    }
    // A 1-byte key always gets an error. With a longer one, only `brightness` gets no reply.
    assert_eq!(reply_count, 3 * (14 + 3 * 12));
}

#[test]
fn both_servers_are_silent_after_a_bad_frame_and_go_on() {
    let server = real_server(2);
    let ping = frame(PingEndpoint::REQ_KEY, VarKeyKind::Key8, VarSeq::Seq4(1), &[42]);
    let with_first_byte = |byte| framed(&[&[byte], &ping[1..]].concat());
    let bad_inputs = [
        ("a lone zero", vec![0]),
        ("half a frame", [&framed(&ping)[..6], &[0]].concat()),
        ("half a header", framed(&ping[..10])),
        ("another version", with_first_byte(ping[0] | 1)),
        ("an 8-byte sequence number", with_first_byte(ping[0] | 0x30)),
        ("one byte too many", framed(&[&ping[..], &vec![1; MAX_FRAME + 1 - ping.len()]].concat())),
    ];
    for address in [server.address, our_server::start()] {
        let mut link = Link::to(address);
        for (name, bytes) in &bad_inputs {
            assert!(link.replies(bytes).is_empty(), "{name} is answered");
        }
    }
}
