//! Starts `real-server` and connects to it.

use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

/// A running `real-server`, which exits when this is dropped.
pub struct RealServer {
    child: Child,
    pub address: SocketAddr,
}

impl RealServer {
    /// Starts `program` so that it writes keys of `key_bytes` bytes.
    pub fn start(program: impl AsRef<Path>, key_bytes: usize) -> Result<Self> {
        let mut command = Command::new(program.as_ref());
        command.args((key_bytes > 1).then(|| format!("--long-keys={key_bytes}")));
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().with_context(|| format!("cannot run {command:?}"))?;
        let mut line = String::new();
        BufReader::new(child.stdout.take().context("no pipe")?).read_line(&mut line)?;
        let address = line.trim().parse().context("the server has printed no address")?;
        Ok(Self { child, address })
    }
}

impl Drop for RealServer {
    fn drop(&mut self) {
        // `wait` closes the server's standard input first.
        _ = self.child.wait();
    }
}

pub fn connect(address: SocketAddr) -> Result<TcpStream> {
    let stream = TcpStream::connect(address)?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

/// Call this inside a tokio runtime.
pub fn connect_async(address: SocketAddr) -> Result<tokio::net::TcpStream> {
    let stream = connect(address)?;
    stream.set_nonblocking(true)?;
    Ok(tokio::net::TcpStream::from_std(stream)?)
}
