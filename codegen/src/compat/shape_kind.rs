//! What a shape is, apart from its aliases, its bound and what it holds.

use super::pair::Pair;
use crate::contract::{Checked, PendingId, Scalar, Shape, TypeDef, TypeId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ShapeKind {
    Pending(PendingId),
    Scalar(Scalar),
    Option,
    Result,
    List,
    Set,
    Map,
    Array { length: usize },
    Tuple,
    Record(TypeId),
    Enum(TypeId),
}

impl ShapeKind {
    pub fn of(contract: &Checked, shape: &Shape) -> Self {
        match shape {
            Shape::Pending(id) => Self::Pending(*id),
            Shape::Scalar(scalar) => Self::Scalar(*scalar),
            Shape::Option(_) => Self::Option,
            Shape::Bytes | Shape::List(_) => Self::List,
            Shape::Result(..) => Self::Result,
            Shape::Set(_) => Self::Set,
            Shape::Map(..) => Self::Map,
            Shape::Bounded(shape, _) => Self::of(contract, shape),
            Shape::Alias(_, shape) => Self::of(contract, shape),
            Shape::Array(_, length) => Self::Array { length: length.value },
            Shape::Unit | Shape::Tuple(_) => Self::Tuple,
            Shape::Named(id) if contract[*id].body.is_enum() => Self::Enum(*id),
            Shape::Named(id) => Self::Record(*id),
        }
    }

    /// Whether the shape has no bytes of its own, and only puts its members one after another.
    pub fn is_group(self) -> bool {
        matches!(self, Self::Array { .. } | Self::Tuple | Self::Record(_))
    }
}

impl<'c> Pair<&'c Checked> {
    pub fn kinds(self, shapes: Pair<&Shape>) -> Pair<ShapeKind> {
        Pair::from_fn(|side| ShapeKind::of(self[side], shapes[side]))
    }

    pub fn defs(self, ids: Pair<TypeId>) -> Pair<&'c TypeDef> {
        Pair::from_fn(|side| &self[side][ids[side]])
    }
}
