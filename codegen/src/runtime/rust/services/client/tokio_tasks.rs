//! The tasks that read and write for an async client. Callers only wait for them, so dropping a
//! call's future never leaves half a frame on the link.

use std::future::{Future, poll_fn};
use std::io;
use std::sync::Arc;
use std::task::Poll;
use std::vec::Vec;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, sleep, timeout_at};

use super::shared::{Shared, Worker};
use super::transport::{AsyncPacketTransport, RETRY_PAUSE, is_transient, refuse_end, rest_after};

/// Repeats the future `$attempt` until it succeeds or fails for good.
macro_rules! retry {
    ($attempt:expr) => {
        loop {
            match $attempt.await {
                Err(error) if is_transient(&error) => {}
                result => break result,
            }
            sleep(RETRY_PAUSE).await;
        }
    };
}

pub fn now() -> std::time::Instant {
    Instant::now().into_std()
}

pub fn spawn_for_stream(
    shared: &Arc<Shared>,
    reader: impl AsyncRead + Send + 'static,
    writer: impl AsyncWrite + Send + 'static,
) {
    let reading = read_stream(Arc::clone(shared), reader);
    spawn(shared, reading, write_stream(Arc::clone(shared), writer));
}

pub fn spawn_for_packets(shared: &Arc<Shared>, transport: impl AsyncPacketTransport) {
    let transport = Arc::new(transport);
    let reading = read_packets(Arc::clone(shared), Arc::clone(&transport));
    spawn(shared, reading, write_packets(Arc::clone(shared), transport));
}

/// Starts both tasks. The link closes when either ends, and both are aborted when it closes.
fn spawn(
    shared: &Arc<Shared>,
    reading: impl Future<Output = io::Result<()>> + Send + 'static,
    writing: impl Future<Output = io::Result<()>> + Send + 'static,
) {
    let [reader, writer] = [(); 2].map(|()| Worker(Arc::clone(shared)));
    let tasks = [
        tokio::spawn(async move { reader.end(reading.await) }),
        tokio::spawn(async move { writer.end(writing.await) }),
    ];
    shared.on_close(move || tasks.iter().for_each(|task| task.abort()));
}

async fn read_stream(shared: Arc<Shared>, reader: impl AsyncRead) -> io::Result<()> {
    let mut reader = std::pin::pin!(reader);
    let mut buffer = shared.read_buffer();
    while !shared.is_closed() {
        let length = refuse_end(retry!(reader.read(&mut buffer))?)?;
        shared.lock().receive(&buffer[..length]);
    }
    Ok(())
}

async fn read_packets(
    shared: Arc<Shared>,
    transport: Arc<impl AsyncPacketTransport>,
) -> io::Result<()> {
    let mut buffer = shared.read_buffer();
    while !shared.is_closed() {
        let length = retry!(transport.receive(&mut buffer))?;
        if let Some(packet @ [_, ..]) = buffer.get(..length) {
            shared.lock().receive(packet);
        }
    }
    Ok(())
}

async fn write_stream(shared: Arc<Shared>, writer: impl AsyncWrite) -> io::Result<()> {
    let mut writer = std::pin::pin!(writer);
    let mut bytes = Vec::new();
    loop {
        pull(&shared, &mut bytes).await;
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            rest = rest_after(rest, retry!(writer.write(rest))?)?;
        }
        retry!(writer.flush())?;
        shared.lock().written(now);
    }
}

async fn write_packets(
    shared: Arc<Shared>,
    transport: Arc<impl AsyncPacketTransport>,
) -> io::Result<()> {
    let mut packet = Vec::new();
    loop {
        pull(&shared, &mut packet).await;
        retry!(transport.send(&packet))?;
        shared.lock().written(now);
    }
}

/// Waits until there are bytes to write, and puts them in `bytes`.
async fn pull(shared: &Shared, bytes: &mut Vec<u8>) {
    let mut timer = None;
    loop {
        let armed = timer;
        // This gives `true` once there are bytes, and `false` if the timer must be set anew.
        let pulling = poll_fn(|context| {
            let mut session = shared.lock();
            let is_pulled = session.pull(now(), bytes);
            timer = session.next_timer();
            if is_pulled || timer != armed {
                return Poll::Ready(is_pulled);
            }
            session.writer = Some(context.waker().clone());
            Poll::Pending
        });
        let is_pulled = match armed {
            Some(time) => timeout_at(time.into(), pulling).await.unwrap_or(false),
            None => pulling.await,
        };
        if is_pulled {
            return;
        }
    }
}
