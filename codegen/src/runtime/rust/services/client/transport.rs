//! The traits of transports that carry whole packets, and the errors that do not close a link.

use std::io::{self, ErrorKind};
use std::time::Duration;

/// A link that carries whole packets, such as USB bulk transfers or UDP. A client sends and
/// receives from two threads at once.
///
/// An error of the kind `TimedOut`, `WouldBlock` or `Interrupted` must mean that nothing was
/// transferred, and the client then tries again. Any other error closes the link.
pub trait PacketTransport: Send + Sync + 'static {
    /// Sends one packet.
    ///
    /// # Errors
    ///
    /// Fails if the packet was not sent.
    fn send(&self, packet: &[u8]) -> io::Result<()>;

    /// Waits for one packet, puts it in the front of `buffer`, and returns its length. An empty
    /// packet is ignored.
    ///
    /// # Errors
    ///
    /// Fails if no packet came. It should time out now and then, so that the client's thread can
    /// end once the client is closed.
    fn receive(&self, buffer: &mut [u8]) -> io::Result<usize>;
}

/// Like [`PacketTransport`], for an async client. A future is dropped early only if the link
/// closes.
#[cfg(feature = "tokio-util")]
pub trait AsyncPacketTransport: Send + Sync + 'static {
    /// Sends one packet.
    fn send(&self, packet: &[u8]) -> impl core::future::Future<Output = io::Result<()>> + Send;

    /// Waits for one packet, puts it in the front of `buffer`, and returns its length. An empty
    /// packet is ignored.
    fn receive(
        &self,
        buffer: &mut [u8],
    ) -> impl core::future::Future<Output = io::Result<usize>> + Send;
}

/// The pause before I/O is tried again, without which a port that never blocks would keep a core
/// busy.
pub(super) const RETRY_PAUSE: Duration = Duration::from_millis(1);

/// Whether the link is still open after `error`, as a serial port is after its timeout.
pub(super) fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Turns the result of reading no bytes from a stream into an error.
pub(super) fn refuse_end(length: usize) -> io::Result<usize> {
    match length {
        0 => Err(io::Error::new(ErrorKind::UnexpectedEof, "the stream has ended")),
        _ => Ok(length),
    }
}

/// Returns what is left of `bytes` after a write that took `length` of them.
pub(super) fn rest_after(bytes: &[u8], length: usize) -> io::Result<&[u8]> {
    bytes.get(length..).filter(|_| length > 0).ok_or_else(|| ErrorKind::WriteZero.into())
}
