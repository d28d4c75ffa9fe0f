//! Test messages for people who implement a contract in another language.

use std::collections::HashSet;

use serde::Serialize;

use crate::contract::{Channel, Checked, Formats, Int, Shape};
use crate::value::positions::{MessagePosition, PositionContent, positions_in};
use crate::value::{Codec, Frame, FrameCodec, Message, Route, Sampler};

/// For each of a payload's first four test vectors, how many of the values in the message may be
/// random. The remaining values are minimal, such as zero or empty.
const FUEL: [usize; 4] = [0, 8, 32, 128];

/// What a test vector holds at the position that it tests. Most vectors test one position in a
/// message, such as one variant or one bounded list.
enum Aim<'c> {
    /// The test vector holds one value of each of these shapes. The number limits how many parts of
    /// each value are random. The other parts are minimal, such as zero or empty.
    Values(Vec<&'c Shape>, usize),
    /// The test vector holds a bounded string or collection of this shape, filled to its bound. The
    /// number is that bound.
    Full(&'c Shape, usize),
    /// The test vector holds flags of this integer, with every bit set.
    AllBits(Int),
}

/// The test vectors of every payload, as one `{payload, hex, value}` object on each line.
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

/// The test vectors of `channels`, as one `{channel, hex, header, message, value}` object on each
/// line. A service's also have `service` and `to`. A vector that does not fit in a frame is left out.
pub fn frame_lines(contract: &Checked, channels: &[&Channel]) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        channel: &'a str,
        hex: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        service: Option<&'a str>,
        #[serde(flatten)]
        frame: Frame<'a>,
    }

    let mut lines = String::new();
    for channel in channels {
        let service = contract.service_of(channel).map(|(service, _)| &*service.item.name);
        let codec = FrameCodec::new(contract, channel);
        for message in &channel.messages {
            let payloads: Vec<_> = match Codec::of(contract, contract.payload_of(message)) {
                Some(codec) => messages(codec).map(|(bytes, _)| bytes).collect(),
                // An opaque payload gets arbitrary bytes. 254 nonzero bytes fill one COBS block.
                None => vec![vec![], vec![1, 0, 2], vec![0xff; 254]],
            };
            let frames =
                payloads.iter().zip(0..).filter_map(|(it, seed)| codec.sample(message, it, seed));
            for bytes in frames {
                let channel = &*channel.item.name;
                let frame = codec.decode_first(&bytes);
                let line = Line { channel, hex: hex::encode(bytes), service, frame };
                lines += &(serde_json::to_string(&line).expect("every key is text") + "\n");
            }
        }
    }
    lines
}

/// A payload's test vectors, as bytes and values. Together they have every variant that the payload
/// can carry, set every flag, and fill every bounded string and collection.
pub fn messages(codec: Codec<'_>) -> impl Iterator<Item = (Vec<u8>, Message<'_>)> {
    // Start with whole messages that range from minimal to mostly random, so that options occur
    // both absent and present.
    let general = FUEL.map(|fuel| (Route::default(), Aim::Values(codec.root(), fuel)));
    let flags = move |shape: &Shape| codec.contract[shape.type_id()?].flags.as_ref();
    let aimed = positions_in(codec, &mut HashSet::new()).into_iter();
    let aimed = aimed.filter_map(move |MessagePosition { route, content, .. }| match content {
        PositionContent::Value(shape) if let Some(flags) = flags(shape) => {
            Some((route, Aim::AllBits(flags.int)))
        }
        PositionContent::Value(shape) => Some((route, Aim::Full(shape, shape.bound()?))),
        PositionContent::Variant(shapes) => Some((route, Aim::Values(shapes, 4))),
    });
    let mut seen = HashSet::new();
    general.into_iter().chain(aimed).zip(0..).filter_map(move |((route, aim), seed)| {
        let sampler = Sampler::new(codec, Formats::NEWEST, seed).portable();
        let bytes = match aim {
            Aim::Values(shapes, fuel) => sampler.message(&route, &shapes, fuel),
            Aim::AllBits(int) => sampler.message_with_all_bits(&route, int),
            Aim::Full(shape, bound) => sampler.message_of_length(&route, shape, bound),
        };
        // Decode the sample and encode it again, which sorts map keys as a generated encoder would.
        let message = codec.decode(&bytes?, None).ok()?;
        let bytes = message.to_bytes();
        seen.insert(bytes.clone()).then_some((bytes, message))
    })
}
