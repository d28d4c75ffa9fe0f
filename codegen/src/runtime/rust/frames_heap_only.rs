//! The framing code that no-alloc crates do not get: decoding frames under custom `Limits`, and a
//! wrapper that encodes a payload of raw bytes.

use super::frames::channel::Channel;
use super::frames::reader::FrameReader;
use super::wire::{Encode, Limits, Sink};

impl<C: Channel<Limits = Limits>> FrameReader<C> {
    /// Creates a reader that decodes each header and body under `limits`.
    pub fn with_limits(limits: Limits) -> Self {
        let mut reader = Self::new();
        reader.limits = limits;
        reader
    }
}

/// A payload of raw bytes that the contract does not describe. It encodes as those bytes, with no
/// length prefix.
#[allow(dead_code, reason = "no channel may carry such a payload")]
#[derive(Debug)]
pub struct Opaque<'v>(pub &'v [u8]);

impl Encode for Opaque<'_> {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        out.raw(self.0)
    }
}
