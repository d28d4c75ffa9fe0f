//! Values whose shape is known only at run time, and their forms as JSON and as bytes.

mod codec;
mod decode;
mod encode;
mod from_json;
mod sample;
mod to_json;

use std::collections::BTreeMap;

pub use self::codec::{Codec, Described};
pub use self::decode::Step;
pub use self::from_json::{FromJsonError, from_json};
pub use self::sample::{Route, Sampler};
pub use self::to_json::AsJson;
use crate::contract::{Scalar, Shape};
use crate::runtime::wire::memory::map_nodes;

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

    /// The memory that it takes, besides its own size.
    pub fn heap_size(&self) -> usize {
        let whole = |part: &Self| size_of::<Self>() + part.heap_size();
        match self {
            Self::String(text) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
            Self::Option(Some(inner)) => whole(inner),
            Self::Map(map) => {
                let (nodes, size) = map_nodes(map.len(), 2 * size_of::<Self>());
                let parts = map.iter().map(|(key, value)| key.heap_size() + value.heap_size());
                nodes * size + parts.sum::<usize>()
            }
            _ => self.items().iter().map(whole).sum(),
        }
    }

    /// How many values this one is made of.
    pub fn parts(&self) -> usize {
        1 + match self {
            Self::Option(Some(inner)) => inner.parts(),
            Self::Map(map) => map.iter().map(|(key, value)| key.parts() + value.parts()).sum(),
            _ => self.items().iter().map(Self::parts).sum(),
        }
    }
}
