//! What a client holds back after a call has timed out. Most tests run on tokio's paused clock.

use std::time::Duration;

use service_desk::ClientError;
use service_desk::channels::{keyboard_to_client, scale_to_client, scale_to_server};
use service_desk::services::{ClientOptions, keyboard, scale};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::time::{Instant, sleep};

use super::peer::{self, LONG, SHORT};

const SECOND: Duration = Duration::from_secs(1);

/// Plays the server of `scale`.
struct Scale(DuplexStream);

impl Scale {
    fn connected(capacity: usize) -> (scale::AsyncClient, Self) {
        let (own, other) = tokio::io::duplex(capacity);
        let (reader, writer) = tokio::io::split(own);
        (scale::AsyncClient::new(reader, writer).with_timeout(LONG), Self(other))
    }

    async fn take(&mut self) -> scale_to_server::Message {
        let mut reader = scale_to_server::Reader::new();
        loop {
            if let Some(frame) = reader.feed(&mut &[self.0.read_u8().await.unwrap()][..]) {
                return frame.unwrap().message;
            }
        }
    }

    async fn give(&mut self, message: scale_to_client::Message) {
        self.0.write_all(&scale_to_client::encode(&message.into()).unwrap()).await.unwrap();
    }

    /// Serves a call of `double`, and returns how many seconds it took to come.
    async fn serve_double(&mut self, client: &scale::AsyncClient) -> u64 {
        let start = Instant::now();
        let (result, ()) = tokio::join!(client.double(2), async {
            assert_eq!(self.take().await, scale_to_server::Message::Double(2));
            self.give(scale_to_client::Message::Double(4)).await;
        });
        assert_eq!(result.unwrap(), 4);
        start.elapsed().as_secs()
    }
}

async fn after_a_time_out() -> (scale::AsyncClient, Scale) {
    let (client, mut server) = Scale::connected(64);
    assert!(matches!(client.with_timeout(SECOND).double(1).await, Err(ClientError::TimedOut)));
    server.take().await;
    (client, server)
}

#[tokio::test(start_paused = true)]
async fn with_no_sequence_a_call_is_held_back_until_the_window_ends() {
    let (client, mut server) = after_a_time_out().await;
    assert_eq!(server.serve_double(&client).await, 3);
    assert_eq!(server.serve_double(&client).await, 0);
}

#[tokio::test(start_paused = true)]
async fn with_no_sequence_a_call_is_held_back_until_the_late_reply_comes() {
    let (client, mut server) = after_a_time_out().await;
    let start = Instant::now();
    let (result, ()) = tokio::join!(client.double(2), async {
        sleep(2 * SECOND).await;
        server.give(scale_to_client::Message::Double(2)).await;
        server.take().await;
        server.give(scale_to_client::Message::Double(4)).await;
    });
    assert_eq!((result.unwrap(), start.elapsed().as_secs()), (4, 2));
}

#[tokio::test(start_paused = true)]
async fn with_no_sequence_the_reply_to_another_call_may_come_before_the_late_one() {
    let (client, mut server) = after_a_time_out().await;
    let start = Instant::now();
    let (doubled, tared, ()) = tokio::join!(client.double(2), client.tare(), async {
        assert_eq!(server.take().await, scale_to_server::Message::Tare);
        server.give(scale_to_client::Message::Tare).await;
        sleep(SECOND).await;
        server.give(scale_to_client::Message::Double(2)).await;
        server.take().await;
        server.give(scale_to_client::Message::Double(4)).await;
    });
    tared.unwrap();
    assert_eq!((doubled.unwrap(), start.elapsed().as_secs()), (4, 1));
}

#[tokio::test(start_paused = true)]
async fn the_window_starts_once_a_blocked_request_is_written() {
    let (client, mut server) = Scale::connected(1);
    assert!(client.with_timeout(SECOND).double(1).await.is_err());
    sleep(30 * SECOND).await;
    server.take().await;
    assert_eq!(server.serve_double(&client).await, 3);
}

#[tokio::test(start_paused = true)]
async fn a_number_is_skipped_for_a_minute_after_its_call_timed_out() {
    let (own, mut server) = tokio::io::duplex(1 << 16);
    let (reader, writer) = tokio::io::split(own);
    let client = keyboard::AsyncClient::new(reader, writer);
    let start = Instant::now();
    for _ in 0..255 {
        assert!(client.with_timeout(Duration::from_millis(1)).get_layer().await.is_err());
    }
    server.read(&mut [0; 1 << 16]).await.map(|length| assert!(length > 255)).unwrap();
    tokio::spawn(async move { client.with_timeout(LONG).get_layer().await });
    server.read_u8().await.unwrap();
    assert_eq!(start.elapsed().as_secs(), 60);
}

#[test]
fn a_cancelled_calls_number_is_skipped_until_its_late_reply_comes() {
    let (client, peer) = peer::keyboard_with(ClientOptions::new().late_reply_window(LONG));
    let cancelled = client.pipeline().double(0);
    let late = peer.take_keyboard().header.seq;
    drop(cancelled);
    let uses_late_number = || {
        let pending = client.pipeline().double(1);
        let seq = peer.take_keyboard().header.seq;
        peer.give_keyboard(seq, keyboard_to_client::Message::Double(2));
        assert_eq!(pending.wait().unwrap(), 2);
        seq == late
    };
    assert!(!(0..300).any(|_| uses_late_number()));
    peer.give_keyboard(late, keyboard_to_client::Message::Double(0));
    assert!((0..255).any(|_| uses_late_number()));
}

#[test]
fn a_call_that_nobody_waits_for_holds_up_others_only_until_its_time_out_and_window() {
    let (transport, peer) = peer::link();
    let options = ClientOptions::new().timeout(LONG).late_reply_window(SHORT);
    let client = scale::Client::over_packets(transport, options);
    let ignored = client.with_timeout(SHORT).pipeline().double(1);
    let next = client.pipeline().double(2);
    let second = scale_to_server::encode(&scale_to_server::Message::Double(2).into()).unwrap();
    while peer.take() != second {}
    peer.give(&scale_to_client::encode(&scale_to_client::Message::Double(4).into()).unwrap());
    assert_eq!(next.wait().unwrap(), 4);
    assert!(matches!(ignored.wait(), Err(ClientError::TimedOut)));
}
