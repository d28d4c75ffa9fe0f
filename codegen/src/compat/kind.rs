//! What a shape is, as far as comparing goes. Two of one kind are compared by their bounds,
//! and by what they hold.

use crate::contract::{Checked, Scalar, Shape, TypeId};

/// How a value starts on the wire, however it is spelt or grouped, such as `list`, `u8`.
pub type Outline = Vec<String>;

pub fn outline<'c>(contract: &'c Checked, shape: &'c Shape) -> Outline {
    // Far enough to tell shapes apart, and an end to recursion.
    const MOST_STEPS: usize = 32;
    let first_part = |shape: &&'c Shape| match Kind::of(contract, shape) {
        Kind::Record(id) => Some(&contract[id].body.fields().next()?.shape),
        _ => shape.children().first().copied(),
    };
    let parts = std::iter::successors(Some(shape), first_part).take(MOST_STEPS);
    let words = parts.filter_map(|part| match Kind::of(contract, part) {
        Kind::Array { .. } | Kind::Tuple | Kind::Record(_) => None,
        Kind::Scalar(scalar) => Some(scalar.to_string()),
        Kind::Option | Kind::Result | Kind::Enum(_) | Kind::Pending => Some("choice".into()),
        Kind::List | Kind::Set | Kind::Map => Some("list".into()),
    });
    words.collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Pending,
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

impl Kind {
    pub fn of(contract: &Checked, shape: &Shape) -> Self {
        match shape {
            Shape::Pending(_) => Self::Pending,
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
