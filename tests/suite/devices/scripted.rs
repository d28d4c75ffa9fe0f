//! A device on TCP that sends what a test tells it to.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::Value;

use super::process::{PATIENCE, Running};
use crate::support::{Sandbox, json_lines};

/// Speaks a service of contract.json whose framing is COBS.
pub struct Scripted<'s> {
    sandbox: &'s Sandbox,
    service: &'s str,
    pub stream: TcpStream,
}

impl<'s> Scripted<'s> {
    /// Starts the tool with `arguments` and a `--port`, and waits for it to connect.
    pub fn start(sandbox: &'s Sandbox, service: &'s str, arguments: &str) -> (Self, Running) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let arguments = format!("{arguments} --port tcp:{}", listener.local_addr().unwrap());
        let tool = Running::start(&mut sandbox.command(&arguments));
        let (stream, _) = listener.accept().unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        (Self { sandbox, service, stream }, tool)
    }

    /// Waits for the tool's request, and returns it as `capture` prints it.
    pub fn request(&mut self) -> Value {
        let mut bytes = Vec::new();
        while bytes.len() < 2 || bytes.last() != Some(&0) {
            let mut byte = [0];
            self.stream.read_exact(&mut byte).unwrap();
            bytes.extend(byte);
        }
        assert_eq!(bytes[0], 0, "a zero comes first, to end any noise");
        let capture = format!("capture contract.json {} --to server", self.service);
        json_lines(&self.sandbox.pipe(&capture, bytes).expect(0, &[]).stdout).remove(0)
    }

    pub fn encode(&self, frames: &[Value]) -> Vec<u8> {
        let lines = String::from_iter(frames.iter().map(|frame| format!("{frame}\n")));
        let encode = format!("encode contract.json {} --frame --to client", self.service);
        self.sandbox.pipe(&encode, lines).expect(0, &[]).bytes
    }

    pub fn send(&mut self, frames: &[Value]) {
        self.stream.write_all(&self.encode(frames)).unwrap();
    }

    /// Sends a postcard-rpc frame that `encode` would refuse. `key` is in hex, and has 8 bytes.
    pub fn send_rpc(&mut self, key: &str, sequence: &Value, body: &[u8]) {
        let sequence = (sequence.as_u64().unwrap() as u32).to_le_bytes();
        let content = [&[0xe0][..], &hex::decode(key).unwrap(), &sequence, body].concat();
        self.stream.write_all(&cobs(&content)).unwrap();
    }
}

/// Frames `content`, which has under 254 bytes.
pub fn cobs(content: &[u8]) -> Vec<u8> {
    let blocks = content.split(|byte| *byte == 0).map(|run| [&[run.len() as u8 + 1], run].concat());
    blocks.flatten().chain([0]).collect()
}
