//! Making up frames.

use super::codec::Codec;
use super::decode::Decoder;
use super::frames::FrameCodec;
use super::route::Route;
use super::sample::Sampler;
use crate::contract::{ChannelMessage, Formats, Shape};

impl FrameCodec<'_> {
    /// A frame for `payload` with a varied header, or else the least one, if either fits.
    pub fn sample(&self, message: &ChannelMessage, payload: &[u8], seed: u64) -> Option<Vec<u8>> {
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
            self.encode(fields, message, payload).ok()
        })
    }
}
