//! A value of any shape: a default, or what a message holds.

use std::collections::BTreeMap;

use super::{Scalar, Shape};

/// A value without its names. It orders as the generated type does, so maps sort alike.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Bool(bool),
    Unsigned(u128),
    Signed(i128),
    /// Floats are kept as bits, so that every NaN equals itself and no other.
    F32(u32),
    F64(u64),
    Char(char),
    String(String),
    /// Both `bytes` and `list<u8>`.
    Bytes(Vec<u8>),
    Option(Option<Box<Value>>),
    /// Any other list, an array, a tuple, or every field of a record, removed ones too.
    Seq(Vec<Value>),
    Map(BTreeMap<Value, Value>),
    Variant(usize, Vec<Value>),
}

impl Value {
    pub fn zero(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Bool => Self::Bool(false),
            Scalar::Int(int) if int.signed => Self::Signed(0),
            Scalar::Int(_) => Self::Unsigned(0),
            Scalar::F32 => Self::F32(0),
            Scalar::F64 => Self::F64(0),
            Scalar::Char => Self::Char('\0'),
            Scalar::String => Self::String(String::new()),
        }
    }

    /// A value of the list shape `shape`.
    pub fn list(shape: &Shape, entries: Vec<Value>) -> Self {
        if !shape.is_bytes() {
            return Self::Seq(entries);
        }
        let bytes = entries.into_iter().filter_map(|entry| match entry {
            Self::Unsigned(byte) => u8::try_from(byte).ok(),
            _ => None,
        });
        Self::Bytes(bytes.collect())
    }

    /// The entries of a list, array or tuple, or the fields of a record or variant.
    pub fn items(&self) -> &[Value] {
        match self {
            Self::Seq(items) | Self::Variant(_, items) => items,
            _ => &[],
        }
    }

    /// The values directly inside this one, in wire order. Those of [`Self::Bytes`] are left out.
    pub fn children(&self) -> impl Iterator<Item = &Value> {
        let (content, map) = match self {
            Self::Option(content) => (content.as_deref(), None),
            Self::Map(map) => (None, Some(map)),
            _ => (None, None),
        };
        let entries = map.into_iter().flatten().flat_map(|(key, value)| [key, value]);
        self.items().iter().chain(content).chain(entries)
    }

    /// Which case of a sum this is.
    pub fn case(&self) -> usize {
        match self {
            Self::Option(content) => content.is_some().into(),
            Self::Variant(index, _) => *index,
            _ => 0,
        }
    }

    /// How many values this one is made of.
    pub fn parts(&self) -> usize {
        1 + self.children().map(Self::parts).sum::<usize>()
    }
}
