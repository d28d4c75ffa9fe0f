//! Writing and reading a recording: the chunks of a stream, with their directions and times.
//! docs/reference/capture.md describes the format. Users keep these files, so every release must
//! read it.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use super::chunk::{Chunk, ChunkSource, ReadError, Time};
use crate::contract::Direction::{self, ToClient, ToServer};

pub const MAGIC: &[u8] = b"\x89PCREC\r\n";
const FORMAT: u8 = 1;
/// The length of a record's kind, time and byte count.
const RECORD_HEADER: usize = 1 + 8 + 4;
/// The most bytes in a record, which is enough for the longest frame of any contract.
const MAX_BYTES: u32 = 65 << 20;
/// The first byte of each kind of record, with its direction and whether it ends a packet.
const KINDS: [(u8, Direction, bool); 4] = [
    (b'c', ToClient, false),
    (b's', ToServer, false),
    (b'C', ToClient, true),
    (b'S', ToServer, true),
];

/// Writes each record at once and unbuffered, so that a killed process loses none.
pub struct Recorder {
    file: File,
    /// What goes in front of the next record. A command that fails before its first leaves an empty
    /// file, which it may use again.
    preamble: Vec<u8>,
}

impl Recorder {
    /// Fails if `path` is a file that is not empty, since a recording may be the only copy of its data.
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = OpenOptions::new().create(true).append(true).open(path)?;
        if file.metadata()?.len() > 0 {
            let advice = "the file exists; delete it, or record to another file";
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, advice));
        }
        Ok(Self { file, preamble: [MAGIC, &[FORMAT]].concat() })
    }

    /// A chunk that has no time gets the present one.
    pub fn write(&mut self, chunk: &Chunk) -> io::Result<()> {
        if chunk.bytes.is_empty() && !chunk.ends_packet {
            return Ok(());
        }
        let kinds = KINDS.iter().filter(|it| (it.1, it.2) == (chunk.to, chunk.ends_packet));
        let mut record = std::mem::take(&mut self.preamble);
        record.extend(kinds.map(|(kind, ..)| *kind));
        record.extend(chunk.time.unwrap_or_else(Time::now).0.to_le_bytes());
        record.extend((chunk.bytes.len() as u32).to_le_bytes());
        record.extend(&chunk.bytes);
        self.file.write_all(&record)
    }
}

pub struct Recording<R> {
    file: BufReader<R>,
    /// How many bytes of the file have been read.
    offset: u64,
    is_cut: bool,
}

impl<R: Read> Recording<R> {
    /// `file` has been read up to the end of [`MAGIC`].
    pub fn after_magic(file: R) -> Result<Self, ReadError> {
        let file = BufReader::with_capacity(64 << 10, file);
        let mut recording = Self { file, offset: MAGIC.len() as u64, is_cut: false };
        match recording.read_up_to(1)?[..] {
            [FORMAT] => {}
            [0] => return Err(ReadError::DamagedRecording(MAGIC.len() as u64)),
            [other] => return Err(ReadError::NewerRecording(other)),
            _ => recording.is_cut = true,
        }
        Ok(recording)
    }

    fn read_up_to(&mut self, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length.min(64 << 10));
        self.offset += self.file.by_ref().take(length as u64).read_to_end(&mut bytes)? as u64;
        Ok(bytes)
    }
}

/// Splits the header of a record into its kind, time and byte count.
fn record_header(bytes: &[u8]) -> Option<(u8, Time, u32)> {
    let (kind, rest) = bytes.split_first()?;
    let (time, rest) = rest.split_first_chunk()?;
    Some((*kind, Time(u64::from_le_bytes(*time)), u32::from_le_bytes(*rest.first_chunk()?)))
}

impl<R: Read + Send> ChunkSource for Recording<R> {
    fn next_chunk(&mut self) -> Result<Option<Chunk>, ReadError> {
        let start = self.offset;
        let header = if self.is_cut { Vec::new() } else { self.read_up_to(RECORD_HEADER)? };
        let Some((kind, time, length)) = record_header(&header) else {
            let is_whole = header.is_empty() && !self.is_cut;
            return if is_whole { Ok(None) } else { Err(ReadError::CutRecording(self.offset)) };
        };
        let known = KINDS.into_iter().find(|it| it.0 == kind && length <= MAX_BYTES);
        let (_, to, ends_packet) = known.ok_or(ReadError::DamagedRecording(start))?;
        let bytes = self.read_up_to(length as usize)?;
        self.is_cut = bytes.len() < length as usize;
        // Part of a packet could decode as another value, so only part of a stream is used.
        if self.is_cut && ends_packet {
            return Err(ReadError::CutRecording(self.offset));
        }
        Ok(Some(Chunk { time: Some(time), to, bytes, ends_packet }))
    }

    fn may_block(&self) -> bool {
        self.file.buffer().len() < RECORD_HEADER
    }
}
