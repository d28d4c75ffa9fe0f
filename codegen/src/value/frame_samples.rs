//! Making up sample frames, for test vectors and for the examples in `compat`'s findings.

use super::codec::Codec;
use super::decode::Decoder;
use super::frames::FrameCodec;
use super::route::Route;
use super::sample::Sampler;
use crate::contract::{ChannelMessage, Formats, Shape, Width};
use crate::runtime::rpc_header::RpcHeader;

impl FrameCodec<'_> {
    /// Builds a sample frame around `payload`. Its header has random values, or minimal ones if the
    /// frame would be too long. Returns `None` if it is too long either way.
    pub fn sample(&self, message: &ChannelMessage, payload: &[u8], seed: u64) -> Option<Vec<u8>> {
        if let Some(key) = message.key {
            let header = RpcHeader { key, sequence: seed as u32, sequence_width: Width::Four };
            return self.seal(&Vec::from_iter(header.bytes()), payload).ok();
        }
        [8, 0].into_iter().find_map(|fuel| {
            let mut fields = Vec::new();
            if let Some(header) = &self.channel.header {
                let codec = Codec::of(self.contract, &header.payload)?;
                let shape = Shape::Named(header.id);
                let sampler = Sampler::new(codec, Formats::NEWEST, seed).portable();
                let bytes = sampler.message(&Route::default(), &[&shape], fuel)?;
                let (value, _) = Decoder::new(&self.plans, &bytes, None).header(header.id).ok()?;
                fields = value.items().to_vec();
            }
            self.seal(&self.header_bytes(fields, message), payload).ok()
        })
    }
}
