//! What is particular to postcard-rpc's frames: finding a message by its key, and the JSON form of
//! the header.

use std::fmt;

use serde::Serialize;

use super::codec::{Codec, Message};
use super::plan_cache::PlanCache;
use crate::contract::{Channel, Checked, Key, RESERVED_KEYS, Width};
use crate::runtime::frames::error::FrameError;
use crate::runtime::rpc_header::RpcHeader;

/// A message of a postcard-rpc channel: one of the service's, or one that the protocol reserves.
#[derive(Clone, Copy)]
pub struct KeyedMessage<'c> {
    pub name: &'c str,
    pub key: Key,
    pub codec: Codec<'c>,
}

/// Why the inspector cannot read a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FrameFault {
    Frame(FrameError),
    BadRpcHeader,
    UnknownKey(Key),
    /// A folded key is that of all these messages, and the body does not tell them apart.
    AmbiguousKey(Key, Vec<String>),
}

impl FrameFault {
    /// A few words that are the same for all faults of this kind, under which they are counted.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Frame(FrameError::TooLong | FrameError::BufferTooSmall) => "too long",
            Self::Frame(FrameError::BadFraming) => "malformed framing",
            Self::Frame(FrameError::CutOff | FrameError::Skipped { .. }) => "cut off",
            Self::Frame(FrameError::BadCrc) => "bad CRC",
            Self::Frame(FrameError::BadHeader(_)) | Self::BadRpcHeader => "bad header",
            Self::Frame(FrameError::UnknownId(_)) => "unknown id",
            Self::Frame(FrameError::BadPayload(_)) => "bad payload",
            Self::UnknownKey(_) => "unknown key",
            Self::AmbiguousKey(..) => "ambiguous key",
        }
    }
}

impl From<FrameError> for FrameFault {
    fn from(error: FrameError) -> Self {
        Self::Frame(error)
    }
}

impl fmt::Display for FrameFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Frame(error) => error.fmt(f),
            Self::BadRpcHeader => {
                f.write_str("bad header: it is cut off, or of an unknown version")
            }
            Self::UnknownKey(key) => {
                write!(f, "unknown key {key}; the sender may have another path or other types")
            }
            Self::AmbiguousKey(key, names) => {
                write!(f, "key {key} could be `{}`", names.join("` or `"))
            }
        }
    }
}

/// Lists the messages of `channel`, or none if it is not postcard-rpc's. A reserved message is named
/// after its path, but the error is `postcard-rpc/error` if the service has an `error` of its own.
pub fn keyed_messages<'c>(contract: &'c Checked, channel: &'c Channel) -> Vec<KeyedMessage<'c>> {
    let own = channel.messages.iter().filter_map(|message| {
        let codec = Codec::of(contract, contract.payload_of(message))?;
        Some(KeyedMessage { name: &message.item.name, key: message.key?, codec })
    });
    let to = contract.service_of(channel).filter(|_| channel.is_postcard_rpc).map(|(_, to)| to);
    let reserved = RESERVED_KEYS.iter().filter(|it| Some(it.to) == to).filter_map(|reserved| {
        let types = contract.reserved_messages.as_deref()?;
        let codec = Codec::of(types, types.payload(reserved.payload)?)?;
        // Every other reserved path has a `/`, which no name can have.
        let is_taken = channel.messages.iter().any(|it| it.item.name == reserved.path);
        let name = if is_taken { "postcard-rpc/error" } else { reserved.path };
        Some(KeyedMessage { name, key: reserved.key, codec })
    });
    own.chain(reserved).collect()
}

/// Decodes `body` as the one of `messages` that has `key`, and sets `name` to that message's. If
/// several fold to `key`, it must decode as just one of them.
pub fn decode_body<'c>(
    messages: &[KeyedMessage<'c>],
    plans: &PlanCache<'c>,
    key: Key,
    body: &[u8],
    name: &mut Option<&'c str>,
) -> Result<Message<'c>, FrameFault> {
    let candidates = Vec::from_iter(messages.iter().filter(|message| message.key.matches(key)));
    let decode = |it: &&KeyedMessage<'c>| (it.name, it.codec.decode_with(plans, body, None));
    let mut readings = Vec::from_iter(candidates.iter().map(decode));
    if readings.len() > 1 {
        readings.retain(|(_, reading)| reading.is_ok());
    }
    match <[_; 1]>::try_from(readings) {
        Ok([(own, reading)]) => {
            *name = Some(own);
            Ok(reading.map_err(FrameError::BadPayload)?)
        }
        Err(_) if candidates.is_empty() => Err(FrameFault::UnknownKey(key)),
        Err(_) => {
            Err(FrameFault::AmbiguousKey(key, candidates.iter().map(|it| it.name.into()).collect()))
        }
    }
}

/// The JSON form of a header.
#[derive(Serialize)]
pub struct RpcHeaderAsJson {
    key: String,
    sequence: u32,
    /// It is left out if the number has its usual four bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    sequence_bytes: Option<usize>,
}

impl From<RpcHeader> for RpcHeaderAsJson {
    fn from(RpcHeader { key, sequence, sequence_width }: RpcHeader) -> Self {
        let sequence_bytes = (sequence_width != Width::Four).then_some(sequence_width.bytes());
        Self { key: key.to_string(), sequence, sequence_bytes }
    }
}
