//! What a shape is, as far as comparing goes. Two of one kind are compared by what they hold.

use crate::contract::{Checked, Scalar, Shape, TypeId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Pending,
    Scalar(Scalar),
    Option,
    List,
    Map,
    Array { length: usize },
    Tuple,
    Record(TypeId),
    Enum(TypeId),
}

impl Kind {
    pub fn of(contract: &Checked, shape: &Shape) -> Self {
        match shape {
            Shape::Pending(_) => Self::Pending,
            Shape::Scalar(scalar) => Self::Scalar(*scalar),
            Shape::Option(_) => Self::Option,
            Shape::Bytes | Shape::List(_) => Self::List,
            Shape::Map(..) => Self::Map,
            Shape::Array(_, length) => Self::Array { length: *length },
            Shape::Tuple(_) => Self::Tuple,
            Shape::Named(id) if contract[*id].body.is_enum() => Self::Enum(*id),
            Shape::Named(id) => Self::Record(*id),
        }
    }

    pub fn is_grouping(self) -> bool {
        matches!(self, Self::Array { .. } | Self::Tuple | Self::Record(_))
    }

    /// Whether each of its values is also one of `wider`, with the same postcard bytes.
    pub fn widens_to(self, wider: Self) -> bool {
        match (self, wider) {
            (Self::Scalar(narrow), Self::Scalar(wider)) => narrow.widens_to(wider),
            // It has no values.
            (Self::Pending, _) => true,
            _ => false,
        }
    }
}
