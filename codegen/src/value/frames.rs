//! Converting one channel's frames between bytes and values, with the framing code that generated
//! crates use.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::codec::{Codec, Message};
use super::decode::Decoder;
use super::encode::Encoder;
use super::plan_cache::PlanCache;
use super::rpc_frames::{FrameFault, KeyedMessage, RpcHeaderAsJson, decode_body, keyed_messages};
use super::to_json::AsJson;
use crate::contract::{Channel, ChannelMessage, Checked, Direction, Key, Select, Shape, Value};
use crate::runtime::frames::deframer::Deframer;
use crate::runtime::frames::error::FrameError;
use crate::runtime::frames::layout::Layout;
use crate::runtime::rpc_header::RpcHeader;

pub struct FrameCodec<'c> {
    pub contract: &'c Checked,
    pub channel: &'c Channel,
    pub layout: Layout,
    /// The direction, if this is a service's channel.
    pub to: Option<Direction>,
    /// The field of the channel's own header that holds a service's sequence number.
    pub(super) sequence: Option<Select>,
    /// The messages, if this is a postcard-rpc channel.
    pub(super) keyed_messages: Vec<KeyedMessage<'c>>,
    pub(super) plans: PlanCache<'c>,
    crc: Option<crc::Crc<u128>>,
    /// The channel's messages, sorted by id.
    messages: Vec<&'c ChannelMessage>,
}

/// A decoded frame: its header, message and payload, or as many of them as were read before an
/// error. It serializes as keys and values for a JSON object, such as a line that `capture` prints.
pub struct Frame<'c> {
    contract: &'c Checked,
    to: Option<Direction>,
    header: Option<FrameHeader>,
    /// The header's sequence number, if the frame is a service's and has one.
    pub sequence: Option<i128>,
    pub message: Option<&'c str>,
    pub payload: Result<FramePayload<'c>, FrameFault>,
}

enum FrameHeader {
    Own(Shape, Value),
    Rpc(RpcHeader),
}

/// A frame's payload. It serializes as its JSON.
#[derive(serde::Serialize)]
#[serde(untagged)]
pub enum FramePayload<'c> {
    Described(Message<'c>),
    Opaque(Vec<u8>),
}

impl<'c> FrameCodec<'c> {
    pub fn new(contract: &'c Checked, channel: &'c Channel) -> Self {
        let crc = channel.crc.map(|crc| crc::Crc::<u128>::new(&crc.algorithm));
        let mut messages: Vec<_> = channel.messages.iter().collect();
        messages.sort_by_key(|message| message.id);
        let service = contract.service_of(channel);
        Self {
            contract,
            channel,
            layout: channel.layout(),
            to: service.map(|(_, to)| to),
            sequence: service.and_then(|(service, _)| service.sequence),
            keyed_messages: keyed_messages(contract, channel),
            plans: PlanCache::new(contract),
            crc,
            messages,
        }
    }

    pub fn message_with(&self, id: Option<i128>) -> Option<&'c ChannelMessage> {
        let position = self.messages.binary_search_by_key(&id, |message| message.id).ok()?;
        Some(self.messages[position])
    }

    /// The names of the messages that a frame may hold, with those that postcard-rpc reserves.
    pub fn message_names(&self) -> impl Iterator<Item = &'c str> + Clone {
        let own = self.channel.messages.iter().map(|message| &*message.item.name);
        own.chain(self.keyed_messages.iter().skip(self.channel.messages.len()).map(|it| it.name))
    }

    /// The codec of the message called `name`. It is `None` if there is no such message, or if its
    /// payload is opaque.
    pub fn codec_of(&self, name: &str) -> Option<Codec<'c>> {
        match self.channel.messages.iter().find(|message| message.item.name == name) {
            Some(message) => Codec::of(self.contract, self.contract.payload_of(message)),
            None => self.keyed_messages.iter().find(|it| it.name == name).map(|it| it.codec),
        }
    }

    /// Extracts the message id from `header`, the values of a header's fields. Returns `None` if
    /// the channel's header has no `select` field to hold an id.
    pub fn id_in(&self, header: &[Value]) -> Option<i128> {
        self.channel.select()?.number_in(header)
    }

    pub(super) fn crc_of(&self, bytes: &[u8]) -> [u8; 16] {
        self.crc.as_ref().map_or(0, |crc| crc.checksum(bytes)).to_le_bytes()
    }

    /// Encodes the channel's own header for `message`, from the values of its fields.
    pub(super) fn header_bytes(&self, mut header: Vec<Value>, message: &ChannelMessage) -> Vec<u8> {
        let mut bytes = Vec::new();
        if let Some((select, id)) = self.channel.select().zip(message.id) {
            header[select.position] = select.value(id);
        }
        if let Some(own) = &self.channel.header {
            Encoder { plans: &self.plans, out: &mut bytes }.named(own.id, &Value::seq(header));
        }
        bytes
    }

    /// Builds a frame from the bytes of its header and body.
    pub(super) fn seal(&self, header: &[u8], payload: &[u8]) -> Result<Vec<u8>, FrameError> {
        let mut bytes = [header, payload].concat();
        let length = bytes.len();
        bytes.resize(self.layout.room_for(length)?, 0);
        Ok(self.layout.seal(&mut bytes, length, |bytes| self.crc_of(bytes))?.to_vec())
    }

    /// Decodes a frame's `content`: its header, body and CRC, with the framing removed.
    pub fn decode(&self, content: Result<&[u8], FrameError>) -> Frame<'c> {
        let contract = self.contract;
        let mut header = None;
        let mut sequence = None;
        let mut message = None;
        let payload = content.map_err(FrameFault::Frame).and_then(|content| {
            let mut rest = self.layout.open(content, |bytes| self.crc_of(bytes))?;
            if self.channel.is_postcard_rpc {
                let (own, body) = RpcHeader::read(rest).ok_or(FrameFault::BadRpcHeader)?;
                header = Some(FrameHeader::Rpc(own));
                sequence = Some(own.sequence.into());
                return decode_body(&self.keyed_messages, &self.plans, own.key, body, &mut message)
                    .map(FramePayload::Described);
            }
            let mut id = None;
            if let Some(own) = &self.channel.header {
                let value;
                (value, rest) = Decoder::new(&self.plans, rest, None)
                    .header(own.id)
                    .map_err(FrameError::BadHeader)?;
                id = self.id_in(value.items());
                sequence = self.sequence.and_then(|field| field.number_in(value.items()));
                header = Some(FrameHeader::Own(Shape::Named(own.id), value));
            }
            let found =
                self.message_with(id).ok_or(FrameError::UnknownId(id.unwrap_or_default()))?;
            message = Some(&found.item.name);
            match Codec::of(contract, contract.payload_of(found)) {
                Some(codec) => codec
                    .decode_with(&self.plans, rest, None)
                    .map(FramePayload::Described)
                    .map_err(|error| FrameError::BadPayload(error).into()),
                None => Ok(FramePayload::Opaque(rest.to_vec())),
            }
        });
        Frame { contract, to: self.to, header, sequence, message, payload }
    }

    /// Decodes the first frame in `stream`, and ignores any bytes after it. On a channel with no
    /// framing, all of `stream` is that frame.
    pub fn decode_first(&self, mut stream: &[u8]) -> Frame<'c> {
        if !self.channel.is_a_stream() {
            return self.decode(Ok(stream));
        }
        let mut deframer = Deframer::NEW;
        let mut buffer = self.buffer();
        let found = deframer.feed(self.layout, &mut buffer, &mut stream);
        self.decode(found.unwrap_or(Err(FrameError::CutOff)).map(|range| &buffer[range]))
    }

    /// A buffer that is large enough for a [`Deframer`] to collect any frame of this channel.
    pub fn buffer(&self) -> Vec<u8> {
        vec![0; self.layout.framing.framed_len(self.layout.max_frame)]
    }
}

impl Frame<'_> {
    pub fn error(&self) -> Option<&FrameFault> {
        self.payload.as_ref().err()
    }

    /// The key as it is on the wire, if this is a postcard-rpc frame.
    pub fn key(&self) -> Option<Key> {
        if let Some(FrameHeader::Rpc(header)) = &self.header { Some(header.key) } else { None }
    }

    /// The values of the header's fields, if the contract describes the header.
    pub fn header_fields(&self) -> &[Value] {
        if let Some(FrameHeader::Own(_, value)) = &self.header { value.items() } else { &[] }
    }

    pub fn is_too_long(&self) -> bool {
        self.error() == Some(&FrameError::TooLong.into())
    }
}

impl Serialize for Frame<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let contract = self.contract;
        let mut keys = out.serialize_map(None)?;
        if let Some(to) = self.to {
            keys.serialize_entry("to", &format_args!("{to}"))?;
        }
        match &self.header {
            Some(FrameHeader::Own(shape, value)) => {
                keys.serialize_entry("header", &AsJson { contract, shape, value })?
            }
            Some(FrameHeader::Rpc(header)) => {
                keys.serialize_entry("header", &RpcHeaderAsJson::from(*header))?
            }
            None => {}
        }
        if let Some(message) = self.message {
            keys.serialize_entry("message", message)?;
        }
        match &self.payload {
            Ok(payload) => keys.serialize_entry("value", payload)?,
            Err(error) => keys.serialize_entry("error", &format_args!("{error}"))?,
        }
        keys.end()
    }
}
