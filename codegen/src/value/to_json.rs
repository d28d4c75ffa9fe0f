//! Writing a value as JSON: serde's form, extended where that would lose something.

use super::Value;
use crate::contract::{Body, Checked, Fields, Scalar, Shape, Style};
use crate::json::Json;

/// The key that marks a present option whose content looks absent.
pub const SOME: &str = "Some";

pub fn to_json(contract: &Checked, shape: &Shape, value: &Value) -> Json {
    let json = |shape, value| to_json(contract, shape, value);
    match (shape, value) {
        (Shape::Named(id), _) => match (&contract[*id].body, value) {
            (Body::Enum(variants), Value::Variant(index, values)) => {
                let (name, fields) = (&variants[*index].item.name, &variants[*index].fields);
                match fields.style {
                    Style::Unit => Json::String(name.clone()),
                    _ => Json::object([(name.as_str(), record(contract, fields, values))]),
                }
            }
            (Body::Record(fields), _) => record(contract, fields, value.items()),
            (Body::Enum(_), _) => Json::Null,
        },
        (Shape::Option(inner), Value::Option(Some(value))) => {
            let content = json(inner, value);
            let looks_absent = matches!(content, Json::Null)
                || content.only_member().is_some_and(|(key, _)| key == SOME);
            if looks_absent && is_nullable(contract, inner) {
                return Json::object([(SOME, content)]);
            }
            content
        }
        (Shape::Map(key_shape, value_shape), Value::Map(map)) => {
            let pairs =
                map.iter().map(|(key, value)| (json(key_shape, key), json(value_shape, value)));
            if !is_text_key(contract, key_shape) {
                return Json::array(pairs.map(|(key, value)| Json::array([key, value])));
            }
            let members = pairs.map(|(key, value)| match key {
                Json::String(key) => (key.into(), value.into()),
                other => (other.to_string().into(), value.into()),
            });
            Json::Object(members.collect())
        }
        (_, Value::Seq(items)) => {
            let shapes = shape.children().into_iter().cycle();
            Json::array(shapes.zip(items).map(|(shape, item)| json(shape, item)))
        }
        (_, Value::Bytes(bytes)) => Json::Bytes(bytes.clone()),
        (_, Value::Bool(value)) => Json::Bool(*value),
        (_, Value::Unsigned(number)) => Json::Number(number.to_string()),
        (_, Value::Signed(number)) => Json::Number(number.to_string()),
        (_, Value::F32(bits)) => float(f32::from_bits(*bits), *bits, f32::NAN.to_bits()),
        (_, Value::F64(bits)) => float(f64::from_bits(*bits), *bits, f64::NAN.to_bits()),
        (_, Value::Char(character)) => Json::String(character.to_string()),
        (_, Value::String(text)) => Json::String(text.clone()),
        (_, Value::Option(_) | Value::Map(_) | Value::Variant(..)) => Json::Null,
    }
}

pub fn record(contract: &Checked, fields: &Fields, values: &[Value]) -> Json {
    if let (Some(field), [value]) = (fields.newtype(), values) {
        return to_json(contract, &field.shape, value);
    }
    // A removed field is shown only when an older message gave it a value.
    let shown = fields.list.iter().zip(values).filter(|(field, value)| {
        field.formats.removed_in.is_none()
            || contract.default_of_field(field).as_ref() != Some(value)
    });
    let members = shown
        .map(|(field, value)| (field.item.name.as_str(), to_json(contract, &field.shape, value)));
    match fields.style {
        Style::Struct => Json::object(members),
        Style::Tuple | Style::Unit => Json::array(members.map(|(_, value)| value)),
    }
}

fn float<Bits: PartialEq + std::fmt::LowerHex>(
    number: impl std::fmt::Debug,
    bits: Bits,
    usual_nan: Bits,
) -> Json {
    let digits = format!("{number:?}");
    match digits.as_str() {
        "inf" => Json::String("Infinity".into()),
        "-inf" => Json::String("-Infinity".into()),
        "NaN" if bits == usual_nan => Json::String(digits),
        "NaN" => Json::String(format!("NaN:{bits:#x}")),
        _ => Json::Number(digits),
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
