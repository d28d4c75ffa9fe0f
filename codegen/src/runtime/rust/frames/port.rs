//! Reading and writing frames with the blocking `embedded-io` traits and with `embedded-io-async`.

use core::mem;
use core::ops::Range;

use super::channel::{Buffer, Channel, Frame, encode_to_buffer};
use super::error::{FrameError, StreamError};
use super::reader::FrameReader;

/// The number of bytes requested in each read. This is the size of a full-speed USB packet, which
/// some drivers can only return whole.
const CHUNK: usize = 64;

/// Reads the frames of the channel `C` from a port of `embedded-io` or `embedded-io-async`.
///
/// The reader requests up to 64 bytes at a time, and buffers any that follow a frame. Call
/// [`Self::finish`] before using it with another port.
#[derive(Clone, Debug)]
pub struct PortReader<C: Channel> {
    reader: FrameReader<C>,
    chunk: [u8; CHUNK],
    unread: Range<usize>,
}

impl<C: Channel> PortReader<C> {
    /// Creates a reader that expects the start of a frame.
    pub const fn new() -> Self {
        Self { reader: FrameReader::new(), chunk: [0; CHUNK], unread: 0..0 }
    }

    /// Returns the header and body of the last frame, as [`FrameReader::content`] does.
    pub fn content(&self) -> &[u8] {
        self.reader.content()
    }

    /// Returns the number of bytes discarded from frames that were too long, as
    /// [`FrameReader::skipped`] does.
    pub fn skipped(&self) -> u64 {
        self.reader.skipped()
    }

    /// Discards all buffered bytes, so that the port's next byte starts a frame.
    ///
    /// # Errors
    ///
    /// Returns [`FrameError::Skipped`] inside a frame that is too long, or else
    /// [`FrameError::CutOff`] if any bytes of a frame were discarded.
    pub fn finish(&mut self) -> Result<(), FrameError> {
        let mut unread = self.chunk.get(mem::take(&mut self.unread)).unwrap_or_default();
        // The buffered bytes may belong to a frame that is too long, and then count as skipped.
        self.reader.deframer.skip_gap(C::LAYOUT.framing, &mut unread);
        self.reader.finish().and(if unread.is_empty() { Ok(()) } else { Err(FrameError::CutOff) })
    }

    /// Reads the next frame, or returns `None` at the end of `port`.
    ///
    /// # Errors
    ///
    /// Fails if the next frame is invalid, or if reading from `port` fails.
    #[cfg(feature = "embedded-io")]
    pub fn read<P: embedded_io::Read + ?Sized>(
        &mut self,
        port: &mut P,
    ) -> Result<Option<C::Frame<'_>>, StreamError<P::Error>> {
        while !self.has_a_frame()? {
            self.unread = 0..port.read(&mut self.chunk).map_err(StreamError::Io)?;
            if self.unread.is_empty() {
                return Ok(self.reader.finish().map(|()| None)?);
            }
        }
        Ok(Some(self.reader.decode()?))
    }

    /// Reads the next frame, or returns `None` at the end of `port`.
    ///
    /// This method is cancel-safe if the port's `read` is: cancelling it loses no bytes.
    ///
    /// # Errors
    ///
    /// Fails if the next frame is invalid, or if reading from `port` fails.
    #[cfg(feature = "embedded-io-async")]
    pub async fn read_async<P: embedded_io_async::Read + ?Sized>(
        &mut self,
        port: &mut P,
    ) -> Result<Option<C::Frame<'_>>, StreamError<P::Error>> {
        while !self.has_a_frame()? {
            self.unread = 0..port.read(&mut self.chunk).await.map_err(StreamError::Io)?;
            if self.unread.is_empty() {
                return Ok(self.reader.finish().map(|()| None)?);
            }
        }
        Ok(Some(self.reader.decode()?))
    }

    /// Passes the bytes left over from the last read of the port to the frame reader, and returns
    /// whether they completed a frame.
    fn has_a_frame(&mut self) -> Result<bool, FrameError> {
        let mut unread = self.chunk.get(self.unread.clone()).unwrap_or_default();
        let gathered = self.reader.gather(&mut unread);
        self.unread.start = self.unread.end.wrapping_sub(unread.len());
        Ok(gathered.transpose()?.is_some())
    }
}

impl<C: Channel> Default for PortReader<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Channel> From<FrameReader<C>> for PortReader<C> {
    fn from(reader: FrameReader<C>) -> Self {
        Self { reader, chunk: [0; CHUNK], unread: 0..0 }
    }
}

/// Encodes a frame of any channel, and writes it with one call to `write_all`. Does not flush.
///
/// # Errors
///
/// Fails if writing to `port` fails, or if the frame is too long, in which case nothing is written.
#[cfg(feature = "embedded-io")]
pub fn write_to_port<F: Frame, P: embedded_io::Write + ?Sized>(
    frame: &F,
    port: &mut P,
) -> Result<(), StreamError<P::Error>> {
    let mut buffer = <F::Channel as Channel>::Buffer::NEW;
    port.write_all(encode_to_buffer(frame, &mut buffer)?).map_err(StreamError::Io)
}

/// Encodes a frame of any channel, and writes it with one call to `write_all`. Does not flush.
///
/// # Errors
///
/// Fails if writing to `port` fails, or if the frame is too long, in which case nothing is written.
#[cfg(feature = "embedded-io-async")]
pub async fn write_to_port_async<F: Frame, P: embedded_io_async::Write + ?Sized>(
    frame: &F,
    port: &mut P,
) -> Result<(), StreamError<P::Error>> {
    let mut buffer = <F::Channel as Channel>::Buffer::NEW;
    let bytes = encode_to_buffer(frame, &mut buffer)?;
    port.write_all(bytes).await.map_err(StreamError::Io)
}
