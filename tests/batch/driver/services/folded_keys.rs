//! postcard-rpc keys that stand for several messages once they are folded. In the service `folded`,
//! one byte makes `like-error` an error, and `like-topic` the topic `level`.

use std::time::Duration;

use service_panel::ClientError;
use service_panel::services::{CallError, ClientOptions, folded};

use super::peer::{LONG, Peer, link};

const LIKE_ERROR: &[u8] = &[0x59];
const LIKE_TOPIC: &[u8] = &[0x07];

fn client() -> (folded::Client, Peer) {
    let (transport, peer) = link();
    (folded::Client::over_packets(transport, ClientOptions::new().timeout(LONG)), peer)
}

#[test]
fn the_body_decides_between_a_response_and_an_error_or_else_the_call_fails() {
    let (client, peer) = client();
    let answered_with = |key: &[u8], body: &[u8]| {
        let pending = client.pipeline().like_error();
        peer.give_rpc(key, &peer.take_rpc().1, body);
        pending.wait()
    };
    assert_eq!(answered_with(LIKE_ERROR, &[200]).unwrap(), 200);
    assert_eq!(answered_with(&[0x59, 0], &[4]).unwrap(), 4);
    let too_short = answered_with(LIKE_ERROR, &[1, 2]);
    assert!(matches!(too_short, Err(ClientError::Call(CallError::FrameTooShort { len: 2 }))));
    assert!(matches!(answered_with(LIKE_ERROR, &[4]), Err(ClientError::AmbiguousKey)));
    assert!(matches!(answered_with(LIKE_ERROR, &[]), Err(ClientError::AmbiguousKey)));
}

#[test]
fn the_body_decides_between_a_response_and_a_topic() {
    let (client, peer) = client();
    let mut levels = client.level();
    let pending = client.pipeline().like_topic();
    let sequence = peer.take_rpc().1;
    peer.give_rpc(LIKE_TOPIC, &sequence, &[9]);
    assert_eq!(levels.recv().unwrap(), 9);
    peer.give_rpc(LIKE_TOPIC, &sequence, &[1]);
    assert!(matches!(pending.wait(), Err(ClientError::AmbiguousKey)));
    assert!(levels.recv_timeout(Duration::ZERO).is_err());
}

#[test]
fn what_could_be_a_response_that_nobody_awaits_is_no_error_and_no_topic() {
    let (client, peer) = client();
    let mut levels = client.level();
    peer.give_rpc(LIKE_TOPIC, &[0], &[1]);
    peer.give_rpc(LIKE_TOPIC, &[0, 0], &[2]);
    assert_eq!(levels.recv().unwrap(), 2);

    let pending = client.pipeline().like_topic();
    let sequence = peer.take_rpc().1;
    peer.give_rpc(LIKE_ERROR, &sequence, &[4]);
    peer.give_rpc(&[7, 0], &sequence, &[1]);
    assert!(pending.wait().unwrap());
    assert_eq!(client.bad_frames(), 0);

    peer.give_rpc(&[0x77], &sequence, &[]);
    peer.give(&[0xff]);
    assert_eq!(client.bad_frames(), 2);
}
