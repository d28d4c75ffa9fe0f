//! Reading chunks from a file of raw bytes, a recording, or hex.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::chunk::{Chunk, ChunkSource, ReadError, Time};
use super::pasted::stream::{HexStream, Piece};
use super::recording::{MAGIC, Recording};
use crate::contract::Direction;

/// A file that is read as a recording if it starts like one, and otherwise as raw bytes.
pub struct FileChunks {
    /// The file, until its first bytes have been read.
    unread: Option<Box<dyn Read + Send>>,
    to: Direction,
    chunks: Option<Box<dyn ChunkSource>>,
}

impl FileChunks {
    /// Raw bytes go in the direction `to`.
    pub fn new(file: Box<dyn Read + Send>, to: Direction) -> Self {
        Self { unread: Some(file), to, chunks: None }
    }

    fn recognize(&self, mut file: Box<dyn Read + Send>) -> Result<Box<dyn ChunkSource>, ReadError> {
        // Read no further than it takes to tell, since a pipe may pause after a short frame.
        let mut start = Vec::new();
        while start != MAGIC && MAGIC.starts_with(&start) {
            if file.by_ref().take(1).read_to_end(&mut start)? == 0 {
                file = Box::new(io::empty());
                break;
            }
        }
        if start == MAGIC {
            return Ok(Box::new(Recording::after_magic(file)?));
        }
        let file = BufReader::with_capacity(64 << 10, Cursor::new(start).chain(file));
        Ok(Box::new(RawBytes { file, to: self.to }))
    }
}

impl ChunkSource for FileChunks {
    fn next_chunk(&mut self) -> Result<Option<Chunk>, ReadError> {
        if let Some(file) = self.unread.take() {
            self.chunks = Some(self.recognize(file)?);
        }
        self.chunks.as_mut().map_or(Ok(None), |chunks| chunks.next_chunk())
    }

    fn may_block(&self) -> bool {
        self.chunks.as_ref().is_none_or(|chunks| chunks.may_block())
    }
}

struct RawBytes<R> {
    file: BufReader<R>,
    to: Direction,
}

impl<R: Read + Send> ChunkSource for RawBytes<R> {
    fn next_chunk(&mut self) -> Result<Option<Chunk>, ReadError> {
        let bytes = loop {
            match self.file.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                filled => break filled?.to_vec(),
            }
        };
        self.file.consume(bytes.len());
        let chunk = Chunk { time: None, to: self.to, bytes, ends_packet: false };
        Ok(Some(chunk).filter(|chunk| !chunk.bytes.is_empty()))
    }
}

/// How to read a stream of hex.
#[derive(Clone, Copy)]
pub struct HexOptions {
    pub to: Direction,
    /// Whether each line that has bytes is a packet, as on a channel with no framing.
    pub lines_are_packets: bool,
    /// Whether the text comes from a port, so that each chunk gets the time at which it is read.
    pub is_live: bool,
}

pub struct HexText<R> {
    text: HexStream<R>,
    options: HexOptions,
    /// The runs of bytes of the current line that are still to be returned, each with its count.
    rows: VecDeque<(Vec<u8>, u64)>,
    ends_a_line: bool,
    is_inside_a_packet: bool,
}

impl<R: Read> HexText<R> {
    pub fn new(file: R, options: HexOptions) -> Self {
        let text = HexStream::new(file);
        Self { text, options, rows: VecDeque::new(), ends_a_line: false, is_inside_a_packet: false }
    }

    fn chunk(&self, bytes: Vec<u8>, ends_packet: bool) -> Chunk {
        Chunk {
            time: self.options.is_live.then(Time::now),
            to: self.options.to,
            bytes,
            ends_packet,
        }
    }
}

impl<R: Read + Send> ChunkSource for HexText<R> {
    fn next_chunk(&mut self) -> Result<Option<Chunk>, ReadError> {
        if let Some((row, times)) = self.rows.pop_front() {
            if times > 1 {
                self.rows.push_front((row.clone(), times - 1));
            }
            self.is_inside_a_packet |= self.options.lines_are_packets;
            return Ok(Some(self.chunk(row, false)));
        }
        if std::mem::take(&mut self.ends_a_line) && std::mem::take(&mut self.is_inside_a_packet) {
            return Ok(Some(self.chunk(Vec::new(), true)));
        }
        let Some(Piece { rows, ends_a_line }) = self.text.next_piece()? else { return Ok(None) };
        self.rows = rows.into_iter().filter(|(row, times)| !row.is_empty() && *times > 0).collect();
        self.ends_a_line = ends_a_line;
        // Return even if the line is blank, so that the caller can flush its output.
        Ok(Some(self.chunk(Vec::new(), false)))
    }

    fn may_block(&self) -> bool {
        self.text.may_block()
    }
}
