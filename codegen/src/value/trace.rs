//! The record that a decoder keeps of where each value lies in a message.

use std::ops::Range;

use crate::contract::{Measure, Value};

/// One value, tag or length that the decoder read. `--explain` prints a row for each.
#[derive(Debug)]
pub struct TraceEntry {
    pub bytes: Range<usize>,
    pub path: String,
    pub text: String,
    /// What the contract says of the value beyond `text`, such as `= 21.5 °C`. It may be empty.
    pub note: String,
    /// True if `text` is a variant's name, `Ok`, `Err`, or `ignored` for trailing bytes. False if
    /// `text` is decoded data, which stays the same when a field or variant is renamed.
    pub is_name: bool,
    pub numeric: Option<Numeric>,
    /// The units and scale of the numbers in `numeric`.
    pub measure: Option<Box<Measure>>,
}

/// The numbers that a [`TraceEntry`] holds, before they are scaled.
#[derive(Clone, Copy, Debug)]
pub enum Numeric {
    /// An integer, a float, or a `bool` as 0 or 1.
    One(f64),
    /// A list or array of this many `u8`, which are the last of the entry's bytes.
    Bytes(usize),
}

impl TraceEntry {
    pub fn new(bytes: Range<usize>, path: &str, text: String) -> Self {
        let path = path.into();
        Self {
            bytes,
            path,
            text,
            note: String::new(),
            is_name: false,
            numeric: None,
            measure: None,
        }
    }
}

/// Adds a field's name, or an index such as `[2]`, to the end of a value's `path`.
pub fn push_member(path: &mut String, member: &str) {
    let needs_a_dot = !path.is_empty() && !member.is_empty() && !member.starts_with('[');
    path.extend([if needs_a_dot { "." } else { "" }, member]);
}

impl Numeric {
    /// `value` is a scalar, or a list or array of `u8`.
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Bool(is_true) => Some(Self::One(u8::from(*is_true).into())),
            Value::Bytes(bytes) => Some(Self::Bytes(bytes.len())),
            Value::Seq(_) => Some(Self::Bytes(value.children().count())),
            _ => value.to_f64().map(Self::One),
        }
    }
}
