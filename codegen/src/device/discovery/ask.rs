//! Asking a device for its description.

use std::time::{Duration, Instant};

use super::description::{Description, Part, REQUEST, TOPIC, Totals};
use crate::device::calls::{Connection, ReplyError, Requests, WaitError};
use crate::device::port::Port;
use crate::inspect::splitter::Found;
use crate::load::{LoadError, Loaded};
use crate::value::FramePayload;

/// A contract whose service has only postcard-rpc's own messages.
const ANY_DEVICE: &str = r#"{
  "format": 1, "name": "any", "version": "1.0.0", "track": { "id": "1", "status": "open" },
  "services": { "any": { "protocol": "postcard-rpc", "max_frame": 1048576 } }
}"#;
/// The most bytes in all the parts of a description.
const MAX_BYTES: usize = 1 << 20;
/// The most types, endpoints and topics. Each path is hashed with each type.
const MAX_PARTS: usize = 4096;
/// How long the device may take to send the next part.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
pub enum AskError {
    #[error(
        "no description came within {} s; the device must speak postcard-rpc, with COBS framing on a \
         stream, and a serial port must have the device's speed",
        PATIENCE.as_secs()
    )]
    Silent,
    #[error("the device does not describe itself; import its source with `--service` instead")]
    Refused,
    #[error("the description is incomplete: {received} of its {sent} parts arrived; try again")]
    Incomplete { received: u64, sent: u64 },
    #[error("the description exceeds the limit of {} MiB or {MAX_PARTS} parts", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the description does not decode: {0}")]
    Undecodable(String),
    #[error(transparent)]
    Port(WaitError),
    #[error(transparent)]
    Contract(#[from] LoadError),
}

pub fn ask(port: Port) -> Result<Description, AskError> {
    let contract = Loaded::from_bytes("postcard-rpc".into(), ANY_DEVICE.as_bytes())?.checked;
    let service = &contract.services[0];
    let request = Requests::new(&contract, service, port.has_packets())
        .next(REQUEST, &[])
        .map_err(undecodable)?;
    let mut connection = Connection::new(port, &contract, service);
    let deadline = || Some(Instant::now() + PATIENCE);
    connection
        .port
        .send(&request.bytes, deadline())
        .map_err(|it| AskError::Port(WaitError::Port(it.into())))?;

    let mut received = Received::default();
    let totals: Totals = loop {
        let before = received.parts.len();
        let waited = connection.wait_for(deadline(), |found| match request.reply_in(found) {
            Some(Ok(totals)) => Some(postcard::from_bytes(&bytes_of(totals)).map_err(undecodable)),
            Some(Err(ReplyError::Server(_))) => Some(Err(AskError::Refused)),
            Some(Err(ReplyError::Undecodable(why))) => Some(Err(AskError::Undecodable(why))),
            None => received.add(found).err().map(Err),
        });
        match waited {
            Ok(totals) => break totals?,
            Err(WaitError::TimedOut) if received.parts.len() > before => {}
            Err(WaitError::TimedOut) => return Err(AskError::Silent),
            Err(error) => return Err(AskError::Port(error)),
        }
    };
    let counts = [totals.types, totals.endpoints, totals.topics_in, totals.topics_out];
    let sent = counts.map(u64::from).iter().sum::<u64>().saturating_sub(totals.errors.into());
    match received.parts.len() as u64 {
        count if count == sent => Ok(Description { parts: received.parts, unsent: totals.errors }),
        received => Err(AskError::Incomplete { received, sent }),
    }
}

#[derive(Default)]
struct Received {
    parts: Vec<Part>,
    bytes: usize,
}

impl Received {
    /// Keeps the part that `found` holds, if any.
    fn add(&mut self, found: &Found<'_, '_>) -> Result<(), AskError> {
        // The device's own topics go on meanwhile, and one may have a key that folds to the same.
        let (Some(TOPIC), Ok(payload)) = (found.frame.message, &found.frame.payload) else {
            return Ok(());
        };
        // The frame has been decoded within the limit on depth, which serde would not apply.
        let bytes = bytes_of(payload);
        self.bytes += bytes.len();
        if self.bytes > MAX_BYTES || self.parts.len() == MAX_PARTS {
            return Err(AskError::TooLarge);
        }
        self.parts.push(postcard::from_bytes(&bytes).map_err(undecodable)?);
        Ok(())
    }
}

fn bytes_of(payload: &FramePayload<'_>) -> Vec<u8> {
    match payload {
        FramePayload::Described(message) => message.to_bytes(),
        FramePayload::Opaque(bytes) => bytes.clone(),
    }
}

fn undecodable(error: impl ToString) -> AskError {
    AskError::Undecodable(error.to_string())
}
