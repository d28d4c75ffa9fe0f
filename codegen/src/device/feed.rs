//! Reading chunks on a thread of their own. A slow terminal then neither delays the times of a
//! port's chunks nor lets its driver's buffer overflow.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::inspect::chunk::{Chunk, ChunkSource, ReadError};

pub struct Feed {
    chunks: Receiver<Result<Chunk, ReadError>>,
    thread: JoinHandle<()>,
}

pub enum Next {
    Chunk(Chunk),
    /// Nothing came in the time that was given.
    Idle,
    End,
}

impl Feed {
    /// The thread waits while `capacity` chunks are unread.
    pub fn start(mut source: Box<dyn ChunkSource>, capacity: usize) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(capacity);
        let thread = thread::Builder::new().spawn(move || {
            while let Some(chunk) = source.next_chunk().transpose() {
                let has_failed = chunk.as_ref().is_err_and(|error| !error.is_refusal());
                if sender.send(chunk).is_err() || has_failed {
                    break;
                }
            }
        })?;
        Ok(Self { chunks, thread })
    }

    pub fn next(&self, wait: Duration) -> Result<Next, ReadError> {
        match self.chunks.recv_timeout(wait) {
            Ok(chunk) => chunk.map(Next::Chunk),
            Err(RecvTimeoutError::Timeout) => Ok(Next::Idle),
            Err(RecvTimeoutError::Disconnected) => Ok(Next::End),
        }
    }

    /// Waits for the thread, whose source must be about to end.
    pub fn join(self) {
        drop(self.chunks);
        _ = self.thread.join();
    }
}
