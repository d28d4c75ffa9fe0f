//! What a field or payload holds.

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
    pub const U8: Self = Self::Scalar(Scalar::U8);

    /// Whether this is `bytes` or `list<u8>`.
    pub fn is_bytes(&self) -> bool {
        self.list_entry() == Some(&Self::U8)
    }

    /// The entry of a list, or of `bytes`.
    pub fn list_entry(&self) -> Option<&Shape> {
        static BYTE: Shape = Shape::U8;
        match self {
            Self::Bytes => Some(&BYTE),
            Self::List(entry) => Some(entry),
            _ => None,
        }
    }

    /// The shapes written directly inside this one.
    pub fn children(&self) -> Vec<&Shape> {
        match self {
            Self::Option(inner) | Self::List(inner) | Self::Array(inner, _) => vec![inner],
            Self::Map(key, value) => vec![key, value],
            Self::Tuple(elements) => elements.iter().collect(),
            Self::Scalar(_) | Self::Bytes | Self::Pending(_) | Self::Named(_) => Vec::new(),
        }
    }

    /// This shape and all written inside it, outermost first. Named types are not entered.
    pub fn parts(&self) -> Vec<&Shape> {
        let inner = self.children().into_iter().flat_map(Self::parts);
        [self].into_iter().chain(inner).collect()
    }

    /// The named types that are written in this shape.
    pub fn named_types(&self) -> impl Iterator<Item = TypeId> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Named(id) => Some(*id),
            _ => None,
        })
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
