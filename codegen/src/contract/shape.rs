//! What a field or payload holds.
//!
//! A `match` on a shape names every variant, so that the compiler finds it when one is added.

use super::{Checked, PendingId, Scalar, TypeId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar(Scalar),
    /// The same as `list<u8>` in all but its spelling.
    Bytes,
    Option(Box<Shape>),
    List(Box<Shape>),
    Map(Box<Shape>, Box<Shape>),
    Array(Box<Shape>, usize),
    Tuple(Vec<Shape>),
    Pending(PendingId),
    Named(TypeId),
}

impl Shape {
    pub const BYTE: &Self = &Self::Scalar(Scalar::U8);
    pub const STRING: &Self = &Self::Scalar(Scalar::String);

    /// Whether this is `bytes` or `list<u8>`.
    pub fn is_bytes(&self) -> bool {
        self.list_entry() == Some(Self::BYTE)
    }

    /// The entry of a list, or of `bytes`.
    pub fn list_entry(&self) -> Option<&Shape> {
        match self {
            Self::Bytes => Some(Self::BYTE),
            Self::List(entry) => Some(entry),
            Self::Scalar(_) | Self::Option(_) | Self::Map(..) | Self::Array(..) => None,
            Self::Tuple(_) | Self::Pending(_) | Self::Named(_) => None,
        }
    }

    /// What a container sorts its entries by.
    pub fn key(&self) -> Option<&Shape> {
        match self {
            Self::Map(key, _) => Some(key),
            Self::Scalar(_) | Self::Bytes | Self::Option(_) | Self::List(_) => None,
            Self::Array(..) | Self::Tuple(_) | Self::Pending(_) | Self::Named(_) => None,
        }
    }

    /// What an option holds when it is present.
    pub fn option_content(&self) -> Option<&Shape> {
        match self {
            Self::Option(content) => Some(content),
            Self::Scalar(_) | Self::Bytes | Self::List(_) | Self::Map(..) => None,
            Self::Array(..) | Self::Tuple(_) | Self::Pending(_) | Self::Named(_) => None,
        }
    }

    /// The size of this field of a packed record, if it can be one.
    pub fn packed_size(&self) -> Option<usize> {
        match self {
            Self::Scalar(scalar) => scalar.width(),
            Self::Array(entry, length) => Some(entry.packed_size()?.saturating_mul(*length)),
            Self::Bytes | Self::Option(_) | Self::List(_) | Self::Map(..) => None,
            Self::Tuple(_) | Self::Pending(_) | Self::Named(_) => None,
        }
    }
}

impl Checked {
    /// A shape as the contract writes it.
    pub fn spell(&self, shape: &Shape) -> String {
        let children = shape.children().into_iter().map(|child| self.spell(child));
        let inner = children.collect::<Vec<_>>().join(", ");
        match shape {
            Shape::Scalar(scalar) => scalar.to_string(),
            Shape::Bytes => "bytes".into(),
            Shape::Option(_) => format!("option<{inner}>"),
            Shape::List(_) => format!("list<{inner}>"),
            Shape::Map(..) => format!("map<{inner}>"),
            Shape::Array(_, length) => format!("array<{inner}, {length}>"),
            Shape::Tuple(_) => format!("tuple<{inner}>"),
            Shape::Pending(id) => format!("pending({})", self[*id].item.name),
            Shape::Named(id) => self[*id].item.name.clone(),
        }
    }
}
