//! Generating small sample messages, optionally with chosen values at one position inside them.

use std::collections::HashSet;

use fastrand::Rng;

use super::codec::{Codec, Described};
use super::encode::Encoder;
use super::plan_cache::PlanCache;
use super::route::{Route, Turn};
use crate::codec_plan::ShapePlan;
use crate::contract::{Flag, Form, Int, Leaf, Row, Scalar, Shape, Tag, Value};
use crate::runtime::wire::Decode;
use crate::runtime::wire::Encode;

/// The nesting depth at which the generator of sample messages gives up, and assumes that the type
/// has no small value.
const MAX_DEPTH: usize = 200;
/// The most values that a sample message may have when a collection in it is filled to a requested
/// length. Beyond this, no sample is made.
const MAX_VALUES_OF_A_LENGTH: usize = 1 << 20;
/// How many duplicate keys in a row may be drawn for a sample set or map, before assuming that no
/// unused key is left.
const MAX_REPEATS: usize = 2000;

/// Builds a sample message from random or minimal values. Its methods return `None` if they meet a
/// type that has no values, such as an empty enum or a `pending` placeholder.
pub struct Sampler<'c> {
    codec: Codec<'c>,
    format: u16,
    rng: Rng,
    /// How many more values may be random. Once it is 0, each value is the simplest of its shape,
    /// such as zero or an empty list.
    fuel: usize,
    numbers: Numbers,
    /// How many values the sampler has written so far.
    written: usize,
    out: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbers {
    /// Samples use small numbers, and the extreme values of each number type.
    SmallOrExtreme,
    /// Samples use small and extreme numbers, but a `usize` or `isize` stays within 32 bits.
    Portable,
    /// Samples use numbers from a wide range, so that the keys of a set or map rarely collide.
    Scattered,
    /// Samples are examples for a person to read. Numbers are small, each collection has one entry,
    /// a result is `Ok`, and flags have one named bit.
    Readable,
}

impl<'c> Sampler<'c> {
    pub fn new(codec: Codec<'c>, format: u16, seed: u64) -> Self {
        let rng = Rng::with_seed(seed);
        let numbers = Numbers::SmallOrExtreme;
        Self { codec, format, rng, fuel: 0, numbers, written: 0, out: Vec::new() }
    }

    /// Limits `usize` and `isize` values to those that fit a 32-bit target.
    pub fn portable(self) -> Self {
        Self { numbers: Numbers::Portable, ..self }
    }

    /// Makes the samples easy to read and to edit.
    pub fn readable(self) -> Self {
        Self { numbers: Numbers::Readable, ..self }
    }

    /// Builds a message with random values of `shapes` at the position that `route` leads to, and
    /// minimal values elsewhere. `fuel` limits how many parts of each value are random.
    pub fn message(self, route: &Route<'c>, shapes: &[&Shape], fuel: usize) -> Option<Vec<u8>> {
        self.around(route, |this| {
            shapes.iter().try_for_each(|shape| {
                this.fuel = fuel;
                this.value(shape, 0)
            })
        })
    }

    /// Builds a message in which the string, list, set or map that `route` leads to has the given
    /// `length`. The entries of a list are all the same.
    pub fn message_of_length(
        self,
        route: &Route<'c>,
        shape: &Shape,
        length: usize,
    ) -> Option<Vec<u8>> {
        self.around(route, |this| {
            let parts = shape.children();
            if parts.is_empty() {
                "a".repeat(length).encode_into(&mut this.out);
                return Some(());
            }
            length.encode_into(&mut this.out);
            let mut keys = HashSet::new();
            let is_keyed = shape.key().is_some();
            (0..length).try_for_each(|_| {
                if is_keyed {
                    this.new_key(parts[0], &mut keys)?;
                }
                this.all(parts[usize::from(is_keyed)..].iter().copied(), 0)?;
                (this.written < MAX_VALUES_OF_A_LENGTH).then_some(())
            })
        })
    }

    /// Builds a message in which every bit is set in the unsigned integer that `route` leads to.
    pub fn message_with_all_bits(self, route: &Route<'c>, int: Int) -> Option<Vec<u8>> {
        self.message_with_bits(route, int, int.portable().max())
    }

    /// Builds a message in which the unsigned integer that `route` leads to is `bits`.
    pub fn message_with_bits(self, route: &Route<'c>, int: Int, bits: u128) -> Option<Vec<u8>> {
        self.around(route, |this| {
            this.write(&Shape::Scalar(Scalar::Int(int)), &Value::Unsigned(bits));
            Some(())
        })
    }

    /// Writes a random set or map key of type `shape` that differs from the encoded `keys` used so
    /// far, and adds it to `keys`. Returns `None` if it finds no unused key, or the message grows
    /// too large.
    fn new_key(&mut self, shape: &Shape, keys: &mut HashSet<Vec<u8>>) -> Option<()> {
        let start = self.out.len();
        let numbers = self.numbers;
        for _ in 0..MAX_REPEATS {
            (self.fuel, self.numbers) = (8, Numbers::Scattered);
            self.value(shape, 0).filter(|()| self.written < MAX_VALUES_OF_A_LENGTH)?;
            (self.fuel, self.numbers) = (0, numbers);
            if keys.insert(self.out[start..].to_vec()) {
                return Some(());
            }
            self.out.truncate(start);
        }
        None
    }

    /// Builds a message in which `write` supplies the bytes at the position that `route` leads to.
    /// All other values are minimal, such as zero or empty.
    fn around(
        mut self,
        route: &Route<'c>,
        write: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<Vec<u8>> {
        let turns = route.turns();
        for turn in &turns {
            match turn {
                Turn::Tag(tag) => self.out.extend(tag.to_bytes()),
                Turn::OneEntry => self.out.push(1),
                _ => self.all(turn.shapes_before(self.format), 0)?,
            }
        }
        write(&mut self)?;
        self.fuel = 0;
        for turn in turns.into_iter().rev() {
            self.all(turn.shapes_after(self.format), 0)?;
        }
        match self.codec.described {
            Described::Schema(schema) if let Some(envelope) = schema.envelope => {
                let (_, rest) = u128::take_from_bytes(&self.out).ok()?;
                Some([&self.format.min(envelope.current).to_bytes(), rest].concat())
            }
            _ => Some(self.out),
        }
    }

    fn all<'s>(&mut self, shapes: impl IntoIterator<Item = &'s Shape>, depth: usize) -> Option<()> {
        shapes.into_iter().try_for_each(|shape| self.value(shape, depth + 1))
    }

    fn value(&mut self, shape: &Shape, depth: usize) -> Option<()> {
        if depth > MAX_DEPTH {
            return None;
        }
        self.written += 1;
        let is_readable = self.numbers == Numbers::Readable;
        let form = match shape.form() {
            Form::Named(id) if is_readable && let Some(flags) = &self.codec.contract[id].flags => {
                let bits = self.rng.choice(&flags.list).map_or(0, Flag::mask);
                self.write(shape, &Value::flags(bits));
                return Some(());
            }
            Form::Named(id) => self.codec.contract[id].body.form(self.format),
            form => form,
        };
        match form {
            Form::Leaf(Leaf::Scalar(scalar)) => self.leaf(shape, scalar),
            Form::Leaf(Leaf::BoundedString(_)) => self.leaf(shape, Scalar::String),
            Form::Leaf(Leaf::Pending(_)) | Form::Named(_) => return None,
            Form::Product(row) => self.all(row.spread(), depth)?,
            Form::Sum(cases) => {
                let case = match shape.option_content() {
                    // Treat an option as a collection of at most one entry, so that a count of 0
                    // picks `None` and 1 picks `Some`. `count` favours its maximum, so `Some` is
                    // more likely.
                    Some(_) => self.count(&cases[1].1, 1),
                    None if is_readable && shape.type_id().is_none() => {
                        self.case(&cases[..1]).or_else(|| self.case(&cases))?
                    }
                    None => self.case(&cases)?,
                };
                let (tag, row) = &cases[case];
                self.out.extend(tag.to_bytes());
                self.all(row.spread(), depth)?;
            }
            Form::Repetition(entry, bound) => {
                let count = self.count(&entry, bound.map_or(2, |bound| bound.min(2)));
                count.encode_into(&mut self.out);
                self.all(entry.spread().repeat(count), depth)?;
            }
        }
        Some(())
    }

    fn leaf(&mut self, shape: &Shape, scalar: Scalar) {
        let mut value = if self.spend() { self.scalar(scalar) } else { Value::minimal(scalar) };
        if let (Value::String(text), Some(bound)) = (&mut value, shape.bound()) {
            text.truncate(text.floor_char_boundary(bound));
        }
        self.write(shape, &value);
    }

    fn write(&mut self, shape: &Shape, value: &Value) {
        let contract = self.codec.contract;
        let plan = match self.codec.described {
            Described::Schema(_) => ShapePlan::new(contract, shape),
            Described::Packed(_) => ShapePlan::packed(contract, shape),
        };
        Encoder { plans: &PlanCache::new(contract), out: &mut self.out }.value(&plan, value);
    }

    /// Returns the index of a random case of an enum or result, among those that have values. Once
    /// the budget of random values, `self.fuel`, is used up, it picks the shortest case.
    fn case(&mut self, cases: &[(Tag, Row<'_>)]) -> Option<usize> {
        let least = |row: &Row<'_>| row.total(|shape| self.codec.contract.min_wire_len(shape));
        let sized =
            cases.iter().enumerate().filter_map(|(case, (_, row))| Some((least(row)?, case)));
        let sized: Vec<_> = sized.collect();
        let picked = if self.spend() { self.rng.choice(&sized) } else { sized.iter().min() };
        picked.map(|(_, case)| *case)
    }

    /// Picks how many entries a sample collection gets, from 0 to `most`. `most` is twice as likely
    /// as each smaller number.
    fn count(&mut self, entry: &Row<'_>, most: usize) -> usize {
        let has_values = entry.shapes.iter().all(|shape| self.codec.contract.has_values(shape));
        match has_values && self.spend() {
            true if self.numbers == Numbers::Readable => most.min(1),
            true => self.rng.usize(..=most + 1).min(most),
            false => 0,
        }
    }

    fn spend(&mut self) -> bool {
        let had_fuel = self.fuel > 0;
        self.fuel -= usize::from(had_fuel);
        had_fuel
    }

    /// A random value of `scalar`. It is usually easy to read, and sometimes an extreme value of
    /// its type.
    fn scalar(&mut self, scalar: Scalar) -> Value {
        let small = self.rng.u8(1..10);
        let at_edge = self.rng.u8(..4) == 0 && self.numbers != Numbers::Readable;
        let is_scattered = self.numbers == Numbers::Scattered;
        match scalar {
            Scalar::Bool => Value::Bool(self.rng.bool()),
            Scalar::Int(int) if is_scattered => self.scattered(int),
            Scalar::Int(int) => {
                let int = if self.numbers == Numbers::Portable { int.portable() } else { int };
                match (int.signed, at_edge) {
                    (true, true) => Value::Signed(int.min()),
                    (true, false) => Value::Signed(small.into()),
                    (false, true) => Value::Unsigned(int.max()),
                    (false, false) => Value::Unsigned(small.into()),
                }
            }
            Scalar::F32 => Value::F32((f32::from(small) / 2.0).to_bits()),
            Scalar::F64 => Value::F64((f64::from(small) / -4.0).to_bits()),
            Scalar::Char if is_scattered => Value::Char(self.rng.char(' '..)),
            Scalar::Char => Value::Char(if at_edge { 'é' } else { self.rng.lowercase() }),
            Scalar::String if is_scattered => {
                Value::String((0..4).map(|_| self.rng.char(' '..='~')).collect())
            }
            Scalar::String if self.numbers == Numbers::Readable => Value::String("text".into()),
            Scalar::String => {
                Value::String(if at_edge { "é✓".into() } else { self.rng.lowercase().into() })
            }
        }
    }

    /// Returns a random `int` of up to 20 bits, for use as a set or map key. That range has enough
    /// distinct keys to fill the largest bounded collection that a contract may declare.
    fn scattered(&mut self, int: Int) -> Value {
        let range = Int::new(int.signed, int.bits.min(20));
        let number = self.rng.i128(range.min()..=range.max().cast_signed());
        let number = if int.nonzero && number == 0 { 1 } else { number };
        if int.signed { Value::Signed(number) } else { Value::Unsigned(number.cast_unsigned()) }
    }
}
