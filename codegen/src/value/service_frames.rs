//! Writing a service's frames as its client or its server does, and examples of its messages.

use super::frames::FrameCodec;
use super::route::Route;
use super::sample::Sampler;
use crate::contract::{Formats, Key, Value, Width};
use crate::runtime::frames::error::FrameError;
use crate::runtime::frames::layout::Framing;
use crate::runtime::rpc_header::RpcHeader;

impl<'c> FrameCodec<'c> {
    /// This codec for a port that keeps packets apart, on which postcard-rpc has no framing.
    pub fn in_packets(mut self) -> Self {
        if self.channel.is_postcard_rpc {
            self.layout.framing = Framing::Transport;
        }
        self
    }

    /// The whole key of the postcard-rpc message called `name`.
    pub fn key_of(&self, name: &str) -> Option<Key> {
        self.keyed_messages.iter().find(|message| message.name == name).map(|message| message.key)
    }

    /// The name of the postcard-rpc message that has the whole key `key`.
    pub fn name_of(&self, key: Key) -> Option<&'c str> {
        self.keyed_messages.iter().find(|message| message.key == key).map(|message| message.name)
    }

    /// Builds a frame of the message called `name`. The header has `sequence` if that is given, and
    /// otherwise each field's default.
    pub fn frame(
        &self,
        name: &str,
        sequence: Option<i128>,
        payload: &[u8],
    ) -> Result<Vec<u8>, FrameError> {
        if let Some(key) = self.key_of(name) {
            let sequence = sequence.unwrap_or_default() as u32;
            let header = RpcHeader { key, sequence, sequence_width: Width::Four };
            return self.seal(&Vec::from_iter(header.bytes()), payload);
        }
        let message = self.channel.messages.iter().find(|message| message.item.name == name);
        let fields = self.channel.header.iter().flat_map(|it| &it.fields(self.contract).list);
        // Only a nonzero id or sequence number can lack a default.
        let default = |field| self.contract.default_of_field(field).unwrap_or(Value::Unsigned(1));
        let mut header: Vec<_> = fields.map(default).collect();
        if let Some((field, number)) = self.sequence.zip(sequence) {
            header[field.position] = field.value(number);
        }
        self.seal(&self.header_bytes(header, message.ok_or(FrameError::UnknownId(0))?), payload)
    }

    /// Makes up a readable payload for the message called `name`, which fits in a frame. Returns
    /// `None` if there is none, as when every value would hold a pending part.
    pub fn example(&self, name: &str, seed: u64) -> Option<Vec<u8>> {
        let codec = self.codec_of(name)?;
        [64, 8, 0].into_iter().find_map(|fuel| {
            let sampler = Sampler::new(codec, Formats::NEWEST, seed).readable();
            let payload = sampler.message(&Route::default(), &codec.root(), fuel)?;
            self.frame(name, None, &payload).is_ok().then_some(payload)
        })
    }

    /// An [`example`](Self::example) as one line of JSON.
    pub fn example_json(&self, name: &str) -> Option<String> {
        let message = self.codec_of(name)?.decode(&self.example(name, 0)?, None).ok()?;
        Some(message.to_json().get().into())
    }
}
