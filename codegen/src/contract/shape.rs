//! What a field or payload holds.

use std::fmt;

use super::{Checked, PendingId, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    pub signed: bool,
    pub bits: u32,
}

impl Int {
    pub fn max(self) -> u128 {
        u128::MAX >> (128 - self.bits + u32::from(self.signed))
    }

    pub fn min(self) -> i128 {
        if self.signed { i128::MIN >> (128 - self.bits) } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    Int(Int),
    F32,
    F64,
    Char,
    String,
}

impl Scalar {
    pub const U8: Self = Self::int(false, 8);
    pub const U16: Self = Self::int(false, 16);

    pub const NAMED: [(&str, Self); 15] = [
        ("bool", Self::Bool),
        ("u8", Self::U8),
        ("u16", Self::U16),
        ("u32", Self::int(false, 32)),
        ("u64", Self::int(false, 64)),
        ("u128", Self::int(false, 128)),
        ("i8", Self::int(true, 8)),
        ("i16", Self::int(true, 16)),
        ("i32", Self::int(true, 32)),
        ("i64", Self::int(true, 64)),
        ("i128", Self::int(true, 128)),
        ("f32", Self::F32),
        ("f64", Self::F64),
        ("char", Self::Char),
        ("string", Self::String),
    ];

    const fn int(signed: bool, bits: u32) -> Self {
        Self::Int(Int { signed, bits })
    }

    /// The size in bytes of a number.
    pub fn width(self) -> Option<usize> {
        match self {
            Self::Int(int) => Some(int.bits as usize / 8),
            Self::F32 => Some(4),
            Self::F64 => Some(8),
            Self::Bool | Self::Char | Self::String => None,
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = Self::NAMED.iter().find(|(_, scalar)| scalar == self);
        f.write_str(named.ok_or(fmt::Error)?.0)
    }
}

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
