//! Each library's laps over a workload, checked before they are timed.

use anyhow::{Result, ensure};
use bitcode::Buffer;
use contract_bench::operation::Operation;
use contract_bench::payload::Payload;
use contract_bench::timing::{Lap, consume, lap};
use contract_bench::workload::Workload;
use facet::Facet;
use serde::de::DeserializeOwned;

/// A library with its own form of a workload.
pub trait Rival {
    /// The lap that decodes and drops each message, and the lap that encodes to a new `Vec`.
    fn laps(&self) -> [Lap<'_>; 2];
}

/// The generated crate or postcard, by the operations that decode and encode.
pub struct Native<'a, P: Payload>(pub &'a Workload<P>, pub [Operation; 2]);

impl<P: Payload> Rival for Native<'_, P> {
    fn laps(&self) -> [Lap<'_>; 2] {
        self.1.map(|operation| operation.over(self.0))
    }
}

/// facet-postcard, on the very same bytes.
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

impl<T: Facet<'static>> Rival for FacetPostcard<'_, T> {
    fn laps(&self) -> [Lap<'_>; 2] {
        [
            lap(self.messages, |message| consume(facet_postcard::from_slice::<T>(message))),
            lap(&self.values, |value| consume(facet_postcard::to_vec(value))),
        ]
    }
}

/// bitcode with its own derive. It reuses a [`Buffer`], as its manual advises for speed.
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

impl<T: bitcode::Encode + bitcode::DecodeOwned> Rival for BitcodeDerive<T> {
    fn laps(&self) -> [Lap<'_>; 2] {
        let mut decoder = Buffer::new();
        let mut encoder = Buffer::new();
        [
            lap(&self.messages, move |message| consume(decoder.decode::<T>(message))),
            lap(&self.values, move |value| consume(encoder.encode(value).to_vec())),
        ]
    }
}

/// bitcode through serde, for the recursive types that its derive cannot take.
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

impl<P: Payload> Rival for BitcodeSerde<'_, P> {
    fn laps(&self) -> [Lap<'_>; 2] {
        [
            lap(&self.messages, |message| consume(bitcode::deserialize::<P::Value>(message))),
            lap(self.values, |value| consume(bitcode::serialize(value))),
        ]
    }
}
