//! The serialization libraries that the `others` benchmark compares. Each must round-trip the
//! workload before it is timed.

use anyhow::{Result, ensure};
use bitcode::Buffer;
use contract_bench::operation::Operation;
use contract_bench::payload::Payload;
use contract_bench::timing::{Lap, consume, lap};
use contract_bench::workload::Workload;
use facet::Facet;
use serde::de::DeserializeOwned;

/// A serialization library, with a workload converted to that library's types and format.
pub trait Library {
    /// Returns two benchmark closures: one decodes and drops each message, and one encodes each
    /// value to a new `Vec`.
    fn laps(&self) -> [Lap<'_>; 2];
}

/// A library that works on the workload's own types and bytes, with no conversion: the generated
/// crate or postcard. The two [`Operation`]s are that library's decode and encode, in that order.
pub struct Native<'a, P: Payload>(pub &'a Workload<P>, pub [Operation; 2]);

impl<P: Payload> Library for Native<'_, P> {
    fn laps(&self) -> [Lap<'_>; 2] {
        self.1.map(|operation| operation.over(self.0))
    }
}

/// The facet-postcard library, which reads and writes the same bytes as postcard.
pub struct FacetPostcard<'a, T> {
    messages: &'a [Vec<u8>],
    values: Vec<T>,
}

impl<'a, T: Facet<'static>> FacetPostcard<'a, T> {
    pub fn new(messages: &'a [Vec<u8>]) -> Result<Self> {
        let values = messages.iter().map(|message| {
            let value = facet_postcard::from_slice::<T>(message)?;
            ensure!(facet_postcard::to_vec(&value)? == *message, "facet writes other bytes");
            Ok(value)
        });
        Ok(Self { messages, values: values.collect::<Result<_>>()? })
    }
}

impl<T: Facet<'static>> Library for FacetPostcard<'_, T> {
    fn laps(&self) -> [Lap<'_>; 2] {
        [
            lap(self.messages, |message| consume(facet_postcard::from_slice::<T>(message))),
            lap(&self.values, |value| consume(facet_postcard::to_vec(value))),
        ]
    }
}

/// The bitcode library with its own derives. The timed loops reuse a [`Buffer`], as bitcode's
/// documentation advises for speed.
pub struct BitcodeDerive<T> {
    messages: Vec<Vec<u8>>,
    values: Vec<T>,
}

impl<T: bitcode::Encode + bitcode::DecodeOwned + DeserializeOwned + PartialEq> BitcodeDerive<T> {
    pub fn new(postcard_messages: &[Vec<u8>]) -> Result<Self> {
        let values = postcard_messages.iter().map(|message| postcard::from_bytes(message));
        let values: Vec<T> = values.collect::<Result<_, _>>()?;
        let messages: Vec<_> = values.iter().map(bitcode::encode).collect();
        for (message, value) in messages.iter().zip(&values) {
            ensure!(bitcode::decode::<T>(message)? == *value, "bitcode reads another value");
        }
        Ok(Self { messages, values })
    }
}

impl<T: bitcode::Encode + bitcode::DecodeOwned> Library for BitcodeDerive<T> {
    fn laps(&self) -> [Lap<'_>; 2] {
        let mut decoder = Buffer::new();
        let mut encoder = Buffer::new();
        [
            lap(&self.messages, move |message| consume(decoder.decode::<T>(message))),
            lap(&self.values, move |value| consume(encoder.encode(value).to_vec())),
        ]
    }
}

/// The bitcode library through serde, for recursive types, which bitcode's derives do not support.
pub struct BitcodeSerde<'a, P: Payload> {
    messages: Vec<Vec<u8>>,
    values: &'a [P::Value],
}

impl<'a, P: Payload> BitcodeSerde<'a, P> {
    pub fn new(Workload { values, .. }: &'a Workload<P>) -> Result<Self> {
        let messages = values.iter().map(|value| {
            let message = bitcode::serialize(value)?;
            let read: P::Value = bitcode::deserialize(&message)?;
            ensure!(read == *value, "bitcode reads another value");
            Ok(message)
        });
        Ok(Self { messages: messages.collect::<Result<_>>()?, values })
    }
}

impl<P: Payload> Library for BitcodeSerde<'_, P> {
    fn laps(&self) -> [Lap<'_>; 2] {
        [
            lap(&self.messages, |message| consume(bitcode::deserialize::<P::Value>(message))),
            lap(self.values, |value| consume(bitcode::serialize(value))),
        ]
    }
}
