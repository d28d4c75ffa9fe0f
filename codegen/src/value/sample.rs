//! Making up small messages, and ones that lead to a chosen place.

use fastrand::Rng;

use super::codec::{Codec, Described};
use super::encode::Encoder;
use super::route::{Route, Turn};
use crate::contract::{Form, Int, Leaf, Row, Scalar, Shape, Value};
use crate::runtime::wire::Decode;
use crate::runtime::wire::Encode;

/// Deeper than this, a type is taken to have no small value in the format.
const MOST_DEPTH: usize = 200;

/// Writes made-up values. Each method gives up with `None` at a part that has no values.
pub struct Sampler<'c> {
    codec: Codec<'c>,
    format: u16,
    rng: Rng,
    /// How many more values may be other than their least.
    fuel: usize,
    out: Vec<u8>,
}

impl<'c> Sampler<'c> {
    pub fn new(codec: Codec<'c>, format: u16, seed: u64) -> Self {
        Self { codec, format, rng: Rng::with_seed(seed), fuel: 0, out: Vec::new() }
    }

    /// A message with varied values of `shapes` at the end of `route`, and the least ones elsewhere.
    pub fn message(mut self, route: &Route<'c>, shapes: &[&Shape], fuel: usize) -> Option<Vec<u8>> {
        let turns = route.turns();
        for turn in &turns {
            match turn {
                Turn::Tag(tag) => self.tag(*tag),
                Turn::First(..) => {}
                Turn::Among(row, entered) => self.all(row[..entered.start].iter().copied(), 0)?,
            }
        }
        for shape in shapes {
            self.fuel = fuel;
            self.value(shape, 0)?;
        }
        self.fuel = 0;
        for turn in turns.into_iter().rev() {
            match turn {
                Turn::Tag(_) => {}
                Turn::First(entry, length) => self.all((1..*length).map(|_| *entry), 0)?,
                Turn::Among(row, entered) => self.all(row[entered.end..].iter().copied(), 0)?,
            }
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
        if depth > MOST_DEPTH {
            return None;
        }
        let contract = self.codec.contract;
        let form = match shape.form() {
            Form::Named(id) => contract[id].body.form(self.format),
            form => form,
        };
        match form {
            Form::Leaf(Leaf::Scalar(scalar)) => {
                let value = if self.spend() { self.scalar(scalar) } else { Value::zero(scalar) };
                let is_packed = matches!(self.codec.described, Described::Packed(_));
                Encoder { contract, is_packed, out: &mut self.out }.value(shape, &value);
                Some(())
            }
            Form::Leaf(Leaf::Pending(_)) | Form::Named(_) => None,
            Form::Product(row) => self.all(row.spread(), depth),
            Form::Sum(rows) => {
                let case = match shape.option_content() {
                    // An option is sampled as a list of at most one, and so is mostly present.
                    Some(_) => self.count(&rows[1], 1),
                    None => self.case(&rows)?,
                };
                self.tag(case);
                self.all(rows[case].spread(), depth)
            }
            Form::Repetition(entry) => {
                let count = self.count(&entry, 2);
                self.tag(count);
                self.all(entry.spread().repeat(count), depth)
            }
        }
    }

    /// Any case that has values, or the shortest once the fuel is spent.
    fn case(&mut self, rows: &[Row<'_>]) -> Option<usize> {
        let least = |row: &Row<'_>| row.total(|shape| self.codec.contract.least_wire(shape));
        let sized = rows.iter().enumerate().filter_map(|(case, row)| Some((least(row)?, case)));
        let sized: Vec<_> = sized.collect();
        let picked = if self.spend() { self.rng.choice(&sized) } else { sized.iter().min() };
        picked.map(|(_, case)| *case)
    }

    /// How many of `entry` to write: more often `most` than any other number.
    fn count(&mut self, entry: &Row<'_>, most: usize) -> usize {
        let has_values = entry.shapes.iter().all(|shape| self.codec.contract.has_values(shape));
        if has_values && self.spend() { self.rng.usize(..=most + 1).min(most) } else { 0 }
    }

    fn spend(&mut self) -> bool {
        let had_fuel = self.fuel > 0;
        self.fuel -= usize::from(had_fuel);
        had_fuel
    }

    fn tag(&mut self, tag: usize) {
        (tag as u64).encode_into(&mut self.out);
    }

    /// Mostly values that are easy to read, and sometimes ones at the edge of their type.
    fn scalar(&mut self, scalar: Scalar) -> Value {
        let (small, at_edge) = (self.rng.u8(1..10), self.rng.u8(..4) == 0);
        match scalar {
            Scalar::Bool => Value::Bool(self.rng.bool()),
            Scalar::Int(int @ Int { signed: true, .. }) => {
                Value::Signed(if at_edge { int.min() } else { small.into() })
            }
            Scalar::Int(int) => Value::Unsigned(if at_edge { int.max() } else { small.into() }),
            Scalar::F32 => Value::F32((f32::from(small) / 2.0).to_bits()),
            Scalar::F64 => Value::F64((f64::from(small) / -4.0).to_bits()),
            Scalar::Char => Value::Char(if at_edge { 'é' } else { self.rng.lowercase() }),
            Scalar::String => {
                Value::String(if at_edge { "é✓".into() } else { self.rng.lowercase().into() })
            }
        }
    }
}
