//! What only the channels of a crate with a heap have.

use super::frames::channel::Channel;
use super::frames::reader::FrameReader;
use super::wire::{Encode, Limits, Sink};

impl<C: Channel<Limits = Limits>> FrameReader<C> {
    /// A reader that decodes each header and payload under `limits`.
    pub fn with_limits(limits: Limits) -> Self {
        let mut reader = Self::new();
        reader.limits = limits;
        reader
    }
}

/// Bytes that are a payload as they are.
#[allow(dead_code, reason = "no channel may carry such a payload")]
#[derive(Debug)]
pub struct Opaque<'v>(pub &'v [u8]);

impl Encode for Opaque<'_> {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        out.raw(self.0)
    }
}
