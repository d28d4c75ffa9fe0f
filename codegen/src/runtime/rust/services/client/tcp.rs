//! A blocking client's link over TCP.
//!
//! Waking another thread takes about as long as a round trip over loopback. A socket's reads and
//! writes can be given timeouts, so a caller does them itself when it can, and the client's
//! threads do the rest.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};
use std::vec::Vec;

use super::session::Session;
use super::shared::{Locked, Shared, lock};
use super::threads;
use super::transport::{is_transient, refuse_end};

/// On Windows, a socket must not be used again after a timeout, so only the threads do I/O there.
const CALLERS_DO_IO: bool = cfg!(unix);

/// How long a write may hold up a caller.
const WRITE_TIMEOUT: Duration = Duration::from_millis(1);

/// The longest timeout of a caller's read. Most reads have this one, which saves setting it.
const READ_TIMEOUT: Duration = Duration::from_millis(250);

/// How long the reading thread leaves the socket to the callers after one of them has waited.
const READER_PAUSE: Duration = Duration::from_millis(5);

/// How long the writing thread leaves the frames to the callers after one of them has written. A
/// caller that starts many calls then writes them at once, when it next has to wait.
const WRITER_PAUSE: Duration = Duration::from_millis(1);

pub struct Tcp {
    socket: TcpStream,
    /// Whoever holds this lock reads the socket.
    input: Mutex<Input>,
    reader: Helper,
    writer: Helper,
}

/// A thread of the client, which does the reading or the writing that no caller does.
#[derive(Default)]
struct Helper {
    thread: OnceLock<Thread>,
    /// Whether a caller has done or wanted the thread's work since the thread last looked.
    has_callers: AtomicBool,
}

impl Helper {
    fn note_caller(&self) {
        self.has_callers.store(true, Ordering::Relaxed);
    }

    /// Whether the thread may leave its work to the callers for a while. None of them may be
    /// asleep.
    fn may_pause(&self, session: &Session) -> bool {
        session.sleepers.is_empty() && self.has_callers.swap(false, Ordering::Relaxed)
    }

    fn wake(&self) {
        self.thread.get().into_iter().for_each(Thread::unpark);
    }
}

pub struct Input {
    buffer: Vec<u8>,
    /// The socket's read timeout.
    timeout: Option<Duration>,
}

impl Tcp {
    /// Starts the threads. Returns the link if callers may do I/O on it.
    pub fn start(shared: &Arc<Shared>, socket: TcpStream) -> io::Result<Option<Arc<Self>>> {
        socket.set_nodelay(true)?;
        socket.set_nonblocking(false)?;
        socket.set_read_timeout(None)?;
        socket.set_write_timeout(CALLERS_DO_IO.then_some(WRITE_TIMEOUT))?;
        let input = Mutex::new(Input { buffer: shared.read_buffer(), timeout: None });
        let [reader, writer] = [(); 2].map(|()| Helper::default());
        let tcp = Arc::new(Self { socket, input, reader, writer });
        let [for_close, for_pause, for_writer, for_reader] = [(); 4].map(|()| Arc::clone(&tcp));
        shared.on_close(move || drop(for_close.socket.shutdown(Shutdown::Both)));
        let writer = threads::spawn_pausing_writer(
            shared,
            move |session| for_pause.writer.may_pause(session).then_some(WRITER_PAUSE),
            move |shared, bytes| threads::write_stream(shared, &mut &for_writer.socket, bytes),
        );
        let reader = threads::spawn(shared, "service-reader", move |shared| {
            for_reader.read_for_others(shared);
            Ok(())
        });
        _ = writer.map(|thread| tcp.writer.thread.set(thread));
        _ = reader.map(|thread| tcp.reader.thread.set(thread));
        Ok(CALLERS_DO_IO.then_some(tcp))
    }

    fn read_for_others(&self, shared: &Shared) {
        while !shared.is_closed() {
            let may_pause = self.reader.may_pause(&shared.lock());
            if may_pause {
                thread::park_timeout(READER_PAUSE);
            } else {
                self.read(shared, lock(&self.input), None);
            }
        }
    }

    /// Writes the frames that are ready, and leaves to the writing thread what the socket does not
    /// take at once.
    pub fn write(&self, shared: &Shared, mut session: Locked<'_>) {
        let mut bytes = Vec::new();
        let needed_writer = session.needs_writer;
        if !session.pull(Instant::now(), &mut bytes) {
            session.needs_writer = needed_writer;
            return;
        }
        self.writer.note_caller();
        drop(session);
        match (&self.socket).write(&bytes) {
            Ok(length) if length >= bytes.len() => shared.lock().written(Instant::now),
            Ok(length) => shared.lock().put_back(&bytes[length..]),
            Err(error) if is_transient(&error) => shared.lock().put_back(&bytes),
            Err(error) => shared.lose(error),
        }
    }

    /// Returns the right to read, unless another thread is reading.
    pub fn try_input(&self) -> Option<MutexGuard<'_, Input>> {
        self.input.try_lock().ok()
    }

    /// Makes the threads work for a caller that is about to sleep.
    pub fn wake_threads(&self, is_unsent: bool) {
        self.reader.note_caller();
        self.reader.wake();
        if is_unsent {
            self.writer.wake();
        }
    }

    /// Reads once, for a caller that has `time_left`.
    pub fn read_within(&self, shared: &Shared, input: MutexGuard<'_, Input>, time_left: Duration) {
        self.reader.note_caller();
        self.read(shared, input, Some(time_left.clamp(Duration::from_micros(1), READ_TIMEOUT)));
    }

    fn read(&self, shared: &Shared, mut input: MutexGuard<'_, Input>, timeout: Option<Duration>) {
        let is_new = std::mem::replace(&mut input.timeout, timeout) != timeout;
        let set = if is_new { self.socket.set_read_timeout(timeout) } else { Ok(()) };
        match set.and_then(|()| (&self.socket).read(&mut input.buffer)).and_then(refuse_end) {
            Ok(length) => {
                let mut session = shared.lock();
                session.receive(&input.buffer[..length]);
                // The callers are woken after this, and so find the socket free for their next
                // call.
                drop(input);
            }
            Err(error) if is_transient(&error) => {}
            Err(error) => shared.lose(error),
        }
    }
}
