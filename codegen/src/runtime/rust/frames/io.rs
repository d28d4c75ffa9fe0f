//! Frames over the streams of the standard library.

use std::io::{self, BufRead, Write};

use super::channel::{Buffer, Channel, Frame, encode_to_buffer};
use super::error::StreamError;
use super::reader::FrameReader;

impl From<io::Error> for StreamError<io::Error> {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// A bad frame becomes [`io::ErrorKind::InvalidData`].
impl From<StreamError<io::Error>> for io::Error {
    fn from(error: StreamError<io::Error>) -> Self {
        match error {
            StreamError::Frame(error) => Self::new(io::ErrorKind::InvalidData, error),
            StreamError::Io(error) => error,
        }
    }
}

impl<C: Channel> FrameReader<C> {
    /// Reads the next frame, or `None` at the end of `source`. It consumes nothing past that frame.
    ///
    /// # Errors
    ///
    /// When that frame is bad, or `source` fails.
    pub fn read_from(
        &mut self,
        source: &mut (impl BufRead + ?Sized),
    ) -> Result<Option<C::Frame<'_>>, StreamError<io::Error>> {
        loop {
            let mut unread = match source.fill_buf() {
                Ok([]) => return Ok(self.finish().map(|()| None)?),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                filled => filled?,
            };
            let (length, gathered) = (unread.len(), self.gather(&mut unread));
            let taken = length.wrapping_sub(unread.len());
            source.consume(taken);
            if gathered.transpose()?.is_some() {
                return Ok(Some(self.decode()?));
            }
        }
    }
}

/// Writes the frame of any channel with one `write_all`. It does not flush.
///
/// # Errors
///
/// When the frame is too long, and then nothing is written, or `sink` fails.
pub fn write_to<F: Frame>(
    frame: &F,
    sink: &mut (impl Write + ?Sized),
) -> Result<(), StreamError<io::Error>> {
    let mut buffer = <F::Channel as Channel>::Buffer::NEW;
    Ok(sink.write_all(encode_to_buffer(frame, &mut buffer)?)?)
}
