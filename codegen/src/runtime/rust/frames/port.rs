//! Frames over the streams of `embedded-io`, which may block or be async.

use core::mem;
use core::ops::Range;

use super::channel::{Buffer, Channel, Frame, encode_to_buffer};
use super::error::{FrameError, StreamError};
use super::reader::FrameReader;

/// A full-speed USB packet, which some drivers hand over only whole.
const CHUNK: usize = 64;

/// Reads the frames of the channel `C` from a port of `embedded-io` or `embedded-io-async`.
///
/// It asks the port for up to 64 bytes at a time and keeps what follows a frame, so call
/// [`Self::finish`] before it reads another port.
#[derive(Clone, Debug)]
pub struct PortReader<C: Channel> {
    reader: FrameReader<C>,
    chunk: [u8; CHUNK],
    unread: Range<usize>,
}

impl<C: Channel> PortReader<C> {
    /// A reader that is at the start of a frame.
    pub const fn new() -> Self {
        Self { reader: FrameReader::new(), chunk: [0; CHUNK], unread: 0..0 }
    }

    /// As [`FrameReader::content`].
    pub fn content(&self) -> &[u8] {
        self.reader.content()
    }

    /// Drops all that it holds, so that the port's next byte starts a frame.
    ///
    /// # Errors
    ///
    /// [`FrameError::CutOff`], if that drops any bytes.
    pub fn finish(&mut self) -> Result<(), FrameError> {
        let has_unread = !mem::take(&mut self.unread).is_empty();
        self.reader.finish().and(if has_unread { Err(FrameError::CutOff) } else { Ok(()) })
    }

    /// Reads the next frame, or `None` at the end of `port`.
    ///
    /// # Errors
    ///
    /// When that frame is bad, or `port` fails.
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

    /// Reads the next frame, or `None` at the end of `port`.
    ///
    /// If the port's `read` loses no bytes when it is cancelled, neither does this.
    ///
    /// # Errors
    ///
    /// When that frame is bad, or `port` fails.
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

    /// Feeds the reader what is left of the last chunk.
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

/// Writes the frame of any channel with one `write_all`. It does not flush.
///
/// # Errors
///
/// When the frame is too long, and then nothing is written, or `port` fails.
#[cfg(feature = "embedded-io")]
pub fn write_to_port<F: Frame, P: embedded_io::Write + ?Sized>(
    frame: &F,
    port: &mut P,
) -> Result<(), StreamError<P::Error>> {
    let mut buffer = <F::Channel as Channel>::Buffer::NEW;
    port.write_all(encode_to_buffer(frame, &mut buffer)?).map_err(StreamError::Io)
}

/// Writes the frame of any channel with one `write_all`. It does not flush.
///
/// # Errors
///
/// When the frame is too long, and then nothing is written, or `port` fails.
#[cfg(feature = "embedded-io-async")]
pub async fn write_to_port_async<F: Frame, P: embedded_io_async::Write + ?Sized>(
    frame: &F,
    port: &mut P,
) -> Result<(), StreamError<P::Error>> {
    let mut buffer = <F::Channel as Channel>::Buffer::NEW;
    let bytes = encode_to_buffer(frame, &mut buffer)?;
    port.write_all(bytes).await.map_err(StreamError::Io)
}
