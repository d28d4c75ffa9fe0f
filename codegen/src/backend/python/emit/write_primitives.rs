//! Generating the Python statements that write one number, `bool`, string or byte string.
//!
//! A function call is slow in Python, so the statements have a shortcut for the common case, such
//! as a small `int`. Any other value goes to a method of the runtime's `Writer`.

use super::file::File;
use super::inline::{ONE_BYTE_LIMIT, is_one_byte_when_small, short_length_limit};
use super::syntax::{if_chain, if_else, int_method};
use crate::backend::scripting::{ErrorPath, Operand, bound};
use crate::codec_plan::{Count, Primitive};
use crate::contract::Int;

/// A varint takes at most two bytes if it is less than this.
const TWO_BYTE_LIMIT: usize = ONE_BYTE_LIMIT * ONE_BYTE_LIMIT;

/// Returns the Python statement that checks and writes `value`.
pub fn primitive(
    file: &File<'_, '_>,
    primitive: Primitive,
    value: &Operand,
    at: &ErrorPath,
) -> String {
    let general = [writer_method(primitive, &value.to_string(), &at.to_string())];
    let append = |byte: &str| format!("out.append({byte})");
    let extend = |bytes: &str| format!("out += {bytes}");
    let shortcuts = match primitive {
        _ if !value.is_plain_access => Vec::new(),
        Primitive::Bool => vec![
            (format!("{value} is False"), vec![append("0")]),
            (format!("{value} is True"), vec![append("1")]),
        ],
        Primitive::Int { wire, .. } if wire.is_varint() && !wire.nonzero => {
            vec![short_varint(wire, value)]
        }
        Primitive::Int { wire, .. } if is_one_byte_when_small(wire) => {
            let least = u8::from(wire.nonzero);
            let limit = if wire.is_varint() { ONE_BYTE_LIMIT } else { 0x100 };
            let fits = format!("type(number := {value}) is int and {least} <= number < {limit}");
            vec![(fits, vec![append("number")])]
        }
        // The comparisons leave out a NaN, whose bits need care, and a number too large for an `f32`.
        Primitive::F32 => vec![(
            format!("type(real := {value}) is float and -3e38 < real < 3e38"),
            vec![extend(&format!("{}(real)", file.import("pack_f32")))],
        )],
        Primitive::F64 => vec![(
            format!("type(real := {value}) is float"),
            vec![extend(&format!("{}(real)", file.import("pack_f64")))],
        )],
        Primitive::String(max) => {
            let is_short = format!("(length := len(text)) < {}", short_length_limit(max));
            vec![(
                format!("type(text := {value}) is str and {is_short} and text.isascii()"),
                vec![append("length"), extend("text.encode()")],
            )]
        }
        _ => Vec::new(),
    };
    if_chain(&shortcuts, &general)
}

/// Returns the Python condition that `value` is an `int` whose varint takes one or two bytes, and
/// the statements that then write it.
fn short_varint(int: Int, value: &Operand) -> (String, Vec<String>) {
    let half = TWO_BYTE_LIMIT / 2;
    let (fits, zigzag) = match int.signed {
        true => (
            format!("-{half} <= number < {half}"),
            Some("number = 2 * number if number >= 0 else -2 * number - 1".into()),
        ),
        false => (format!("0 <= number < {TWO_BYTE_LIMIT}"), None),
    };
    let write = if_else(
        &format!("number < {ONE_BYTE_LIMIT}"),
        &["out.append(number)".into()],
        &["out.append(number & 0x7F | 0x80)".into(), "out.append(number >> 7)".into()],
    );
    (
        format!("type(number := {value}) is int and {fits}"),
        zigzag.into_iter().chain([write]).collect(),
    )
}

/// Returns the call of the `Writer` method that writes the expression `value` as `primitive`, such
/// as an integer or a string. `at` is the expression for the path to report in an error.
pub fn writer_method(primitive: Primitive, value: &str, at: &str) -> String {
    match primitive {
        Primitive::Bool => format!("w.boolean({value}, {at})"),
        Primitive::Int { wire, .. } => {
            let value =
                if wire.nonzero { format!("w.nonzero({value}, {at})") } else { value.into() };
            let (method, arguments) = int_method(wire);
            format!("w.{method}({value}, {arguments}{at})")
        }
        Primitive::F32 => format!("w.f32({value}, {at})"),
        Primitive::F64 => format!("w.f64({value}, {at})"),
        Primitive::Char => format!("w.char({value}, {at})"),
        Primitive::String(max) => format!("w.string({value}, {at}{})", bound(max)),
        Primitive::Bytes(Count::Prefixed(max)) => {
            format!("w.byte_list({value}, {at}{})", bound(max))
        }
        Primitive::Bytes(Count::Fixed(length)) => format!("w.byte_array({value}, {length}, {at})"),
    }
}
