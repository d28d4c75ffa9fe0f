//! Printing a contract's types and values in RON (Rusty Object Notation), for REFERENCE.md.

use super::page::joined;
use crate::contract::{Checked, Fields, RESULT_CASES, Shape, Style, Value};
use crate::value::AsJson;

/// Returns a RON template for the struct or variant `name`, such as `Move(x: .., y: ..)`. An
/// unnamed field is shown as its shape.
pub fn outline(contract: &Checked, name: &str, fields: &Fields) -> String {
    let parts = fields.list.iter().map(|field| match fields.style {
        Style::Struct => "..".into(),
        _ => contract.spell(&field.shape),
    });
    call(name, fields, parts)
}

fn call(name: &str, fields: &Fields, parts: impl Iterator<Item = String>) -> String {
    let name = identifier(name);
    let parts =
        fields.list.iter().zip(parts).filter(|(field, _)| field.formats.removed_in.is_none());
    match fields.style {
        Style::Unit => name,
        Style::Tuple => format!("{name}({})", joined(parts.map(|(_, part)| part))),
        Style::Struct => format!(
            "{name}({})",
            joined(parts.map(|(field, part)| format!("{}: {part}", identifier(&field.item.name))))
        ),
    }
}

/// Returns `name` as a RON identifier, with `r#` in front if it has a hyphen or starts with a
/// digit.
fn identifier(name: &str) -> String {
    let is_plain = !name.contains('-') && !name.starts_with(|c: char| c.is_ascii_digit());
    if is_plain { name.into() } else { format!("r#{name}") }
}

pub fn value(contract: &Checked, shape: &Shape, whole: &Value) -> String {
    let children = contract.children_of(shape, whole);
    let parts = children.map(|(shape, child)| value(contract, shape, child));
    match shape {
        Shape::Named(id) if contract[*id].flags.is_some() => {
            AsJson { contract, shape, value: whole }.to_string().replace(',', ", ")
        }
        Shape::Named(id) => {
            let (variant, fields) = contract[*id].body.group_of(whole);
            match variant {
                None if fields.style == Style::Unit => "()".into(),
                _ => call(variant.map_or("", |variant| &variant.item.name), fields, parts),
            }
        }
        Shape::Result(..) => format!("{}({})", RESULT_CASES[whole.case()], joined(parts)),
        Shape::Bounded(shape, _) => value(contract, shape, whole),
        Shape::Alias(_, shape) => value(contract, shape, whole),
        Shape::Option(_) if whole.case() == 0 => "None".into(),
        Shape::Option(_) => format!("Some({})", joined(parts)),
        Shape::List(_) if shape.is_bytes() => plain(whole),
        Shape::List(_) | Shape::Set(_) => format!("[{}]", joined(parts)),
        Shape::Map(..) => format!(
            "{{{}}}",
            joined(parts.collect::<Vec<_>>().chunks(2).map(|pair| pair.join(": ")))
        ),
        Shape::Unit | Shape::Array(..) | Shape::Tuple(_) => format!("({})", joined(parts)),
        Shape::Scalar(_) | Shape::Bytes | Shape::Pending(_) => plain(whole),
    }
}

/// Returns the RON text of a scalar or of bytes. Returns an empty string for any other value, since
/// its text depends on its shape.
fn plain(value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Unsigned(number) => number.to_string(),
        Value::Signed(number) => number.to_string(),
        Value::F32(bits) => format!("{:?}", f32::from_bits(*bits)),
        Value::F64(bits) => format!("{:?}", f64::from_bits(*bits)),
        Value::Char(character) => format!("{character:?}"),
        Value::String(text) => format!("{text:?}"),
        Value::Bytes(bytes) => format!("{bytes:?}"),
        Value::Option(_) | Value::Seq(_) | Value::Map(_) | Value::Variant(..) => String::new(),
    }
}
