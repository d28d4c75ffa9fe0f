//! Writes random valid messages of a contract in postcard's encoding.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::model::{Channel, Contract, Definition, Members, Message, Payload, Shape};

/// How many messages are sampled for each format of a payload.
const SAMPLES: usize = 16;

/// The longest unbounded string or list in a sample. It is past every bound that an edit sets.
const LONGEST: usize = 5;

/// An index that no edit gives to a variant, so that only a fallback reads it.
const UNKNOWN_INDEX: usize = 100;

/// Messages of `payload`, in each format that it has.
pub fn sample_payload(contract: &Contract, payload: &Payload, rng: &mut Rng) -> Vec<Vec<u8>> {
    let formats = payload.envelope.map_or(0..=0, |envelope| envelope.oldest..=envelope.current);
    let mut messages = BTreeSet::new();
    for format in formats {
        for _ in 0..SAMPLES {
            let mut sampler = Sampler { contract, rng, format, bytes: Vec::new() };
            sampler.shape(&payload.shape);
            if payload.envelope.is_some() {
                // Replace the random number that was written for the format field.
                let last = sampler.bytes.iter().position(|byte| *byte < 0x80).unwrap();
                sampler.bytes.splice(..=last, [format as u8]);
            }
            messages.insert(sampler.bytes);
        }
    }
    messages.into_iter().collect()
}

/// The contents of frames of `message` that fit the channel's `max_frame`.
pub fn sample_frames(
    contract: &Contract,
    channel: &Channel,
    message: &Message,
    rng: &mut Rng,
) -> Vec<Vec<u8>> {
    let payloads = sample_payload(contract, contract.payload(&message.payload).unwrap(), rng);
    // A payload with few values is repeated, so that the header still takes many values.
    let frames = payloads.iter().cycle().take(payloads.len().max(SAMPLES / 2)).map(|payload| {
        let mut sampler = Sampler { contract, rng, format: 0, bytes: Vec::new() };
        if let Some(header) = &channel.header {
            for field in contract.types[&header.type_name].fields().unwrap() {
                if field.name == header.select {
                    sampler.varint(message.id.into());
                } else {
                    sampler.shape(&field.shape);
                }
            }
        }
        [&sampler.bytes[..], payload].concat()
    });
    frames.filter(|frame| frame.len() <= channel.max_frame).collect()
}

struct Sampler<'a> {
    contract: &'a Contract,
    rng: &'a mut Rng,
    format: u16,
    bytes: Vec<u8>,
}

impl Sampler<'_> {
    fn varint(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    /// Writes and returns a number up to `most`. A third of the time it is `most`, since a lowered
    /// limit shows only there.
    fn number(&mut self, most: usize) -> usize {
        let number = if self.rng.u8(..3) == 0 { most } else { self.rng.usize(..=most) };
        self.varint(number);
        number
    }

    fn shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Unit => {}
            Shape::Bool => _ = self.number(1),
            Shape::U8 => self.bytes.push(self.rng.u8(..)),
            Shape::U16 => _ = self.number(0xffff),
            Shape::Text(bound) => {
                for _ in 0..self.number(bound.unwrap_or(LONGEST)) {
                    self.bytes.push(self.rng.u8(b'a'..=b'z'));
                }
            }
            Shape::Option(inner) => (0..self.number(1)).for_each(|_| self.shape(inner)),
            Shape::List(entry, bound) => {
                // Most unbounded lists are short, to keep nested ones small.
                let most = bound.unwrap_or(if self.rng.u8(..4) == 0 { LONGEST } else { 1 });
                (0..self.number(most)).for_each(|_| self.shape(entry));
            }
            Shape::Map(key, value) => self.map(key, value),
            Shape::Result(ok, error) => {
                let index = self.rng.usize(..2);
                self.varint(index);
                self.shape([ok, error][index]);
            }
            Shape::Tuple(elements) => elements.iter().for_each(|element| self.shape(element)),
            Shape::Array(entry, length) => (0..*length).for_each(|_| self.shape(entry)),
            Shape::Named(name) => match &self.contract.types[name] {
                Definition::Alias(inner, _) | Definition::Preset(inner, _) => self.shape(inner),
                Definition::Flags(flags) => self.shape(&flags.repr),
                Definition::Enum(variants)
                    if variants.iter().any(|each| each.is_fallback) && self.rng.u8(..4) == 0 =>
                {
                    self.varint(UNKNOWN_INDEX)
                }
                Definition::Record(members) => self.members(members),
                Definition::Enum(variants) => {
                    let index = self.rng.usize(..variants.len());
                    self.varint(index);
                    self.members(&variants[index].members);
                }
            },
        }
    }

    fn map(&mut self, key: &Shape, value: &Shape) {
        let start = self.bytes.len();
        let mut keys = BTreeSet::new();
        for _ in 0..self.rng.usize(..=2) {
            self.shape(key);
            keys.insert(self.bytes.split_off(start));
        }
        self.varint(keys.len());
        for key in keys {
            self.bytes.extend(key);
            self.shape(value);
        }
    }

    fn members(&mut self, members: &Members) {
        match members {
            Members::Positional(shapes) => shapes.iter().for_each(|shape| self.shape(shape)),
            Members::Named(fields) => {
                let format = self.format;
                let on_wire = fields.iter().filter(|field| field.is_in(format));
                on_wire.for_each(|field| self.shape(&field.shape));
            }
        }
    }
}
