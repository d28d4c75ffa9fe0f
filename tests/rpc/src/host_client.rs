//! A COBS transport over TCP for postcard-rpc's `HostClient`, which has none of its own.

use std::io;

use postcard_rpc::header::VarSeqKind;
use postcard_rpc::host_client::{self, WireRx, WireSpawn, WireTx};
use postcard_rpc::standard_icd::{ERROR_PATH, WireError};
use tokio::io::{AsyncBufReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;

pub type HostClient = host_client::HostClient<WireError>;

/// The most frames that wait for the transport. No caller here has more in flight.
const QUEUE_DEPTH: usize = 64;
const BUFFER: usize = 8 << 10;

/// Returns a client that makes one write for each frame, as its transport for serial ports does.
pub fn direct(stream: TcpStream) -> HostClient {
    let (incoming, outgoing) = stream.into_split();
    over(incoming, outgoing)
}

/// Returns a client that puts the frames that are ready together into one write.
pub fn batching(stream: TcpStream) -> HostClient {
    let (incoming, mut outgoing) = stream.into_split();
    let (frames, mut backlog) = tokio::io::duplex(BUFFER);
    tokio::spawn(async move { tokio::io::copy(&mut backlog, &mut outgoing).await });
    over(incoming, frames)
}

fn over(incoming: OwnedReadHalf, outgoing: impl AsyncWrite + Send + Unpin + 'static) -> HostClient {
    let tx = Tx { outgoing, framed: Vec::new() };
    let rx = Rx(BufReader::with_capacity(BUFFER, incoming));
    HostClient::new_with_wire(tx, rx, Spawn, VarSeqKind::Seq4, ERROR_PATH, QUEUE_DEPTH)
}

struct Tx<W> {
    outgoing: W,
    framed: Vec<u8>,
}

impl<W: AsyncWrite + Send + Unpin + 'static> WireTx for Tx<W> {
    type Error = io::Error;

    async fn send(&mut self, frame: Vec<u8>) -> io::Result<()> {
        self.framed.resize(cobs::max_encoding_length(frame.len()), 0);
        let length = cobs::encode(&frame, &mut self.framed);
        self.framed.truncate(length);
        self.framed.push(0);
        self.outgoing.write_all(&self.framed).await
    }
}

struct Rx(BufReader<OwnedReadHalf>);

impl WireRx for Rx {
    type Error = io::Error;

    async fn receive(&mut self) -> io::Result<Vec<u8>> {
        let mut frame = Vec::new();
        while frame.is_empty() {
            self.0.read_until(0, &mut frame).await?;
            if frame.pop() != Some(0) {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        let length = cobs::decode_in_place(&mut frame).map_err(io::Error::other)?;
        frame.truncate(length);
        Ok(frame)
    }
}

struct Spawn;

impl WireSpawn for Spawn {
    fn spawn(&mut self, task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(task);
    }
}
