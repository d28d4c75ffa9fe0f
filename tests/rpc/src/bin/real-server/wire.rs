//! Runs postcard-rpc's COBS transport for `embedded-io-async` on a TCP connection.

use std::convert::Infallible;
use std::io;

use embassy_sync::blocking_mutex::raw::NoopRawMutex;
use embedded_io_async::{ErrorKind, ErrorType};
use postcard_rpc::server::impls::embedded_io_async_v0_6::{EioWireTx, WireStorage};
use postcard_rpc::server::{Dispatch, Server};
use rpc_tests::icd::MAX_FRAME;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;
use tokio::{runtime, task};

pub type Tx = EioWireTx<NoopRawMutex, Writer>;

/// Room for the longest frame, COBS's overhead and the zero.
const MAX_FRAMED: usize = MAX_FRAME + MAX_FRAME.div_ceil(254) + 1;
/// The most bytes that wait to be written to the socket.
const BACKLOG: usize = 8 << 10;

type Storage = WireStorage<Reader, Writer, NoopRawMutex, { 2 * MAX_FRAMED }, MAX_FRAMED>;

/// Serves one connection on this thread, until the client closes it.
pub fn serve(stream: std::net::TcpStream, dispatcher: impl Dispatch<Tx = Tx>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_nonblocking(true)?;
    let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
    task::LocalSet::new().block_on(&runtime, async {
        let (incoming, mut outgoing) = TcpStream::from_std(stream)?.into_split();
        // Replies that are ready together go out in one write. With a write for each reply, a
        // benchmark would measure this server's system calls and not its clients.
        let (replies, mut backlog) = tokio::io::duplex(BACKLOG);
        task::spawn_local(async move { tokio::io::copy(&mut backlog, &mut outgoing).await });

        // The transport is made for firmware, and so needs storage that is never freed.
        let storage: &Storage = Box::leak(Box::default());
        let (rx, tx) = storage.init(Reader(incoming), Writer(replies)).expect("storage is new");
        let key_kind = dispatcher.min_key_len();
        Server::new(tx, rx, vec![0; MAX_FRAME], dispatcher, key_kind).run().await;
        // Lets the last replies out to a client that has closed only its own half.
        task::yield_now().await;
        Ok(())
    })
}

/// Starts the task of a `spawn` handler.
pub fn spawn(_: &(), handler: impl Future<Output = ()> + 'static) -> Result<(), Infallible> {
    task::spawn_local(handler);
    Ok(())
}

pub struct Reader(OwnedReadHalf);

impl ErrorType for Reader {
    type Error = Infallible;
}

impl embedded_io_async::Read for Reader {
    /// Reports an error as the end of the stream, because the server loop retries errors for ever.
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Infallible> {
        Ok(self.0.read(buffer).await.unwrap_or(0))
    }
}

pub struct Writer(DuplexStream);

impl ErrorType for Writer {
    type Error = ErrorKind;
}

impl embedded_io_async::Write for Writer {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.0.write(bytes).await.map_err(|_| ErrorKind::BrokenPipe)
    }
}
