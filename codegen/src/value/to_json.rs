//! Writing a value as JSON: serde's form, extended where that would lose something.
//!
//! Names and indentation make the text far larger than the value, so it is never held whole.

use std::fmt;

use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::contract::{Body, Checked, Field, Fields, Scalar, Shape, Style, Value};

/// The key that marks a present option whose content looks absent.
pub const SOME: &str = "Some";

/// A value, which serializes and displays as its JSON.
#[derive(Clone, Copy)]
pub struct AsJson<'a> {
    pub contract: &'a Checked,
    pub shape: &'a Shape,
    pub value: &'a Value,
}

/// The same for the fields of a record or variant.
#[derive(Clone, Copy)]
pub struct RecordAsJson<'a> {
    pub contract: &'a Checked,
    pub fields: &'a Fields,
    pub values: &'a [Value],
}

impl<'a> AsJson<'a> {
    fn part(self, shape: &'a Shape, value: &'a Value) -> Self {
        Self { shape, value, ..self }
    }

    /// The variant's name and the fields, if this is of a named type.
    fn named(self) -> Option<(Option<&'a str>, RecordAsJson<'a>)> {
        let Shape::Named(id) = self.shape else { return None };
        let (name, fields) = match (&self.contract[*id].body, self.value) {
            (Body::Record(fields), _) => (None, fields),
            (Body::Enum(variants), Value::Variant(index, _)) => {
                (Some(variants[*index].item.name.as_str()), &variants[*index].fields)
            }
            (Body::Enum(_), _) => return None,
        };
        Some((name, RecordAsJson { contract: self.contract, fields, values: self.value.items() }))
    }

    /// Whether the JSON is `null`, or an object whose one key is [`SOME`].
    fn looks_absent(self) -> bool {
        match (self.named(), self.shape, self.value) {
            (Some((Some(name), record)), ..) => name == SOME && record.fields.style != Style::Unit,
            (Some((None, record)), ..) => match record.newtype() {
                Some(content) => content.looks_absent(),
                None => record.shown().map(|(field, _)| &field.item.name).eq([SOME]),
            },
            (_, Shape::Option(inner), Value::Option(content)) => {
                content.as_ref().is_none_or(|content| self.part(inner, content).looks_absent())
            }
            (_, Shape::Map(shape, _), Value::Map(map)) if map.len() == 1 => {
                let is_some = |key| self.part(shape, key).to_string() == format!("\"{SOME}\"");
                is_text_key(self.contract, shape) && map.keys().all(is_some)
            }
            _ => false,
        }
    }
}

impl Serialize for AsJson<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.named() {
            Some((None, record)) => return record.serialize(out),
            Some((Some(name), record)) if record.fields.style == Style::Unit => {
                return out.serialize_str(name);
            }
            Some((Some(name), record)) => return out.collect_map([(name, record)]),
            None => {}
        }
        match (self.shape, self.value) {
            (Shape::Option(inner), Value::Option(Some(content))) => {
                let content = self.part(inner, content);
                if is_nullable(self.contract, inner) && content.looks_absent() {
                    return out.collect_map([(SOME, content)]);
                }
                content.serialize(out)
            }
            (Shape::Map(key_shape, value_shape), Value::Map(map)) => {
                let pairs = map
                    .iter()
                    .map(|(key, value)| (self.part(key_shape, key), self.part(value_shape, value)));
                if is_text_key(self.contract, key_shape) {
                    out.collect_map(pairs)
                } else {
                    out.collect_seq(pairs)
                }
            }
            (_, Value::Seq(items)) => {
                let shapes = self.shape.children().into_iter().cycle();
                out.collect_seq(
                    items.iter().zip(shapes).map(|(item, shape)| self.part(shape, item)),
                )
            }
            (_, Value::Bytes(bytes)) => out.collect_seq(bytes),
            (_, Value::Bool(value)) => out.serialize_bool(*value),
            (_, Value::Unsigned(number)) => out.serialize_u128(*number),
            (_, Value::Signed(number)) => out.serialize_i128(*number),
            (_, Value::F32(bits)) => float(out, f32::from_bits(*bits), *bits, f32::NAN.to_bits()),
            (_, Value::F64(bits)) => float(out, f64::from_bits(*bits), *bits, f64::NAN.to_bits()),
            (_, Value::Char(character)) => out.serialize_char(*character),
            (_, Value::String(text)) => out.serialize_str(text),
            (_, Value::Option(_) | Value::Map(_) | Value::Variant(..)) => out.serialize_unit(),
        }
    }
}

impl fmt::Display for AsJson<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl<'a> RecordAsJson<'a> {
    fn newtype(self) -> Option<AsJson<'a>> {
        let (field, value) = (self.fields.newtype()?, self.values.first()?);
        Some(AsJson { contract: self.contract, shape: &field.shape, value })
    }

    /// A removed field is shown only when an older message gave it a value.
    fn shown(self) -> impl Iterator<Item = (&'a Field, AsJson<'a>)> {
        let Self { contract, fields, values } = self;
        let shown = fields.list.iter().zip(values).filter(|(field, value)| {
            field.formats.removed_in.is_none() || !contract.is_default_of_field(field, value)
        });
        shown.map(move |(field, value)| (field, AsJson { contract, shape: &field.shape, value }))
    }
}

impl Serialize for RecordAsJson<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match (self.newtype(), self.fields.style) {
            (Some(content), _) => content.serialize(out),
            (None, Style::Struct) => {
                out.collect_map(self.shown().map(|(field, value)| (&field.item.name, value)))
            }
            (None, Style::Tuple | Style::Unit) => {
                out.collect_seq(self.shown().map(|(_, value)| value))
            }
        }
    }
}

fn float<S: Serializer, Bits: PartialEq + fmt::LowerHex>(
    out: S,
    number: impl fmt::Debug,
    bits: Bits,
    usual_nan: Bits,
) -> Result<S::Ok, S::Error> {
    let digits = format!("{number:?}");
    match digits.as_str() {
        "inf" => out.serialize_str("Infinity"),
        "-inf" => out.serialize_str("-Infinity"),
        "NaN" if bits == usual_nan => out.serialize_str(&digits),
        "NaN" => out.serialize_str(&format!("NaN:{bits:#x}")),
        _ => RawValue::from_string(digits).map_err(S::Error::custom)?.serialize(out),
    }
}

/// The shape that gives `shape` its JSON form, inside any one-element tuple types.
pub fn unwrapped<'c>(contract: &'c Checked, shape: &'c Shape) -> &'c Shape {
    let inner = |shape: &&Shape| match shape {
        Shape::Named(id) => contract[*id].body.newtype().map(|field| &field.shape),
        _ => None,
    };
    // The bound matters only to a faulty contract, in which a type may wrap itself.
    let chain = std::iter::successors(Some(shape), inner).take(contract.types.len() + 1);
    chain.last().unwrap_or(shape)
}

/// Whether a value of `shape` can be `null`.
pub fn is_nullable(contract: &Checked, shape: &Shape) -> bool {
    matches!(unwrapped(contract, shape), Shape::Option(_))
}

/// Whether keys of `shape` can be the keys of a JSON object.
pub fn is_text_key(contract: &Checked, shape: &Shape) -> bool {
    match unwrapped(contract, shape) {
        Shape::Scalar(scalar) => !matches!(scalar, Scalar::F32 | Scalar::F64),
        Shape::Named(id) => {
            contract[*id].body.groups().all(|(_, fields)| fields.style == Style::Unit)
        }
        _ => false,
    }
}
