//! Finding a frame that the old contract writes and the new one reads differently.

use std::collections::HashSet;

use serde_json::value::to_raw_value;

use super::finding::{Reading, Witness};
use super::pair::Pair;
use super::rule::Rule;
use super::witness::within_budget;
use crate::contract::{ChannelMessage, Form, Formats};
use crate::value::positions::{MessagePosition, PositionContent, positions_in};
use crate::value::{Codec, FrameCodec, Route, Sampler};

/// A witness takes many frames to find, so only this many findings get one.
pub const MAX_WITNESSES: usize = 50;

/// How many bytes of payloads to try, so that huge ones get few attempts.
const BUDGET: usize = 1 << 20;

/// Finds a frame of one of `messages`, which are the old channel's, that shows a change of `rule`.
pub fn witness<'m>(
    codecs: Pair<&FrameCodec<'_>>,
    messages: impl Iterator<Item = &'m ChannelMessage>,
    rule: Rule,
) -> Option<Witness> {
    let too_long = (rule == Rule::MaxFrameLowered).then_some(codecs.new.layout.max_frame + 1);
    if too_long > Some(BUDGET) {
        return None;
    }
    let candidates = messages.flat_map(|message| {
        payloads(codecs.old, message, too_long).map(move |payload| (message, payload))
    });
    within_budget(candidates, BUDGET, |(_, payload)| payload.len()).find_map(
        |(message, payload)| {
            let bytes = codecs.old.sample(message, &payload, 0)?;
            let frames = codecs.map(|codec| codec.decode_first(&bytes));
            let json = frames.as_ref().map(|frame| to_raw_value(frame).ok()).both()?;
            let shows_it = match too_long {
                Some(_) => frames.new.is_too_long(),
                None => json.old.get() != json.new.get(),
            };
            if !shows_it || frames.old.error().is_some() {
                return None;
            }
            let errors = frames.as_ref().map(|frame| frame.error().map(ToString::to_string));
            let shown = Pair::from_fn(|side| {
                errors[side]
                    .as_ref()
                    .map_or(format!("reads {}", json[side]), |it| format!("refuses: {it}"))
            });
            Some(Witness {
                channel: Some(codecs.new.channel.item.name.clone()),
                payload: codecs.old.contract.payload_of(message).item.name.clone(),
                hex: hex::encode(bytes),
                old: Reading::reads(json.old),
                new: errors.new.map_or(Reading::reads(json.new), Reading::Refuses),
                shown,
            })
        },
    )
}

/// Sample payloads for `message`: some short ones, and then ones with a string or collection that
/// makes the frame about `length` bytes long.
fn payloads<'c>(
    frames: &FrameCodec<'c>,
    message: &ChannelMessage,
    length: Option<usize>,
) -> Box<dyn Iterator<Item = Vec<u8>> + 'c> {
    let contract = frames.contract;
    let rest = contract.content_lengths(frames.channel, message).least.unwrap_or(0);
    let lengths = move |most: usize| {
        let shorter = move |length: usize| {
            // The rest of the frame takes some bytes, and a long count takes up to two more.
            let exact = [0, 1, 2].map(|count| length.saturating_sub(rest + count));
            // Also try fewer entries, since each may take many bytes.
            exact.into_iter().chain([
                length,
                length - length / 8,
                length / 2,
                length / 4,
                length / 8,
            ])
        };
        length.into_iter().flat_map(shorter).map(move |length| length.min(most))
    };
    let Some(codec) = Codec::of(contract, contract.payload_of(message)) else {
        return Box::new([1].into_iter().chain(lengths(usize::MAX)).map(|length| vec![1; length]));
    };
    let sampler = move |seed| Sampler::new(codec, Formats::NEWEST, seed);
    let short = (0..8)
        .filter_map(move |seed| sampler(seed).message(&Route::default(), &codec.root(), 2 << seed));
    let positions = length.map(|_| positions_in(codec, &mut HashSet::new())).unwrap_or_default();
    let long = positions.into_iter().flat_map(move |MessagePosition { route, content, .. }| {
        let shape = match content {
            PositionContent::Value(it)
                if it.is_string() || matches!(it.form(), Form::Repetition(..)) =>
            {
                Some(it)
            }
            PositionContent::Value(_) | PositionContent::Variant(_) => None,
        };
        let shapes_and_lengths = shape.into_iter().flat_map(move |it| {
            lengths(it.bound().unwrap_or(usize::MAX)).map(move |length| (it, length))
        });
        shapes_and_lengths
            .filter_map(move |(shape, length)| sampler(0).message_of_length(&route, shape, length))
    });
    Box::new(short.chain(long))
}
