//! What each kind of port must do.

use std::io::{self, ErrorKind};
use std::time::Duration;

use crate::device::interrupt;

/// The longest that one read or write waits, so that a request to stop is noticed.
pub const POLL: Duration = Duration::from_millis(25);
/// The most bytes that are read from a stream at once.
pub const READ_SIZE: usize = 8 << 10;

/// One thread reads a link while another writes to it. If nothing can be done within [`POLL`], a
/// method fails with an error for which [`is_a_pause`] is true.
pub trait Link: Send + Sync {
    /// Reads some bytes of a stream, or one packet. Returns `None` at an orderly end.
    fn read(&self) -> io::Result<Option<Vec<u8>>>;

    /// Writes some of `bytes` to a stream, or all as one packet. Returns how many it wrote.
    fn write(&self, bytes: &[u8]) -> io::Result<usize>;

    fn has_packets(&self) -> bool {
        false
    }
}

pub fn is_a_pause(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Writes all of `bytes`, unless a signal asks the process to stop. Whenever the link takes none for
/// a while, `may_go_on` can end the attempt.
pub fn write_all(
    link: &dyn Link,
    mut bytes: &[u8],
    may_go_on: impl Fn() -> io::Result<()>,
) -> io::Result<()> {
    while !interrupt::is_requested() {
        match link.write(bytes) {
            Ok(count) if count >= bytes.len() => return Ok(()),
            Ok(count) => bytes = &bytes[count..],
            Err(error) if is_a_pause(&error) => may_go_on()?,
            Err(error) => return Err(error),
        }
    }
    Err(io::Error::other("interrupted"))
}

/// Calls `read` with a buffer, and returns the bytes that it read. Returns `None` if it read none.
pub fn read_stream(
    read: impl FnOnce(&mut [u8]) -> io::Result<usize>,
) -> io::Result<Option<Vec<u8>>> {
    let mut buffer = [0; READ_SIZE];
    let count = read(&mut buffer)?;
    Ok((count > 0).then(|| buffer[..count].to_vec()))
}

pub fn unplugged() -> io::Error {
    io::Error::new(ErrorKind::NotConnected, "the device was unplugged or disconnected")
}
