//! Shapes: the type expressions of a contract, such as `list<option<u8>>`.
//!
//! A `match` on a `Shape` has no `_` arm, so that adding a variant gives a compile error at each
//! place that must handle it.

use std::sync::Arc;

use super::{AliasId, Checked, ConstantId, PendingId, Scalar, TypeId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar(Scalar),
    Unit,
    /// The shape `bytes`, which is another spelling of `list<u8>`.
    Bytes,
    Option(Box<Shape>),
    Result(Box<Shape>, Box<Shape>),
    List(Box<Shape>),
    Set(Box<Shape>),
    Map(Box<Shape>, Box<Shape>),
    /// A string, `bytes`, list, set or map with a greatest length, such as `string<16>`.
    Bounded(Box<Shape>, Length),
    Array(Box<Shape>, Length),
    Tuple(Vec<Shape>),
    Pending(PendingId),
    Named(TypeId),
    /// A use of an alias, with the shape that the alias stands for. It has the same values and
    /// bytes as that shape.
    Alias(AliasId, Arc<Shape>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Length {
    pub value: usize,
    /// The constant that gives this length, as in `string<MAX_NAME>`. It is `None` if the contract
    /// has a literal number.
    pub constant: Option<ConstantId>,
}

impl Shape {
    pub const BYTE: &Self = &Self::Scalar(Scalar::U8);
    pub const STRING: &Self = &Self::Scalar(Scalar::String);

    /// The shape that this alias finally stands for, or this shape itself if it is no alias.
    pub fn resolved(&self) -> &Self {
        self.aliased().map_or(self, |(_, shape)| shape.resolved())
    }

    /// If this shape is an alias, returns the alias and the shape in its definition.
    pub fn aliased(&self) -> Option<(AliasId, &Self)> {
        match self {
            Self::Alias(id, shape) => Some((*id, shape)),
            Self::Scalar(_) | Self::Unit | Self::Bytes | Self::Option(_) | Self::Result(..) => None,
            Self::List(_) | Self::Set(_) | Self::Map(..) | Self::Bounded(..) => None,
            Self::Array(..) | Self::Tuple(_) | Self::Pending(_) | Self::Named(_) => None,
        }
    }

    /// Calls `change` on every shape inside this one, innermost first, and then on this shape.
    pub fn change_parts(&mut self, change: &impl Fn(&mut Self)) {
        self.written_parts_mut().into_iter().for_each(|part| part.change_parts(change));
        change(self);
    }

    /// The shapes that are written directly inside this one, or the shape that this alias names.
    pub fn written_parts_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Option(part) | Self::List(part) | Self::Set(part) => vec![part],
            Self::Bounded(part, _) | Self::Array(part, _) => vec![part],
            Self::Result(first, second) | Self::Map(first, second) => vec![first, second],
            Self::Tuple(parts) => parts.iter_mut().collect(),
            Self::Alias(_, shape) => vec![Arc::make_mut(shape)],
            Self::Scalar(_) | Self::Unit | Self::Bytes | Self::Pending(_) | Self::Named(_) => {
                vec![]
            }
        }
    }

    pub fn is_alias(&self) -> bool {
        self.aliased().is_some()
    }

    /// Resolves aliases, and splits off the bound: `list<u8, 4>` gives `list<u8>` and 4.
    fn split_bound(&self) -> (&Self, Option<usize>) {
        match self {
            Self::Alias(_, shape) => shape.split_bound(),
            Self::Bounded(shape, bound) => (shape, Some(bound.value)),
            Self::Scalar(_) | Self::Unit | Self::Bytes | Self::Option(_) => (self, None),
            Self::Result(..) | Self::List(_) | Self::Set(_) | Self::Map(..) => (self, None),
            Self::Array(..) | Self::Tuple(_) | Self::Pending(_) | Self::Named(_) => (self, None),
        }
    }

    pub fn unbounded(&self) -> &Self {
        self.split_bound().0
    }

    pub fn bound(&self) -> Option<usize> {
        self.split_bound().1
    }

    /// Whether this is a string, with a bound or without.
    pub fn is_string(&self) -> bool {
        self.unbounded() == Self::STRING
    }

    /// Whether this is `bytes` or `list<u8>`, with a bound or without.
    pub fn is_bytes(&self) -> bool {
        self.list_entry().map(Self::resolved) == Some(Self::BYTE)
    }

    /// The shape of the entries, if this is a list or `bytes`.
    pub fn list_entry(&self) -> Option<&Shape> {
        match self {
            Self::Bytes => Some(Self::BYTE),
            Self::List(entry) => Some(entry),
            Self::Bounded(shape, _) => shape.list_entry(),
            Self::Alias(_, shape) => shape.list_entry(),
            Self::Scalar(_) | Self::Unit | Self::Option(_) | Self::Result(..) => None,
            Self::Set(_) | Self::Map(..) | Self::Array(..) | Self::Tuple(_) => None,
            Self::Pending(_) | Self::Named(_) => None,
        }
    }

    /// The shape of a map's keys or a set's entries, if this is a map or a set.
    pub fn key(&self) -> Option<&Shape> {
        match self {
            Self::Set(key) | Self::Map(key, _) => Some(key),
            Self::Bounded(shape, _) => shape.key(),
            Self::Alias(_, shape) => shape.key(),
            Self::Scalar(_) | Self::Unit | Self::Bytes | Self::Option(_) | Self::Result(..) => None,
            Self::List(_) | Self::Array(..) | Self::Tuple(_) => None,
            Self::Pending(_) | Self::Named(_) => None,
        }
    }

    pub fn is_set(&self) -> bool {
        self.key().is_some() && self.children().len() == 1
    }

    /// The shape of the content, if this is an option.
    pub fn option_content(&self) -> Option<&Shape> {
        match self {
            Self::Option(content) => Some(content),
            Self::Alias(_, shape) => shape.option_content(),
            Self::Scalar(_) | Self::Unit | Self::Bytes | Self::Result(..) | Self::List(_) => None,
            Self::Set(_) | Self::Map(..) | Self::Bounded(..) | Self::Array(..) => None,
            Self::Tuple(_) | Self::Pending(_) | Self::Named(_) => None,
        }
    }

    /// How many options are nested directly, such as 2 for `option<option<u8>>`.
    pub fn option_depth(&self) -> usize {
        std::iter::successors(self.option_content(), |shape| shape.option_content()).count()
    }

    /// The size of this shape in a packed (fixed-width) record, or `None` if such a record cannot
    /// hold it. It can hold only plain numbers and arrays of them.
    pub fn packed_size(&self) -> Option<usize> {
        match self {
            Self::Scalar(scalar) => scalar.packed_size(),
            Self::Array(entry, length) => Some(entry.packed_size()?.saturating_mul(length.value)),
            Self::Alias(_, shape) => shape.packed_size(),
            Self::Unit | Self::Bytes | Self::Option(_) | Self::Result(..) | Self::List(_) => None,
            Self::Set(_) | Self::Map(..) | Self::Bounded(..) => None,
            Self::Tuple(_) | Self::Pending(_) | Self::Named(_) => None,
        }
    }
}

/// The names of a result's two cases, indexed by their tag on the wire.
pub const RESULT_CASES: [&str; 2] = ["Ok", "Err"];

/// The outermost level of a shape's text. For `list<u8, 4>`, `word` is `list`, `shapes` holds `u8`,
/// and `length` is 4.
pub struct Spelling<'s> {
    pub word: String,
    pub shapes: Vec<&'s Shape>,
    pub length: Option<Length>,
}

impl Checked {
    pub fn spelling<'s>(&self, shape: &'s Shape) -> Spelling<'s> {
        let (word, shapes, length) = match shape {
            Shape::Scalar(scalar) => (scalar.to_string(), Vec::new(), None),
            Shape::Unit => ("unit".into(), Vec::new(), None),
            Shape::Bytes => ("bytes".into(), Vec::new(), None),
            Shape::Option(_) => ("option".into(), shape.children(), None),
            Shape::Result(..) => ("result".into(), shape.children(), None),
            Shape::List(_) => ("list".into(), shape.children(), None),
            Shape::Set(_) => ("set".into(), shape.children(), None),
            Shape::Map(..) => ("map".into(), shape.children(), None),
            Shape::Bounded(inner, bound) => {
                return Spelling { length: Some(*bound), ..self.spelling(inner) };
            }
            Shape::Array(_, length) => ("array".into(), shape.children(), Some(*length)),
            Shape::Tuple(_) => ("tuple".into(), shape.children(), None),
            Shape::Pending(id) => (format!("pending({})", self[*id].item.name), Vec::new(), None),
            Shape::Named(id) => (self[*id].item.name.clone(), Vec::new(), None),
            Shape::Alias(id, _) => (self[*id].item.name.clone(), Vec::new(), None),
        };
        Spelling { word, shapes, length }
    }

    /// The text of `shape`, with aliases and constants replaced by what they stand for.
    pub fn spell(&self, shape: &Shape) -> String {
        self.spell_through(shape, Shape::resolved)
    }

    /// The text of `shape`, with aliases kept as their names and constants replaced by their
    /// values.
    pub fn spell_with_aliases(&self, shape: &Shape) -> String {
        self.spell_through(shape, |shape| shape)
    }

    fn spell_through(&self, shape: &Shape, resolve: fn(&Shape) -> &Shape) -> String {
        let Spelling { word, shapes, length } = self.spelling(resolve(shape));
        let inner = shapes.into_iter().map(|shape| self.spell_through(shape, resolve));
        let inner: Vec<_> = inner.chain(length.map(|length| length.value.to_string())).collect();
        if inner.is_empty() { word } else { format!("{word}<{}>", inner.join(", ")) }
    }
}
