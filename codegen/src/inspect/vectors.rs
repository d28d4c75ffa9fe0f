//! Test messages for people who implement a contract in another language.

use std::collections::HashSet;

use serde::Serialize;

use crate::contract::{Checked, Formats, Shape};
use crate::value::positions::{MessagePosition, PositionContent, positions_in};
use crate::value::{Codec, Frame, FrameCodec, Message, Route, Sampler};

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
            let name = serde_json::json!(payload.item.name);
            let hex = hex::encode(bytes);
            let value = message.to_json();
            lines += &format!("{{\"payload\":{name},\"hex\":\"{hex}\",\"value\":{value}}}\n");
        }
    }
    lines
}

/// One `{channel, hex, header, message, value}` object a line, for each vector that fits a frame.
pub fn frame_lines(contract: &Checked) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        channel: &'a str,
        hex: String,
        #[serde(flatten)]
        frame: Frame<'a>,
    }

    let mut lines = String::new();
    for channel in &contract.channels {
        let codec = FrameCodec::new(contract, channel);
        for message in &channel.messages {
            let payloads: Vec<_> = match Codec::of(contract, contract.payload_of(message)) {
                Some(codec) => messages(codec).map(|(bytes, _)| bytes).collect(),
                // The longest fills a COBS block.
                None => vec![vec![], vec![1, 0, 2], vec![0xff; 254]],
            };
            let frames =
                payloads.iter().zip(0..).filter_map(|(it, seed)| codec.sample(message, it, seed));
            for bytes in frames {
                let channel = &*channel.item.name;
                let frame = codec.decode_first(&bytes);
                let line = Line { channel, hex: hex::encode(bytes), frame };
                lines += &(serde_json::to_string(&line).expect("every key is text") + "\n");
            }
        }
    }
    lines
}

/// They show every variant that the payload can carry, and every bound reached.
pub fn messages(codec: Codec<'_>) -> impl Iterator<Item = (Vec<u8>, Message<'_>)> {
    // These show options both present and absent.
    let general = FUEL.map(|fuel| (Route::default(), Aim::Values(codec.root(), fuel)));
    let aimed = positions_in(codec, &mut HashSet::new()).into_iter();
    let aimed = aimed.filter_map(|MessagePosition { route, content, .. }| match content {
        PositionContent::Value(shape) => Some((route, Aim::Full(shape, shape.bound()?))),
        PositionContent::Variant(shapes) => Some((route, Aim::Values(shapes, 4))),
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
