//! Reading and writing frames with the standard library's `BufRead` and `Write`.

use std::io::{self, BufRead, Write};

use super::channel::{Buffer, Channel, Frame, encode_to_buffer};
use super::error::StreamError;
use super::reader::FrameReader;

impl From<io::Error> for StreamError<io::Error> {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Converts an invalid frame to [`io::ErrorKind::InvalidData`], and unwraps an I/O error.
impl From<StreamError<io::Error>> for io::Error {
    fn from(error: StreamError<io::Error>) -> Self {
        match error {
            StreamError::Frame(error) => Self::new(io::ErrorKind::InvalidData, error),
            StreamError::Io(error) => error,
        }
    }
}

impl<C: Channel> FrameReader<C> {
    /// Reads the next frame, or returns `None` at the end of `source`. Consumes no bytes after that
    /// frame.
    ///
    /// # Errors
    ///
    /// Fails if the next frame is invalid, or if reading from `source` fails.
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
            let length = unread.len();
            let gathered = self.gather(&mut unread);
            let taken = length.wrapping_sub(unread.len());
            source.consume(taken);
            if gathered.transpose()?.is_some() {
                return Ok(Some(self.decode()?));
            }
        }
    }
}

/// Encodes a frame of any channel, and writes it with one call to `write_all`. Does not flush.
///
/// # Errors
///
/// Fails if writing to `sink` fails, or if the frame is too long, in which case nothing is written.
pub fn write_to<F: Frame>(
    frame: &F,
    sink: &mut (impl Write + ?Sized),
) -> Result<(), StreamError<io::Error>> {
    let mut buffer = <F::Channel as Channel>::Buffer::NEW;
    Ok(sink.write_all(encode_to_buffer(frame, &mut buffer)?)?)
}
