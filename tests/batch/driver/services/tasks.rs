//! The async client. Tokio's clock is paused, and jumps ahead when every task waits.

use std::io;
use std::time::Duration;

use service_lamp::ClientError;
use service_lamp::services::{AsyncPacketTransport, ClientOptions, lamp};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::sync::{Mutex, mpsc};
use tokio::time::{Instant, timeout};

use super::devices::{Lamp, serving};

/// Returns a client, and the server's end of a link that holds `capacity` bytes.
fn connected(capacity: usize) -> (lamp::AsyncClient, DuplexStream) {
    let (own, other) = tokio::io::duplex(capacity);
    let (reader, writer) = tokio::io::split(own);
    (lamp::AsyncClient::new(reader, writer), other)
}

/// Serves until the stream ends, and returns the number of replies.
async fn serve(mut stream: DuplexStream) -> usize {
    let mut serve = serving!(lamp, Lamp::default());
    let mut buffer = [0; 500];
    let mut count = 0;
    while let Ok(length @ 1..) = stream.read(&mut buffer).await {
        let replies = serve(&buffer[..length]);
        count += replies.len();
        _ = stream.write_all(&replies.concat()).await;
    }
    count
}

#[tokio::test(start_paused = true)]
async fn many_tasks_share_a_client_and_dropping_it_ends_the_stream() {
    let (client, stream) = connected(64);
    let server = tokio::spawn(serve(stream));
    let calls = (0..100).map(|number| {
        let client = client.clone();
        tokio::spawn(async move { client.ping(number).await.unwrap() == number })
    });
    for call in Vec::from_iter(calls) {
        assert!(call.await.unwrap());
    }
    client.brightness(7).await.unwrap();
    assert_eq!(client.get_brightness().await.unwrap(), 7);
    drop(client);
    assert_eq!(server.await.unwrap(), 101);
}

#[tokio::test(start_paused = true)]
async fn a_call_that_is_dropped_or_times_out_is_written_whole_or_not_at_all() {
    let (client, stream) = connected(4);
    assert!(timeout(Duration::from_secs(1), client.echo(&[1; 100])).await.is_err());
    let start = Instant::now();
    assert!(matches!(client.ping(1).await, Err(ClientError::TimedOut)));
    assert_eq!(start.elapsed().as_secs(), 5);

    let server = tokio::spawn(serve(stream));
    assert_eq!(client.ping(2).await.unwrap(), 2);
    assert_eq!(client.bad_frames(), 0);
    client.close();
    assert!(matches!(client.ping(3).await, Err(ClientError::Closed)));
    assert_eq!(server.await.unwrap(), 2);
}

#[tokio::test(start_paused = true)]
async fn a_lost_link_fails_calls_at_once_and_ends_a_subscription_after_its_messages() {
    let (client, mut stream) = connected(500);
    let mut lines = client.logging();
    assert!(timeout(Duration::from_secs(1), lines.recv()).await.is_err());
    let start = Instant::now();
    let (result, ()) = tokio::join!(client.ping(1), async move {
        stream.read_u8().await.unwrap();
        stream.write_all(lamp::to_stream::logging("bye", &mut [0; 32]).unwrap()).await.unwrap();
    });
    assert!(matches!(result, Err(ClientError::LinkLost(_))) && start.elapsed().is_zero());
    assert_eq!(lines.recv().await.unwrap(), "bye");
    assert!(matches!(lines.recv().await, Err(ClientError::LinkLost(_))));
}

/// Answers each packet at once.
struct Loopback(mpsc::UnboundedSender<Vec<u8>>, Mutex<mpsc::UnboundedReceiver<Vec<u8>>>);

impl AsyncPacketTransport for Loopback {
    async fn send(&self, packet: &[u8]) -> io::Result<()> {
        let mut buffer = [0; lamp::MAX_ENCODED_LEN];
        let reply = lamp::dispatch_packet(packet, &mut Lamp::default(), &mut buffer).reply;
        self.0.send(reply.unwrap_or_default().into()).map_err(io::Error::other)
    }

    async fn receive(&self, buffer: &mut [u8]) -> io::Result<usize> {
        let packet = self.1.lock().await.recv().await.unwrap();
        buffer[..packet.len()].copy_from_slice(&packet);
        Ok(packet.len())
    }
}

#[test]
fn each_frame_is_one_packet_and_calls_leave_no_memory_behind() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    let (sender, receiver) = mpsc::unbounded_channel();
    let options = ClientOptions::new().timeout(super::peer::LONG);
    let transport = Loopback(sender, Mutex::new(receiver));
    let client = runtime.block_on(async { lamp::AsyncClient::over_packets(transport, options) });
    let rounds = || {
        runtime.block_on(async {
            for number in 0..1000 {
                drop(client.sample());
                let results =
                    tokio::join!(client.ping(number), client.brightness(1), client.info());
                assert_eq!((results.0.unwrap(), results.2.unwrap().led_count), (number, 4));
            }
        });
    };
    rounds();
    let growth = allocation_counter::measure(rounds).bytes_current;
    assert!(growth < 2000, "{growth} bytes");

    drop(runtime);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    assert!(matches!(runtime.block_on(client.ping(1)), Err(ClientError::LinkLost(_))));
}
