//! Calls over a seeded link that drops, repeats, delays and cuts frames. A call may fail, but never
//! gets the reply to another.

use std::io::{self, Read, Write};
use std::sync::mpsc;
use std::time::Duration;

use fastrand::Rng;
use service_desk::services::{keyboard, scale};
use service_lamp::services::lamp;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, ReadHalf, WriteHalf};

use super::devices::{Desk, Lamp, Serve, serving};

const CALLERS: u32 = 8;
const CALLS_EACH: u32 = 100;

/// Damages the replies of a server on a COBS stream. A repeat comes right after its frame, since no
/// client can know one that comes after its number has gone round.
fn with_faults(seed: u64, mut serve: impl Serve) -> impl Serve {
    let mut rng = Rng::with_seed(seed);
    let mut delayed = Vec::new();
    move |requests: &[u8]| {
        let mut passed = Vec::new();
        for mut frame in serve(requests) {
            match rng.u8(..50) {
                0 => {}
                1 => passed.push(frame.repeat(2)),
                2 | 3 => delayed.push(frame),
                4 => {
                    frame.truncate(rng.usize(..frame.len() - 1));
                    frame.extend(rng.bool().then_some(0));
                    passed.push(frame);
                }
                _ => passed.push(frame),
            }
            // Some frames wait for longer than the numbers of `keyboard` take to go round.
            passed.extend(delayed.extract_if(.., |_| rng.u8(..150) == 0));
        }
        passed
    }
}

/// The request of a caller's call, which differs from that of every other.
fn request(caller: u32, call: u32) -> u32 {
    (1 << 28) + caller * CALLS_EACH + call
}

fn assert_most_succeed(successes: impl IntoIterator<Item = u32>) {
    let count: u32 = successes.into_iter().sum();
    let all = CALLERS * CALLS_EACH;
    assert!(count > all / 2 && count < all, "{count} of {all}");
}

/// Connects to a server that sends its replies in order, in pieces, and some after `delay`.
fn connect(
    seed: u64,
    delay: Duration,
    mut serve: impl Serve,
) -> (ReadHalf<DuplexStream>, WriteHalf<DuplexStream>) {
    let mut rng = Rng::with_seed(seed);
    let (own, mut other) = tokio::io::duplex(rng.usize(1..100));
    tokio::spawn(async move {
        let mut buffer = [0; 100];
        while let Ok(length @ 1..) = other.read(&mut buffer).await {
            for reply in serve(&buffer[..length]) {
                if rng.u8(..100) == 0 {
                    tokio::time::sleep(delay).await;
                }
                _ = other.write_all(&reply).await;
            }
        }
    });
    tokio::io::split(own)
}

/// `call` gives `None` if its call failed, and else whether the response was its own.
async fn run_tasks<F>(call: impl Fn(u32) -> F + Clone + Send + 'static)
where
    F: Future<Output = Option<bool>> + Send,
{
    let mut callers = tokio::task::JoinSet::new();
    for caller in 0..CALLERS {
        let call = call.clone();
        callers.spawn(async move {
            let mut successes = 0;
            for position in 0..CALLS_EACH {
                let is_own = call(request(caller, position)).await;
                assert_ne!(is_own, Some(false));
                successes += u32::from(is_own.is_some());
            }
            successes
        });
    }
    assert_most_succeed(callers.join_all().await);
}

const TIMEOUT: Duration = Duration::from_millis(500);

#[tokio::test(start_paused = true)]
async fn an_async_call_never_gets_anothers_reply() {
    for seed in 0..4 {
        let serve = with_faults(seed, serving!(lamp, Lamp::default()));
        let (reader, writer) = connect(seed, 2 * TIMEOUT, serve);
        let client = lamp::AsyncClient::new(reader, writer).with_timeout(TIMEOUT);
        run_tasks(move |it| {
            let client = client.clone();
            async move { Some(client.ping(it).await.ok()? == it) }
        })
        .await;

        let serve = with_faults(seed, serving!(keyboard, Desk::default()));
        let (reader, writer) = connect(seed, 2 * TIMEOUT, serve);
        let client = keyboard::AsyncClient::new(reader, writer).with_timeout(TIMEOUT);
        run_tasks(move |it| {
            let client = client.clone();
            async move { Some(client.double(it).await.ok()? == u64::from(it) * 2) }
        })
        .await;
    }
}

/// With no sequence numbers, a client cannot know a repeat. A length prefix does not survive a cut.
#[tokio::test(start_paused = true)]
async fn with_no_sequence_a_call_never_gets_anothers_lost_or_late_reply() {
    for seed in 0..4 {
        let mut rng = Rng::with_seed(seed);
        let mut serve = serving!(scale, Desk::default());
        let lossy = move |requests: &[u8]| {
            Vec::from_iter(serve(requests).into_iter().filter(|_| rng.u8(..100) > 0))
        };
        let (reader, writer) = connect(seed + 100, 4 * TIMEOUT, lossy);
        let client = scale::AsyncClient::new(reader, writer).with_timeout(TIMEOUT);
        run_tasks(move |it| {
            let client = client.clone();
            let call = async move {
                if it % 7 == 0 {
                    client.tare().await.ok()?;
                }
                Some(client.double(it).await.ok()? == u64::from(it) * 2)
            };
            async {
                let is_own = call.await;
                // A lost reply holds back its call for six timeouts, so retries at once would fail.
                if is_own.is_none() {
                    tokio::time::sleep(2 * TIMEOUT).await;
                }
                is_own
            }
        })
        .await;
    }
}

/// The writing half of a port, which runs the server.
struct Requests<S>(S, mpsc::Sender<Vec<u8>>);

impl<S: Serve> Write for Requests<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0(bytes).into_iter().for_each(|reply| _ = self.1.send(reply));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Replies(mpsc::Receiver<Vec<u8>>);

impl Read for Replies {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let reply = self.0.iter().find(|reply| !reply.is_empty()).unwrap_or_default();
        buffer[..reply.len()].copy_from_slice(&reply);
        Ok(reply.len())
    }
}

#[test]
fn a_blocking_call_never_gets_anothers_reply() {
    fn port(serve: impl Serve) -> (Replies, impl Write + Send) {
        let (sender, receiver) = mpsc::channel();
        (Replies(receiver), Requests(with_faults(1, serve), sender))
    }
    fn run_threads(call: impl Fn(u32) -> Option<bool> + Sync) {
        let run = |caller| {
            let results = (0..CALLS_EACH).filter_map(|position| call(request(caller, position)));
            results.inspect(|is_own| assert!(is_own)).count() as u32
        };
        std::thread::scope(|scope| {
            let callers = Vec::from_iter((0..CALLERS).map(|it| scope.spawn(move || run(it))));
            assert_most_succeed(callers.into_iter().map(|it| it.join().unwrap()));
        });
    }
    let timeout = Duration::from_millis(100);
    let (reader, writer) = port(serving!(keyboard, Desk::default()));
    let client = keyboard::Client::new(reader, writer).with_timeout(timeout);
    run_threads(|it| Some(client.double(it).ok()? == u64::from(it) * 2));

    let (reader, writer) = port(serving!(lamp, Lamp::default()));
    let client = lamp::Client::new(reader, writer).with_timeout(timeout);
    run_threads(|it| Some(client.ping(it).ok()? == it));
}
