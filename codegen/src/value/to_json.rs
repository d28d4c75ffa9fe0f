//! Writes a value as JSON, laid out as serde_json would, except where that loses information. For
//! example, `Some(None)` becomes `{"Some": null}` and not `null`. The text can be far larger than
//! the value, so it is streamed and never held whole.

use std::fmt;

use serde::ser::{Error as _, Serialize, SerializeSeq as _, Serializer};
use serde_json::value::RawValue;

use crate::contract::{
    Checked, Field, Fields, Flags, Form, RESULT_CASES, Shape, Style, TypeId, Value,
};

/// The JSON key that wraps a present option whose content could be taken for an absent one, as in
/// `{"Some": null}`.
pub const SOME: &str = "Some";

/// A value with its shape. It serializes and displays as the value's JSON.
#[derive(Clone, Copy)]
pub struct AsJson<'a> {
    pub contract: &'a Checked,
    pub shape: &'a Shape,
    pub value: &'a Value,
}

/// The field values of a record or variant. It serializes as their JSON.
#[derive(Clone, Copy)]
pub struct RecordAsJson<'a> {
    pub contract: &'a Checked,
    pub fields: &'a Fields,
    pub values: &'a [Value],
}

impl<'a> AsJson<'a> {
    /// Splits this value of the type `id` into its variant's name, if it is an enum, and its
    /// fields.
    fn named(self, id: TypeId) -> (Option<&'a str>, RecordAsJson<'a>) {
        let (variant, fields) = self.contract[id].body.group_of(self.value);
        let name = variant.map(|variant| variant.item.name.as_str());
        (name, RecordAsJson { contract: self.contract, fields, values: self.value.items() })
    }

    fn children(self) -> impl Iterator<Item = Self> {
        let children = self.contract.children_of(self.shape, self.value);
        children.map(move |(shape, value)| Self { shape, value, ..self })
    }

    /// The keys and values of a map.
    fn pairs(self) -> impl Iterator<Item = (Self, Self)> {
        let mut children = self.children();
        std::iter::from_fn(move || children.next().zip(children.next()))
    }

    /// Whether this value's JSON is `null` or `{"Some": …}`. Inside an option, such JSON would be
    /// ambiguous, so it needs a `{"Some": …}` wrapper.
    fn looks_absent(self) -> bool {
        match self.shape {
            Shape::Named(id) => match self.named(*id) {
                (Some(name), record) => name == SOME && record.fields.style != Style::Unit,
                (None, record) => match record.newtype() {
                    Some(content) => content.looks_absent(),
                    None if record.fields.style == Style::Unit => true,
                    None => record.shown().map(|(field, _)| &field.item.name).eq([SOME]),
                },
            },
            Shape::Option(_) => self.children().all(Self::looks_absent),
            Shape::Map(key, _) => {
                let keys = self.pairs().map(|(key, _)| key.to_string());
                is_text_key(self.contract, key) && keys.eq([format!("\"{SOME}\"")])
            }
            Shape::Unit => true,
            Shape::Bounded(shape, _) => Self { shape, ..self }.looks_absent(),
            Shape::Alias(_, shape) => Self { shape, ..self }.looks_absent(),
            Shape::Scalar(_)
            | Shape::Bytes
            | Shape::List(_)
            | Shape::Set(_)
            | Shape::Result(..) => false,
            Shape::Array(..) | Shape::Tuple(_) | Shape::Pending(_) => false,
        }
    }
}

impl Serialize for AsJson<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.shape {
            Shape::Named(id) if let Some(flags) = &self.contract[*id].flags => {
                FlagsAsJson { flags, bits: self.value.flag_bits() }.serialize(out)
            }
            Shape::Named(id) => match self.named(*id) {
                (None, record) => record.serialize(out),
                (Some(name), record) if record.fields.style == Style::Unit => {
                    out.serialize_str(name)
                }
                (Some(name), record) => out.collect_map([(name, record)]),
            },
            Shape::Option(inner) => match self.children().next() {
                Some(content) if self.contract.is_nullable(inner) && content.looks_absent() => {
                    out.collect_map([(SOME, content)])
                }
                content => content.serialize(out),
            },
            Shape::Map(key, _) if is_text_key(self.contract, key) => out.collect_map(self.pairs()),
            Shape::Map(..) => out.collect_seq(self.pairs()),
            Shape::List(_) if self.shape.is_bytes() => plain(self.value, out),
            Shape::List(_) | Shape::Set(_) | Shape::Array(..) | Shape::Tuple(_) => {
                out.collect_seq(self.children())
            }
            Shape::Unit => out.serialize_unit(),
            Shape::Result(..) => {
                out.collect_map(self.children().map(|it| (RESULT_CASES[self.value.case()], it)))
            }
            Shape::Bounded(shape, _) => Self { shape, ..*self }.serialize(out),
            Shape::Alias(_, shape) => Self { shape, ..*self }.serialize(out),
            Shape::Scalar(_) | Shape::Bytes | Shape::Pending(_) => plain(self.value, out),
        }
    }
}

/// A value of flags. It serializes as a list of names, and then one number if any bits have no name.
pub struct FlagsAsJson<'a> {
    pub flags: &'a Flags,
    pub bits: u128,
}

impl Serialize for FlagsAsJson<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (mut named, unnamed) = self.flags.split(self.bits);
        let mut list = out.serialize_seq(None)?;
        named.try_for_each(|flag| list.serialize_element(&flag.item.name))?;
        if unnamed != 0 {
            list.serialize_element(&unnamed)?;
        }
        list.end()
    }
}

/// Serializes a number, `bool`, `char`, string or bytes. These values can be written as JSON
/// without knowing their shape.
fn plain<S: Serializer>(value: &Value, out: S) -> Result<S::Ok, S::Error> {
    match value {
        Value::Bytes(bytes) => out.collect_seq(bytes),
        Value::Bool(value) => out.serialize_bool(*value),
        Value::Unsigned(number) => out.serialize_u128(*number),
        Value::Signed(number) => out.serialize_i128(*number),
        Value::F32(bits) => float(out, f32::from_bits(*bits), *bits, f32::NAN.to_bits()),
        Value::F64(bits) => float(out, f64::from_bits(*bits), *bits, f64::NAN.to_bits()),
        Value::Char(character) => out.serialize_char(*character),
        Value::String(text) => out.serialize_str(text),
        Value::Option(_) | Value::Seq(_) | Value::Map(_) | Value::Variant(..) => {
            out.serialize_unit()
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
        let field = self.fields.newtype()?;
        let value = self.values.first()?;
        Some(AsJson { contract: self.contract, shape: &field.shape, value })
    }

    /// The fields to write as JSON, with their values. A field with `removed_in` is left out if its
    /// value is its default.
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
            (None, Style::Tuple) => out.collect_seq(self.shown().map(|(_, value)| value)),
            (None, Style::Unit) => out.serialize_unit(),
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

/// Whether a map whose keys have the type `shape` may be read from a JSON object, even if it is
/// not written as one.
pub fn is_read_from_keys(contract: &Checked, shape: &Shape) -> bool {
    let def = contract.unwrapped(shape).type_id().map(|id| &contract[id]);
    is_text_key(contract, shape)
        || contract.flags_of(shape).is_some()
        || def.is_some_and(|def| def.is_read_from_strings())
}

/// Whether a map whose keys have the type `shape` is written as a JSON object. If not, it is
/// written as an array of `[key, value]` pairs.
pub fn is_text_key(contract: &Checked, shape: &Shape) -> bool {
    match contract.unwrapped(shape).form() {
        _ if contract.flags_of(shape).is_some() => false,
        Form::Leaf(leaf) => !leaf.is_unordered(),
        Form::Named(id) => contract[id].is_plain_enum(),
        Form::Product(_) | Form::Sum(_) | Form::Repetition(..) => false,
    }
}
