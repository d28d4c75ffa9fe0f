//! How to get between the bytes of a shape and its value.

use super::text::Path;
use crate::contract::{Checked, Field, Int, IntKind, PendingId, Scalar, Shape, TypeId, Value};

/// An array of up to this many numbers or strings is written out, as a tuple is.
const SHORT_ARRAY: usize = 4;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Step<'c> {
    /// That of the value. In an older format, the bytes may be those of a narrower one.
    pub shape: &'c Shape,
    pub kind: Kind<'c>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Kind<'c> {
    Unit,
    Bool,
    Int {
        wire: Int,
        held: Int,
    },
    F32,
    F64,
    Char,
    /// With its bound.
    String(Option<usize>),
    /// Bytes on the wire, and in the value too.
    Bytes(Count),
    Option {
        content: Box<Step<'c>>,
        /// The content could look absent, so a present one needs a wrapper.
        is_wrapped: bool,
        /// Without one, the format has just the content.
        has_tag: bool,
    },
    Result(Box<[Step<'c>; 2]>),
    Tuple(Vec<Step<'c>>),
    ShortArray(Box<Step<'c>>, usize),
    List {
        entry: Box<Step<'c>>,
        count: Count,
        /// The value is bytes, though the wire has a narrower entry.
        holds_bytes: bool,
    },
    Keyed(Box<Keyed<'c>>),
    Pending(PendingId),
    Named(TypeId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Count {
    Fixed(usize),
    /// It comes first, and may have a bound.
    Prefixed(Option<usize>),
}

/// A set or a map.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Keyed<'c> {
    pub key: Step<'c>,
    pub value: Option<Step<'c>>,
    pub bound: Option<usize>,
    /// If not, the keys stay in the order in which they came.
    pub sorts: bool,
}

impl<'c> Step<'c> {
    pub fn of(contract: &Checked, shape: &'c Shape) -> Self {
        Builder { contract, is_packed: false }.step(shape, shape)
    }

    /// For `field` as one of its revisions has it.
    pub fn of_revision(contract: &Checked, revision: &Field, field: &'c Field) -> Self {
        Builder { contract, is_packed: false }.step(&revision.shape, &field.shape)
    }

    pub fn packed(contract: &Checked, shape: &'c Shape) -> Self {
        Builder { contract, is_packed: true }.step(shape, shape)
    }

    /// Those of a tuple or short array that lies at `at`, each with its own path.
    pub fn elements(&self, at: &Path) -> Vec<(&Self, Path)> {
        match &self.kind {
            Kind::Tuple(parts) => {
                parts.iter().zip(0..).map(|(it, index)| (it, at.member(index))).collect()
            }
            Kind::ShortArray(entry, length) => {
                (0..*length).map(|index| (&**entry, at.entry(index))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Each value directly inside `value`, with its step. A named type is not entered.
    pub fn parts_of<'a>(&'a self, value: &'a Value) -> impl Iterator<Item = (&'a Self, &'a Value)> {
        let steps: Vec<&Self> = match &self.kind {
            Kind::Option { content, .. } => vec![content],
            Kind::Result(cases) => vec![&cases[value.case()]],
            Kind::Tuple(parts) => parts.iter().collect(),
            Kind::ShortArray(entry, _) | Kind::List { entry, .. } => vec![entry],
            Kind::Keyed(keyed) => [&keyed.key].into_iter().chain(&keyed.value).collect(),
            _ => Vec::new(),
        };
        steps.into_iter().cycle().zip(value.children())
    }

    /// Whether it has no parts that a codec goes into.
    pub fn is_leaf(&self) -> bool {
        match self.kind {
            Kind::Bool | Kind::Int { .. } | Kind::F32 | Kind::F64 => true,
            Kind::Char | Kind::String(_) | Kind::Bytes(_) => true,
            Kind::Unit | Kind::Option { .. } | Kind::Result(_) | Kind::Tuple(_) => false,
            Kind::ShortArray(..) | Kind::List { .. } | Kind::Keyed(_) => false,
            Kind::Pending(_) | Kind::Named(_) => false,
        }
    }
}

struct Builder<'a> {
    contract: &'a Checked,
    is_packed: bool,
}

impl Builder<'_> {
    fn step<'c>(&self, wire: &Shape, shape: &'c Shape) -> Step<'c> {
        Step { shape, kind: self.kind(wire, shape, shape.bound().is_none()) }
    }

    /// `wire` widens to `held`, so the two have the same parts but for options that `held` adds.
    fn kind<'c>(&self, wire: &Shape, held: &'c Shape, sorts: bool) -> Kind<'c> {
        let part = |index: usize| self.step(wire.children()[index], held.children()[index]);
        let repeated = |count| {
            let entry = part(0);
            let holds_bytes = held.children()[0].resolved() == Shape::BYTE;
            if holds_bytes && wire.children()[0].resolved() == Shape::BYTE {
                return Kind::Bytes(count);
            }
            match count {
                Count::Fixed(length @ 1..=SHORT_ARRAY)
                    if !holds_bytes && entry.shape.leaf().is_some() =>
                {
                    Kind::ShortArray(Box::new(entry), length)
                }
                _ => Kind::List { entry: Box::new(entry), count, holds_bytes },
            }
        };
        let keyed = |value| {
            Kind::Keyed(Box::new(Keyed { key: part(0), value, bound: wire.bound(), sorts }))
        };
        match held {
            Shape::Scalar(scalar) => self.scalar(wire, *scalar),
            Shape::Unit => Kind::Unit,
            Shape::Option(content) => {
                let has_tag = wire.option_depth() == held.option_depth();
                let content = if has_tag { part(0) } else { self.step(wire, content) };
                let is_wrapped = self.contract.is_nullable(content.shape);
                Kind::Option { content: Box::new(content), is_wrapped, has_tag }
            }
            Shape::Result(..) => Kind::Result(Box::new([part(0), part(1)])),
            Shape::Tuple(elements) => Kind::Tuple((0..elements.len()).map(part).collect()),
            Shape::Bytes | Shape::List(_) => repeated(Count::Prefixed(wire.bound())),
            Shape::Array(_, length) => repeated(Count::Fixed(length.value)),
            Shape::Set(_) => keyed(None),
            Shape::Map(..) => keyed(Some(part(1))),
            Shape::Bounded(inner, _) => self.kind(wire, inner, sorts),
            Shape::Alias(_, inner) => self.kind(wire, inner, sorts),
            Shape::Pending(id) => Kind::Pending(*id),
            Shape::Named(id) => Kind::Named(*id),
        }
    }

    fn scalar(&self, wire: &Shape, scalar: Scalar) -> Kind<'static> {
        match scalar {
            Scalar::Bool => Kind::Bool,
            Scalar::Int(held) if self.is_packed && held.is_varint() => {
                Kind::Int { wire: Int { kind: IntKind::LittleEndian, ..held }, held }
            }
            Scalar::Int(held) => Kind::Int { wire: wire.int().unwrap_or(held), held },
            Scalar::F32 => Kind::F32,
            Scalar::F64 => Kind::F64,
            Scalar::Char => Kind::Char,
            Scalar::String => Kind::String(wire.bound()),
        }
    }
}
