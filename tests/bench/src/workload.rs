//! A benchmark workload: sample messages of one payload, and their decoded values.

use anyhow::{Context, Result, ensure};
use manifold_contract::{Arena, Encode};

use crate::operation::Operation;
use crate::payload::Payload;
use crate::timing::Lap;

/// Sample messages and their values, on which the generated codec and postcard are known to agree.
pub struct Workload<P: Payload> {
    pub messages: Vec<Vec<u8>>,
    pub values: Vec<P::Value>,
}

impl<P: Payload> Workload<P> {
    /// Loads the payload's sample messages, which come from `tests/data/workloads`.
    pub fn load() -> Result<Self> {
        Self::new(P::WORKLOAD.lines().map(hex::decode).collect::<Result<_, _>>()?)
    }

    /// Decodes `messages`. Fails if the generated codec and postcard disagree on any, so that a
    /// broken codec is never timed.
    pub fn new(messages: Vec<Vec<u8>>) -> Result<Self> {
        let values = (1..).zip(&messages).map(|(number, message)| {
            agreed_value::<P>(message)
                .with_context(|| format!("{}, message {number}", P::INFO.name))
        });
        Ok(Self { values: values.collect::<Result<_>>()?, messages })
    }
}

/// A [`Workload`] with its payload type erased.
pub trait AnyWorkload {
    fn name(&self) -> &'static str;
    /// Returns the total length of the workload's messages, in bytes.
    fn bytes(&self) -> usize;
    fn lap(&self, operation: Operation) -> Lap<'_>;
}

impl<P: Payload> AnyWorkload for Workload<P> {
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
