//! The pieces in which a stream of bytes arrives, from a file, a recording or a port.

use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};
use std::{fmt, io};

use serde::{Serialize, Serializer};

use super::pasted::stream::HexError;
use crate::contract::Direction;

/// Bytes that were read or sent at once. A chunk may hold any number of frames, or part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    /// When the bytes passed, if they come from a port or a recording.
    pub time: Option<Time>,
    pub to: Direction,
    pub bytes: Vec<u8>,
    /// Whether a packet ends with these bytes, as it does on USB or UDP.
    pub ends_packet: bool,
}

pub trait ChunkSource: Send {
    /// Waits for the next chunk. Returns `None` at the end of the stream.
    fn next_chunk(&mut self) -> Result<Option<Chunk>, ReadError>;

    /// Whether the next chunk may have to be waited for, so that output should be flushed first.
    fn may_block(&self) -> bool {
        true
    }
}

/// Why a chunk cannot be read. The stream ends with it, unless a UDP packet was refused.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Hex(HexError),
    #[error("this recording has format {0}, which needs a later release of postcard-contract")]
    NewerRecording(u8),
    #[error("the recording is damaged at byte {0}")]
    DamagedRecording(u64),
    /// All that comes before the cut has been read, so this is a warning.
    #[error("the recording is cut off at byte {0}")]
    CutRecording(u64),
}

impl ReadError {
    /// Whether a UDP packet that was sent found nothing listening. A later one may be answered.
    #[cfg(feature = "device")]
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Io(error) if error.kind() == io::ErrorKind::ConnectionRefused)
    }
}

impl From<HexError> for ReadError {
    fn from(error: HexError) -> Self {
        if let HexError::Io(error) = error { Self::Io(error) } else { Self::Hex(error) }
    }
}

/// Microseconds since the Unix epoch. It is displayed and serialized as seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u64);

impl Time {
    /// The system's clock is read only once, so that times never run backwards when it is set.
    pub fn now() -> Self {
        static START: LazyLock<(Duration, Instant)> = LazyLock::new(|| {
            (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), Instant::now())
        });
        let (since_epoch, instant) = *START;
        Self((since_epoch + instant.elapsed()).as_micros() as u64)
    }

    /// How long after `earlier` this is, or zero if it is before.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_micros(self.0.saturating_sub(earlier.0))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:06}", self.0 / 1_000_000, self.0 % 1_000_000)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_f64(self.0 as f64 / 1e6)
    }
}
