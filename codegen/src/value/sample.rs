//! Making up small messages, and ones that lead to a chosen place.

use std::rc::Rc;

use fastrand::Rng;

use super::codec::{Codec, Described};
use super::encode::Encoder;
use crate::contract::{Body, Checked, Fields, Formats, Int, Scalar, Shape, Value};
use crate::runtime::wire::Decode;
use crate::runtime::wire::Encode;

/// Deeper than this, a type is taken to have no small value in the format.
const MOST_DEPTH: usize = 200;

/// The way from the root of a message to a place in it.
#[derive(Clone, Default)]
pub struct Route<'c>(Option<Rc<Turn<'c>>>);

struct Turn<'c> {
    from: Route<'c>,
    /// A variant's index, the tag of a present option, or the length of a list of one.
    tag: Option<usize>,
    siblings: Rc<[&'c Shape]>,
    /// Which of the siblings the route enters.
    position: usize,
}

impl<'c> Route<'c> {
    pub fn tagged(&self, tag: usize) -> Self {
        Self(Some(Rc::new(Turn {
            from: self.clone(),
            tag: Some(tag),
            siblings: Rc::new([]),
            position: 0,
        })))
    }

    pub fn among(&self, siblings: &Rc<[&'c Shape]>, position: usize) -> Self {
        Self(Some(Rc::new(Turn {
            from: self.clone(),
            tag: None,
            siblings: siblings.clone(),
            position,
        })))
    }
}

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
        let turns: Vec<_> =
            std::iter::successors(route.0.as_deref(), |turn| turn.from.0.as_deref()).collect();
        for turn in turns.iter().rev() {
            turn.tag.into_iter().for_each(|tag| self.tag(tag));
            self.all(turn.siblings.iter().copied().take(turn.position), 0)?;
        }
        for shape in shapes {
            self.fuel = fuel;
            self.value(shape, 0)?;
        }
        self.fuel = 0;
        for turn in turns {
            self.all(turn.siblings.iter().copied().skip(turn.position + 1), 0)?;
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
        let contract: &Checked = self.codec.contract;
        match shape {
            _ if depth > MOST_DEPTH => None,
            Shape::Scalar(scalar) => {
                let value = if self.spend() { self.scalar(*scalar) } else { Value::zero(*scalar) };
                let is_packed = matches!(self.codec.described, Described::Packed(_));
                Encoder { contract, is_packed, out: &mut self.out }.value(shape, &value);
                Some(())
            }
            Shape::Bytes => self.value(&Shape::List(Box::new(Shape::U8)), depth),
            Shape::Option(_) | Shape::List(_) | Shape::Map(..) => {
                let entry = shape.children();
                let may_hold = entry.iter().all(|part| contract.least_wire(part).is_some());
                let most = if matches!(shape, Shape::Option(_)) { 1 } else { 2 };
                let count = if may_hold && self.spend() {
                    self.rng.usize(..=most + 1).min(most)
                } else {
                    0
                };
                self.tag(count);
                self.all(entry.repeat(count), depth)
            }
            Shape::Array(entry, length) => self.all(std::iter::repeat_n(&**entry, *length), depth),
            Shape::Tuple(elements) => self.all(elements, depth),
            Shape::Pending(_) => None,
            Shape::Named(id) => match &contract[*id].body {
                Body::Record(fields) => self.all(fields.shapes(self.format), depth),
                Body::Enum(variants) => {
                    let format = self.format;
                    let variants = variants
                        .iter()
                        .enumerate()
                        .filter(|(_, variant)| variant.formats.has(format));
                    let sized = variants.filter_map(|(index, variant)| {
                        Some((least(contract, &variant.fields, format)?, index))
                    });
                    let sized: Vec<_> = sized.collect();
                    let (_, index) =
                        *if self.spend() { self.rng.choice(&sized) } else { sized.iter().min() }?;
                    self.tag(index);
                    self.all(contract[*id].body.variants()[index].fields.shapes(format), depth)
                }
            },
        }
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

/// The least size of some fields, unless one has no values.
pub fn least(contract: &Checked, fields: &Fields, format: u16) -> Option<usize> {
    fields
        .shapes(format)
        .try_fold(0, |sum: usize, shape| Some(sum.saturating_add(contract.least_wire(shape)?)))
}

impl<'c> Codec<'c> {
    /// The shapes that one message, or one record, is made of.
    pub fn root(self) -> Vec<&'c Shape> {
        match self.described {
            Described::Schema(schema) => vec![&schema.shape],
            Described::Packed(fields) => fields.shapes(Formats::NEWEST).collect(),
        }
    }
}
