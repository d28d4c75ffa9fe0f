//! Reading a number, `bool`, `char` or string from its JSON form.

use std::str::FromStr;

use crate::contract::{Int, Scalar, Value};
use crate::json::Json;

pub fn read(scalar: Scalar, json: &Json) -> Option<Value> {
    let text = if let Json::String(text) = json { Some(text) } else { None };
    match scalar {
        Scalar::Bool => match json {
            Json::Bool(value) => Some(Value::Bool(*value)),
            _ => None,
        },
        Scalar::Int(int) => match json {
            Json::Number(digits) => read_int(int, digits),
            // An integer of 64 bits or more may also be given as a string, because many JSON
            // libraries would round it as a number.
            Json::String(digits) if int.bits >= 64 => read_int(int, digits),
            _ => None,
        },
        Scalar::F32 => {
            let nan = |bits| Some(f32::from_bits(u32::try_from(bits).ok()?));
            read_float(json, nan).map(|number| Value::F32(number.to_bits()))
        }
        Scalar::F64 => {
            let nan = |bits| Some(f64::from_bits(bits));
            read_float(json, nan).map(|number| Value::F64(number.to_bits()))
        }
        Scalar::Char => text?.parse().ok().map(Value::Char),
        Scalar::String => text.cloned().map(Value::String),
    }
}

/// Converts the key of a JSON object, which is always a string, to the JSON value of a map key of
/// type `scalar`. For example, `"5"` becomes the number 5 if `scalar` is an integer.
pub fn of_key(scalar: Scalar, key: &str) -> Json {
    match scalar {
        Scalar::Bool => key.parse().map_or_else(|_| Json::String(key.into()), Json::Bool),
        Scalar::Int(_) => Json::Number(key.into()),
        Scalar::F32 | Scalar::F64 | Scalar::Char | Scalar::String => Json::String(key.into()),
    }
}

fn read_int(int: Int, digits: &str) -> Option<Value> {
    let value = if int.signed {
        let range = int.min()..=int.max().cast_signed();
        digits.parse().ok().filter(|number| range.contains(number)).map(Value::Signed)
    } else {
        digits.parse().ok().filter(|number| *number <= int.max()).map(Value::Unsigned)
    };
    value.filter(|value| !int.nonzero || !value.is_zero())
}

fn read_float<F: FromStr + Copy + Into<f64>>(
    json: &Json,
    from_bits: impl Fn(u64) -> Option<F>,
) -> Option<F> {
    match json {
        Json::Number(digits) => {
            digits.parse().ok().filter(|number: &F| (*number).into().is_finite())
        }
        Json::String(word) if ["NaN", "Infinity", "-Infinity"].contains(&word.as_str()) => {
            word.parse().ok()
        }
        Json::String(word) => {
            let bits = u64::from_str_radix(word.strip_prefix("NaN:0x")?, 16).ok()?;
            from_bits(bits).filter(|number| (*number).into().is_nan())
        }
        _ => None,
    }
}

pub fn describe(scalar: Scalar) -> String {
    match scalar {
        Scalar::Bool => "`true` or `false`".into(),
        Scalar::Int(int) => {
            let but = if int.nonzero { ", but not 0" } else { "" };
            format!("a whole number from {} to {}{but} ({scalar})", int.min(), int.max())
        }
        Scalar::F32 | Scalar::F64 => format!(r#"a number that fits {scalar}, "NaN" or "Infinity""#),
        Scalar::Char => "a string of one character".into(),
        Scalar::String => "a string".into(),
    }
}
