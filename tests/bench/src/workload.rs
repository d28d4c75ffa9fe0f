//! Messages of one payload, with their values.

use anyhow::{Context, Result, ensure};
use manifold_contract::{Arena, Encode};

use crate::operation::Operation;
use crate::payload::Payload;
use crate::timing::Lap;

/// Messages on which every contender agrees.
pub struct Workload<P: Payload> {
    pub messages: Vec<Vec<u8>>,
    pub values: Vec<P::Value>,
}

impl<P: Payload> Workload<P> {
    /// The messages in the payload's file in `tests/data/workloads`.
    pub fn load() -> Result<Self> {
        Self::new(P::WORKLOAD.lines().map(hex::decode).collect::<Result<_, _>>()?)
    }

    /// Checks `messages`, since the speed of a wrong answer means nothing.
    pub fn new(messages: Vec<Vec<u8>>) -> Result<Self> {
        let values = (1..).zip(&messages).map(|(number, message)| {
            agreed_value::<P>(message)
                .with_context(|| format!("{}, message {number}", P::INFO.name))
        });
        Ok(Self { values: values.collect::<Result<_>>()?, messages })
    }
}

/// A [`Workload`] of any payload.
pub trait Entry {
    fn name(&self) -> &'static str;
    /// The length of all messages together.
    fn bytes(&self) -> usize;
    fn lap(&self, operation: Operation) -> Lap<'_>;
}

impl<P: Payload> Entry for Workload<P> {
    fn name(&self) -> &'static str {
        P::INFO.name
    }

    fn bytes(&self) -> usize {
        self.messages.iter().map(Vec::len).sum()
    }

    fn lap(&self, operation: Operation) -> Lap<'_> {
        operation.over(self)
    }
}

fn agreed_value<P: Payload>(message: &[u8]) -> Result<P::Value> {
    let value: P::Value = postcard::from_bytes(message)?;
    ensure!(postcard::to_stdvec(&value)? == message, "postcard writes other bytes");
    ensure!(P::decode(message)? == value, "`decode` reads another value");
    ensure!(P::view(message, &Arena::new())?.to_bytes() == message, "`view` reads another value");
    P::validate(message)?;
    ensure!(P::encode(&value) == message, "`encode` writes other bytes");
    let mut buffer = Vec::new();
    P::encode_into(&value, &mut buffer);
    ensure!(buffer == message, "`encode_into` writes other bytes");
    Ok(value)
}
