//! Makes the messages that `verify` tries: the test vectors of the user's contract and of the one
//! imported from the crate, samples that the crate wrote, and copies with edge cases or invalid
//! bytes.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;

use super::comparer::Comparer;
use crate::contract::{Checked, Flag, Form, Formats, Shape, Tag, TypeDef, TypeId};
use crate::inspect::vectors;
use crate::runtime::wire::{Decode, Encode, Error, ErrorKind};
use crate::value::positions::{MessagePosition, PositionContent, positions_in};
use crate::value::{Codec, Described, Route, Sampler};

/// The limit on the total bytes of one payload's edge-case test messages. Its randomly corrupted
/// messages have a separate limit of the same size. A type that differs between the contract and
/// the crate gets its edge cases even past the limit.
const BUDGET: usize = 4 << 20;
/// How many copies of each message are made with one random byte changed.
const CHANGES: usize = 6;
/// Edge-case integers to splice into test messages: small values such as enum tags, and values on
/// both sides of the one-byte varint limit and of the `u16`, `u32` and `u64` limits.
const EDGES: [u128; 12] = [
    0,
    1,
    2,
    0x7f,
    0x80,
    0xffff,
    1 << 16,
    0xffff_ffff,
    1 << 32,
    u64::MAX as u128,
    1 << 64,
    u128::MAX,
];

pub struct MessageMaker<'c> {
    contracts: [&'c Checked; 2],
    /// The types that already have edge-case test messages, so that later payloads can skip them.
    /// There is one set for the user's contract, and one for the contract imported from the crate.
    entered: [HashSet<TypeId>; 2],
    /// Whether some edge-case test messages were left out, because the total size reached
    /// [`BUDGET`].
    pub is_thinned: bool,
}

impl<'c> MessageMaker<'c> {
    /// Creates a source of test messages. `contracts` holds the user's contract, and then the one
    /// imported from the crate.
    pub fn new(contracts: [&'c Checked; 2]) -> Self {
        Self { contracts, entered: Default::default(), is_thinned: false }
    }

    pub fn of(&mut self, comparer: &Comparer<'_>) -> Vec<Vec<u8>> {
        let codecs = || [comparer.contract].into_iter().chain(comparer.traced);
        let written =
            comparer.payload.samples.iter().map(|it| in_current_format(comparer.contract, it));
        let vectors = codecs().flat_map(vectors::messages).map(|(bytes, _)| bytes);
        let whole: BTreeSet<_> = vectors.chain(written).collect();

        let mut perturbed = Vec::new();
        let mut spent = 0;
        for (side, codec) in codecs().enumerate() {
            for MessagePosition { route, content, owner } in
                positions_in(codec, &mut self.entered[side])
            {
                let PositionContent::Value(shape) = content else { continue };
                if spent > BUDGET && owner.is_some_and(|id| self.is_on_both_sides(side, id)) {
                    self.is_thinned = true;
                    continue;
                }
                let more = perturbed_at(codec, &route, shape);
                spent += more.iter().map(Vec::len).sum::<usize>();
                perturbed.extend(more);
            }
        }
        let mut rng = Rng::with_seed(0);
        let mut spent = 0;
        for message in whole.iter().filter(|message| !message.is_empty()) {
            spent += CHANGES * message.len();
            if spent <= BUDGET {
                perturbed.push(message[..message.len() - 1].into());
                perturbed.extend((0..CHANGES).map(|_| with_a_byte_changed(message, &mut rng)));
            }
        }
        let all = whole.into_iter().chain(perturbed).collect::<BTreeSet<_>>().into_iter();
        all.filter_map(|it| comparable(comparer.contract, it))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// Whether the type `id` of `self.contracts[side]` is also in the other of the two contracts,
    /// with the same name and field shapes.
    fn is_on_both_sides(&self, side: usize, id: TypeId) -> bool {
        let own = self.contracts[side];
        let other = self.contracts[1 - side];
        let twin = other.type_ids().find(|twin| other[*twin].item.name == own[id].item.name);
        let shapes = |def: &'c TypeDef| def.body.fields().map(|field| &field.shape).collect();
        twin.is_some_and(|twin| {
            are_same_shapes((own, shapes(&own[id])), (other, shapes(&other[twin])))
        })
    }
}

/// Whether two lists of shapes, each from its own contract, are equal once aliases are expanded.
/// Types are compared by name, since their ids differ between contracts.
fn are_same_shapes(
    (own, ours): (&Checked, Vec<&Shape>),
    (other, theirs): (&Checked, Vec<&Shape>),
) -> bool {
    ours.len() == theirs.len()
        && ours.into_iter().zip(theirs).all(|(ours, theirs)| {
            let ours = own.spelling(ours.resolved());
            let theirs = other.spelling(theirs.resolved());
            ours.word == theirs.word
                && ours.length.map(|it| it.value) == theirs.length.map(|it| it.value)
                && are_same_shapes((own, ours.shapes), (other, theirs.shapes))
        })
}

fn current_format(codec: Codec<'_>) -> Option<u16> {
    let Described::Schema(schema) = codec.described else { return None };
    schema.envelope.map(|envelope| envelope.current)
}

/// If the payload is an envelope (its messages start with a format version number), returns
/// `message` with that number set to the current version. Sample messages that the crate wrote have
/// an arbitrary number there.
pub fn in_current_format(codec: Codec<'_>, message: &[u8]) -> Vec<u8> {
    match current_format(codec).zip(u16::take_from_bytes(message).ok()) {
        Some((current, (_, rest))) => [&current.to_bytes(), rest].concat(),
        None => message.into(),
    }
}

/// Removes any trailing bytes from `message`. Returns `None` if the crate cannot be expected to
/// agree with the contract on it: its leading format version is not the current one, it holds a
/// type that the contract lists as `pending`, or it exceeds a decoder's limit.
fn comparable(codec: Codec<'_>, mut message: Vec<u8>) -> Option<Vec<u8>> {
    let format = u16::take_from_bytes(&message).ok().map(|(format, _)| format);
    if current_format(codec).zip(format).is_some_and(|(current, format)| format != current) {
        return None;
    }
    let Err(error) = codec.decode(&message, None) else { return Some(message) };
    if let ErrorKind::TrailingBytes { count } = error.kind() {
        message.truncate(message.len() - count);
    }
    (!is_beyond_comparison(&error)).then_some(message)
}

/// Whether decoding stopped at a pending part or at a decoder's limit, which says nothing about the
/// message's shape.
pub fn is_beyond_comparison(error: &Error) -> bool {
    use ErrorKind::{InputTooLarge, Pending, TooDeep, TooMuchMemory};
    matches!(error.kind(), Pending { .. } | TooDeep | TooMuchMemory | InputTooLarge)
}

fn with_a_byte_changed(message: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut changed = message.to_vec();
    let byte = &mut changed[rng.usize(..message.len())];
    *byte = [byte.wrapping_add(1), byte.wrapping_sub(1), rng.u8(..)][rng.usize(..3)];
    changed
}

/// Returns test messages that vary one value inside a payload. `route` is the path from the top of
/// the message to that value, and `shape` is its type. Each message has a valid value, an edge case
/// or invalid bytes there.
fn perturbed_at<'c>(codec: Codec<'c>, route: &Route<'c>, shape: &Shape) -> Vec<Vec<u8>> {
    let sampler = || Sampler::new(codec, Formats::NEWEST, 0);
    if let Some(flags) = shape.type_id().and_then(|id| codec.contract[id].flags.as_ref()) {
        let with = |flag: &Flag| sampler().message_with_bits(route, flags.int, flag.mask());
        return flags.list.iter().filter_map(with).collect();
    }
    let form = match shape.form() {
        Form::Named(id) => codec.contract[id].body.form(Formats::NEWEST),
        form => form,
    };
    // Collect byte strings to splice into the message in place of the value's encoding. An unknown
    // enum tag is also tried with zeros after it, in case the crate reads fields for that variant.
    let padded = |bytes: Vec<u8>| [bytes.clone(), [bytes, vec![0; 32]].concat()];
    let others: Vec<_> = match &form {
        Form::Product(_) | Form::Named(_) => return Vec::new(),
        Form::Repetition(..) => Vec::new(),
        Form::Leaf(_) => {
            EDGES.iter().map(Encode::to_bytes).chain([vec![0x80], vec![0xff]]).collect()
        }
        Form::Sum(cases) => {
            let known: HashSet<_> = cases.iter().map(|(tag, _)| tag.number).collect();
            let near = cases
                .iter()
                .flat_map(|(tag, _)| [-1, 1].map(|step| Tag { number: tag.number + step, ..*tag }));
            let unknown =
                near.filter(|tag| tag.int.holds(tag.number) && !known.contains(&tag.number));
            unknown.flat_map(|tag| padded(tag.to_bytes())).collect()
        }
    };
    let mut messages = Vec::from_iter(sampler().message(route, &[shape], 4));
    if let Some(smallest) = sampler().message(route, &[shape], 0)
        && let Some(stretch) = codec.locate(&smallest, route, &[shape])
        && let Some(end) = stretch.end
    {
        let with = |other: &Vec<u8>| [&smallest[..stretch.start], other, &smallest[end..]].concat();
        messages.extend(others.iter().map(with));
    }
    if shape.is_string() || matches!(form, Form::Repetition(..)) {
        let lengths = [2].into_iter().chain(shape.bound().map(|bound| bound + 1));
        messages.extend(lengths.filter_map(|it| sampler().message_of_length(route, shape, it)));
    }
    messages
}
