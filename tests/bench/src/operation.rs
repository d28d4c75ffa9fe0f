//! The operations that the benchmarks time: the generated crate's functions and postcard's.

use std::hint::black_box;

use clap::ValueEnum;
use manifold_contract::Arena;

use crate::payload::Payload;
use crate::timing::{Lap, consume, lap};
use crate::workload::Workload;

/// An operation that is timed on each message of a workload. The time includes dropping the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Operation {
    /// The generated `view`, with the arena reset for each message
    View,
    /// The generated `validate`
    Validate,
    /// The generated `decode`
    Decode,
    /// The generated `encode`
    Encode,
    /// The generated `encode_into`, with one buffer for all messages
    EncodeInto,
    /// Cloning the decoded value, which makes only the allocations that any owned decoder must make
    Clone,
    /// `postcard::from_bytes`
    FromBytes,
    /// `postcard::to_stdvec`
    ToStdvec,
    /// `postcard::to_slice`, with one buffer for all messages
    ToSlice,
}

impl Operation {
    /// Returns a benchmark closure that applies this operation to every message of `workload`.
    pub fn over<P: Payload>(self, workload: &Workload<P>) -> Lap<'_> {
        let Workload { messages, values } = workload;
        match self {
            Self::View => {
                let mut arena = Arena::new();
                lap(messages, move |message| {
                    arena.reset();
                    consume(P::view(message, &arena));
                })
            }
            Self::Validate => lap(messages, |message| consume(P::validate(message))),
            Self::Decode => lap(messages, |message| consume(P::decode(message))),
            Self::Encode => lap(values, |value| consume(P::encode(value))),
            Self::EncodeInto => {
                let mut buffer = Vec::new();
                lap(values, move |value| {
                    buffer.clear();
                    P::encode_into(value, &mut buffer);
                    black_box(buffer.as_slice());
                })
            }
            Self::Clone => lap(values, |value| consume(value.clone())),
            Self::FromBytes => {
                lap(messages, |message| consume(postcard::from_bytes::<P::Value>(message)))
            }
            Self::ToStdvec => lap(values, |value| consume(postcard::to_stdvec(value))),
            Self::ToSlice => {
                let mut buffer = vec![0; messages.iter().map(Vec::len).max().unwrap_or(0)];
                lap(values, move |value| consume(postcard::to_slice(value, &mut buffer)))
            }
        }
    }
}
