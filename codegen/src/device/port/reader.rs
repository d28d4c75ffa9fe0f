//! Reading a link as chunks with times.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::link::{Link, is_a_pause};
use crate::contract::Direction;
use crate::device::interrupt;
use crate::inspect::chunk::{Chunk, ChunkSource, ReadError, Time};

pub struct LinkReader {
    pub link: Arc<dyn Link>,
    pub to: Direction,
    /// The reader ends when this is set, and sets it when it ends.
    pub is_closed: Arc<AtomicBool>,
}

impl ChunkSource for LinkReader {
    fn next_chunk(&mut self) -> Result<Option<Chunk>, ReadError> {
        while !self.is_closed.load(Ordering::Relaxed) && !interrupt::is_requested() {
            match self.link.read() {
                Err(error) if is_a_pause(&error) => {}
                read => {
                    let ends_packet = self.link.has_packets();
                    let time = Some(Time::now());
                    return Ok(read?.map(|bytes| Chunk { time, to: self.to, bytes, ends_packet }));
                }
            }
        }
        Ok(None)
    }
}

impl Drop for LinkReader {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
    }
}
