//! The threads that read and write for a blocking client. Callers only wait for them, so a port
//! that blocks cannot make a call miss its deadline.

use std::io::{self, Write};
use std::sync::Arc;
use std::task::{Wake, Waker};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};
use std::vec::Vec;

use super::session::Session;
use super::shared::{Shared, Worker};
use super::transport::{RETRY_PAUSE, is_transient, rest_after};

struct Unparker(Thread);

impl Wake for Unparker {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// Returns a waker that unparks the current thread.
pub fn unparker() -> Waker {
    Arc::new(Unparker(thread::current())).into()
}

pub fn park_until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => thread::park_timeout(deadline.saturating_duration_since(Instant::now())),
        None => thread::park(),
    }
}

/// Runs `work` on a new thread. The link closes when it ends, or if the thread cannot start.
pub fn spawn(
    shared: &Arc<Shared>,
    name: &str,
    work: impl FnOnce(&Shared) -> io::Result<()> + Send + 'static,
) -> Option<Thread> {
    let own = Arc::clone(shared);
    let spawned = thread::Builder::new().name(name.into()).spawn(move || {
        let worker = Worker(own);
        let result = work(&worker.0);
        worker.end(result);
    });
    spawned.map(|handle| handle.thread().clone()).map_err(|cause| shared.lose(cause)).ok()
}

/// Starts the thread that gives the session all that `read` returns.
pub fn spawn_reader(
    shared: &Arc<Shared>,
    mut read: impl FnMut(&mut [u8]) -> io::Result<usize> + Send + 'static,
) {
    spawn(shared, "service-reader", move |shared| {
        let mut buffer = shared.read_buffer();
        while !shared.is_closed() {
            let length = retry(shared, || read(&mut buffer))?;
            if let Some(bytes @ [_, ..]) = buffer.get(..length) {
                shared.lock().receive(bytes);
            }
        }
        Ok(())
    });
}

/// Starts the thread that calls `write` with each packet, or with all the frames that are ready.
pub fn spawn_writer(
    shared: &Arc<Shared>,
    write: impl FnMut(&Shared, &[u8]) -> io::Result<()> + Send + 'static,
) {
    spawn_pausing_writer(shared, |_| None, write);
}

/// Like [`spawn_writer`], but the thread writes nothing for as long as `pause` says.
pub fn spawn_pausing_writer(
    shared: &Arc<Shared>,
    pause: impl Fn(&Session) -> Option<Duration> + Send + 'static,
    mut write: impl FnMut(&Shared, &[u8]) -> io::Result<()> + Send + 'static,
) -> Option<Thread> {
    spawn(shared, "service-writer", move |shared| {
        let waker = unparker();
        let mut bytes = Vec::new();
        loop {
            let mut session = shared.lock();
            if session.closed.is_some() {
                return Ok(());
            } else if let Some(pause) = pause(&session) {
                drop(session);
                thread::park_timeout(pause);
            } else if session.pull(Instant::now(), &mut bytes) {
                drop(session);
                write(shared, &bytes)?;
                shared.lock().written(Instant::now);
            } else {
                session.writer = Some(waker.clone());
                let timer = session.next_timer();
                drop(session);
                park_until(timer);
            }
        }
    })
}

/// Writes all of `bytes`. Unlike `write_all`, it knows how far it has come after a timeout.
pub fn write_stream(shared: &Shared, writer: &mut impl Write, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        bytes = rest_after(bytes, retry(shared, || writer.write(bytes))?)?;
    }
    retry(shared, || writer.flush())
}

/// Repeats `attempt` until it succeeds, fails for good, or the link is closed.
pub fn retry<T>(shared: &Shared, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match attempt() {
            Err(error) if is_transient(&error) && !shared.is_closed() => thread::sleep(RETRY_PAUSE),
            result => return result,
        }
    }
}
