//! Test messages for people who implement a contract in another language.

use std::collections::HashSet;

use super::stops::{Ahead, Stop, stops};
use crate::contract::{Checked, Formats, Shape};
use crate::value::{Codec, Message, Route, Sampler};

/// How many values may be other than their least, in each of a payload's general messages.
const FUEL: [usize; 4] = [0, 8, 32, 128];

/// What a message is to show at the end of its route.
enum Aim<'c> {
    /// Values of these shapes, with this much fuel.
    Values(Vec<&'c Shape>, usize),
    /// A value of this shape that is as long as this, its bound.
    Full(&'c Shape, usize),
}

/// One `{payload, hex, value}` object a line.
pub fn lines(contract: &Checked) -> String {
    let mut lines = String::new();
    for payload in &contract.payloads {
        let Some(codec) = Codec::of(contract, payload) else { continue };
        for (bytes, message) in messages(codec) {
            let (name, hex) = (serde_json::json!(payload.item.name), hex::encode(bytes));
            let value = message.to_json();
            lines += &format!("{{\"payload\":{name},\"hex\":\"{hex}\",\"value\":{value}}}\n");
        }
    }
    lines
}

/// They show every variant that the payload can carry, and every bound reached.
pub fn messages(codec: Codec<'_>) -> impl Iterator<Item = (Vec<u8>, Message<'_>)> {
    // These show options both present and absent.
    let general = FUEL.map(|fuel| (Route::default(), Aim::Values(codec.root(), fuel)));
    let aimed = stops(codec, &mut HashSet::new()).into_iter();
    let aimed = aimed.filter_map(|Stop { route, ahead, .. }| match ahead {
        Ahead::Value(shape) => Some((route, Aim::Full(shape, shape.bound()?))),
        Ahead::Variant(shapes) => Some((route, Aim::Values(shapes, 4))),
    });
    let mut seen = HashSet::new();
    general.into_iter().chain(aimed).zip(0..).filter_map(move |((route, aim), seed)| {
        let sampler = Sampler::new(codec, Formats::NEWEST, seed).portable();
        let bytes = match aim {
            Aim::Values(shapes, fuel) => sampler.message(&route, &shapes, fuel),
            Aim::Full(shape, bound) => sampler.message_of_length(&route, shape, bound),
        };
        // The round trip sorts the keys of maps.
        let message = codec.decode(&bytes?, None).ok()?;
        let bytes = message.to_bytes();
        seen.insert(bytes.clone()).then_some((bytes, message))
    })
}
