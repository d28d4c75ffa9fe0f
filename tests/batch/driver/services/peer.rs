//! The far end of a packet link, at which a test plays the server frame by frame.

use std::io;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::Duration;

use service_desk::channels::{keyboard_to_client, keyboard_to_server};
use service_desk::services::{ClientOptions, keyboard};
use service_desk::types::Header;

/// The timeout of what must succeed.
pub const LONG: Duration = Duration::from_secs(120);
/// The timeout of what must time out.
pub const SHORT: Duration = Duration::from_millis(10);

pub struct Transport {
    to_peer: Sender<Vec<u8>>,
    from_peer: Mutex<Receiver<Vec<u8>>>,
}

macro_rules! impl_transport {
    ($($library:ident),*) => {$(
        impl $library::services::PacketTransport for Transport {
            fn send(&self, packet: &[u8]) -> io::Result<()> {
                self.to_peer.send(packet.into()).map_err(io::Error::other)
            }

            fn receive(&self, buffer: &mut [u8]) -> io::Result<usize> {
                let packet = self.from_peer.lock().unwrap().recv();
                let packet = packet.map_err(|_| io::ErrorKind::NotConnected)?;
                buffer[..packet.len()].copy_from_slice(&packet);
                Ok(packet.len())
            }
        }
    )*};
}

impl_transport!(service_desk, service_lamp, service_panel, no_alloc_service_lamp);

pub struct Peer {
    to_client: SyncSender<Vec<u8>>,
    from_client: Receiver<Vec<u8>>,
}

pub fn link() -> (Transport, Peer) {
    let (to_peer, from_client) = mpsc::channel();
    let (to_client, from_peer) = mpsc::sync_channel(0);
    (Transport { to_peer, from_peer: Mutex::new(from_peer) }, Peer { to_client, from_client })
}

pub fn keyboard_with(options: ClientOptions) -> (keyboard::Client, Peer) {
    let (transport, peer) = link();
    (keyboard::Client::over_packets(transport, options.timeout(LONG)), peer)
}

pub fn keyboard() -> (keyboard::Client, Peer) {
    keyboard_with(ClientOptions::new())
}

impl Peer {
    pub fn take(&self) -> Vec<u8> {
        self.from_client.recv_timeout(LONG).unwrap()
    }

    /// Returns once the client has dealt with `packet`, which it has when it takes an empty one.
    pub fn give(&self, packet: &[u8]) {
        self.to_client.send(packet.into()).unwrap();
        self.to_client.send(Vec::new()).unwrap();
    }

    pub fn take_keyboard(&self) -> keyboard_to_server::Frame {
        let mut reader = keyboard_to_server::Reader::new();
        reader.feed(&mut &self.take()[..]).unwrap().unwrap()
    }

    pub fn give_keyboard(&self, seq: u8, message: keyboard_to_client::Message) {
        let header = Header { version: 2, command: 0, seq };
        self.give(
            &keyboard_to_client::encode(&keyboard_to_client::Frame { header, message }).unwrap(),
        );
    }

    /// Frames a header and body that need not be valid.
    pub fn give_keyboard_content(&self, content: &[u8]) {
        self.give(keyboard_to_client::encode_content(content, &mut [0; 300]).unwrap());
    }

    /// Returns the key and the sequence number of a postcard-rpc request.
    pub fn take_rpc(&self) -> ([u8; 8], [u8; 4]) {
        let packet = self.take();
        assert_eq!(packet[0], 0xe0, "a request has a whole key and a 4-byte number");
        (packet[1..9].try_into().unwrap(), packet[9..13].try_into().unwrap())
    }

    pub fn give_rpc(&self, key: &[u8], sequence: &[u8], body: &[u8]) {
        self.give(&rpc_frame(key, sequence, body));
    }
}

pub const PING_KEY: [u8; 8] = 0x917c_6cf2_24ef_ede8_u64.to_be_bytes();
pub const ERROR_KEY: [u8; 8] = 0x35b3_33d5_68af_659b_u64.to_be_bytes();

pub fn rpc_frame(key: &[u8], sequence: &[u8], body: &[u8]) -> Vec<u8> {
    let first = key.len().ilog2() << 6 | sequence.len().ilog2() << 4;
    [&[first as u8], key, sequence, body].concat()
}

pub fn folded(key: [u8; 8], length: usize) -> Vec<u8> {
    key.chunks(8 / length).map(|bytes| bytes.iter().fold(0, |sum, byte| sum ^ byte)).collect()
}
