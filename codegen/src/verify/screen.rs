//! Shows with a few trial messages that the crate agrees with the contract on most of a large
//! payload's test messages.
//!
//! A test message varies one field, but the crate must read every field to get there, so the time
//! for a struct grows with the square of its size. A derived `Deserialize` reads each field apart
//! from the others. So each message is cut into pieces, one for each field, and each distinct piece
//! is tried once: valid pieces of all fields together, and an invalid one in the smallest message.
//! A message that has a piece from a failed trial stays, and is tried whole like any other. So
//! every finding and witness still comes from a whole test message.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::comparer::Comparer;
use crate::contract::{Body, Checked, Formats, Schema, Shape};
use crate::probe::protocol::Replay;
use crate::probe::{Probe, ProbeError};
use crate::value::{Codec, Described, Route, Sampler};

/// A payload whose test messages have fewer bytes than this in all is not worth screening.
const MIN_BYTES: usize = 1 << 20;

/// The bytes that a message has for one field.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Piece<'m> {
    /// The field's index in [`Cutter::fields`].
    field: usize,
    /// If the piece is not valid, these go on to the end of the message.
    bytes: &'m [u8],
    is_valid: bool,
}

/// A message that is made of the smallest message and some pieces.
struct Trial {
    message: Vec<u8>,
    /// The indexes of the pieces.
    pieces: Vec<usize>,
    is_valid: bool,
}

/// Removes the `messages` on which trials show that the crate agrees with the contract, and returns
/// how many those are.
pub fn remove_agreed(
    comparer: &Comparer<'_>,
    probe: &Probe<'_>,
    messages: &mut Vec<Vec<u8>>,
) -> Result<usize, ProbeError> {
    let is_small = messages.iter().map(Vec::len).sum::<usize>() < MIN_BYTES;
    // If the crate would import as another contract, its fields may lie elsewhere in the bytes.
    if is_small || comparer.traced.is_some() || comparer.payload.is_write_only {
        return Ok(0);
    }
    let Some(cutter) = Cutter::new(comparer) else { return Ok(0) };
    let mut pieces = IndexSet::new();
    let indexes = |message| {
        let own = cutter.cut(message).into_iter();
        Vec::from_iter(own.map(|piece| pieces.insert_full(piece).0))
    };
    let cut: Vec<_> = messages.iter().map(Vec::as_slice).map(indexes).collect();

    let trials = cutter.trials(&pieces);
    let requests = trials.iter().map(|trial| (comparer.payload.root, trial.message.clone()));
    let mut is_agreed = vec![false; pieces.len()];
    for (trial, replay) in trials.iter().zip(probe.replay(requests.collect())?) {
        let is_as_expected = if trial.is_valid {
            matches!(replay, Replay::Read { .. })
        } else {
            matches!(replay, Replay::Refused { .. })
        };
        if is_as_expected && comparer.compare(&trial.message, &replay).is_none() {
            trial.pieces.iter().for_each(|piece| is_agreed[*piece] = true);
        } else if trial.pieces.is_empty() {
            // The other trials are built on the smallest message, so they show nothing.
            return Ok(0);
        }
    }
    // The smallest message has no pieces. It stays, to show that the crate reads the payload.
    let mut stays = cut.iter().map(|own| own.is_empty() || own.iter().any(|it| !is_agreed[*it]));
    messages.retain(|_| stays.next().unwrap_or(true));
    Ok(cut.len() - messages.len())
}

/// Cuts the messages of one payload into pieces.
struct Cutter<'c> {
    codec: Codec<'c>,
    /// The payload's schema without any envelope, for reading a value in the middle of a message.
    inner: Schema,
    /// The shapes that every message is a sequence of, each with its bytes in the smallest message.
    fields: Vec<(&'c Shape, Vec<u8>)>,
}

impl<'c> Cutter<'c> {
    /// Returns `None` if the payload does not have several fields that are read apart.
    fn new(comparer: &Comparer<'c>) -> Option<Self> {
        let codec = comparer.contract;
        let Described::Schema(schema) = codec.described else { return None };
        let sampler = Sampler::new(codec, Formats::NEWEST, 0);
        let smallest = sampler.message(&Route::default(), &[&schema.shape], 0)?;
        let inner =
            Schema { shape: schema.shape.clone(), envelope: None, constant: None, ..*schema };
        let mut cutter = Self { codec, inner, fields: Vec::new() };
        let mut rest = &smallest[..];
        for shape in fields_of(codec.contract, &schema.shape, &comparer.custom_behavior.custom) {
            let (bytes, after) = cutter.split(shape, rest)?;
            cutter.fields.push((shape, bytes.into()));
            rest = after;
        }
        (cutter.fields.len() > 1).then_some(cutter)
    }

    /// Splits `bytes` after the value of `shape` that they start with, if they do.
    fn split<'m>(&self, shape: &Shape, bytes: &'m [u8]) -> Option<(&'m [u8], &'m [u8])> {
        let codec = Codec { described: Described::Schema(&self.inner), ..self.codec };
        bytes.split_at_checked(codec.locate(bytes, &Route::default(), &[shape])?.end?)
    }

    /// Returns the pieces in which `message` differs from the smallest message. It must not have
    /// trailing bytes.
    fn cut<'m>(&self, message: &'m [u8]) -> Vec<Piece<'m>> {
        let mut pieces = Vec::new();
        let mut rest = message;
        for (field, (shape, smallest)) in self.fields.iter().enumerate() {
            if let Some(after) = rest.strip_prefix(&smallest[..]) {
                rest = after;
            } else if let Some((bytes, after)) = self.split(shape, rest) {
                pieces.push(Piece { field, bytes, is_valid: true });
                rest = after;
            } else {
                pieces.push(Piece { field, bytes: rest, is_valid: false });
                break;
            }
        }
        pieces
    }

    /// Returns trials that together have each of `pieces`, and one that is the smallest message.
    fn trials(&self, pieces: &IndexSet<Piece<'_>>) -> Vec<Trial> {
        let smallest: Vec<_> = self.fields.iter().map(|(_, bytes)| &bytes[..]).collect();
        let mut trials = Vec::new();
        let mut valid = vec![Vec::new(); self.fields.len()];
        for (index, piece) in pieces.iter().enumerate() {
            if piece.is_valid {
                valid[piece.field].push(index);
            } else {
                let message = [&smallest[..piece.field].concat(), piece.bytes].concat();
                trials.push(Trial { message, pieces: vec![index], is_valid: false });
            }
        }
        // Each round takes one more piece of each field. The last finds none left.
        for round in 0..=valid.iter().map(Vec::len).max().unwrap_or(0) {
            let taken: Vec<_> = valid.iter().filter_map(|it| it.get(round).copied()).collect();
            let mut parts = smallest.clone();
            for index in &taken {
                parts[pieces[*index].field] = pieces[*index].bytes;
            }
            trials.push(Trial { message: parts.concat(), pieces: taken, is_valid: true });
        }
        trials
    }
}

/// Returns the shapes that a value of `shape` is a sequence of, with each struct replaced by its
/// fields. A type or field that is in `custom` stays whole, since hand-written code reads it and
/// may relate its parts.
fn fields_of<'c>(
    contract: &'c Checked,
    shape: &'c Shape,
    custom: &HashSet<String>,
) -> Vec<&'c Shape> {
    let is_custom = |name: &String| custom.contains(name);
    let has_custom_alias = shape.aliases().into_iter().any(|id| is_custom(&contract[id].item.name));
    let def = shape.type_id().map(|id| &contract[id]);
    let def = def.filter(|def| !has_custom_alias && !is_custom(&def.item.name));
    let Some((def, Body::Record(fields))) = def.map(|def| (def, &def.body)) else {
        return vec![shape];
    };
    let parts = fields.in_format(Formats::NEWEST).flat_map(|field| {
        if is_custom(&format!("{}.{}", def.item.name, field.item.name)) {
            vec![&field.shape]
        } else {
            fields_of(contract, &field.shape, custom)
        }
    });
    parts.collect()
}
