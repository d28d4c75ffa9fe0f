//! The plan for one value of a shape.

use crate::contract::{Checked, Int, IntKind, PendingId, Scalar, Shape, TypeId, Value};

/// How to read and write one value. A named type inside it has its own plan.
#[derive(Clone)]
pub struct ShapePlan<'c> {
    /// The shape of the value.
    pub shape: &'c Shape,
    /// The shape of the bytes. It is narrower than `shape` for a field in an older format.
    pub wire: &'c Shape,
    pub encoding: Encoding<'c>,
}

/// The bytes of a value, with a plan for each of its parts.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Encoding<'c> {
    /// No bytes.
    Unit,
    Primitive(Primitive),
    Option {
        content: Box<ShapePlan<'c>>,
        /// Whether the content can itself be null. A language that uses null for an absent option
        /// must then wrap a present one.
        is_content_nullable: bool,
        /// False in an older format that has just the content, which is read as a present option.
        has_tag: bool,
    },
    /// A tag, then the `Ok` or the `Err` content.
    Result(Box<[ShapePlan<'c>; 2]>),
    Tuple(Vec<ShapePlan<'c>>),
    /// A list or array that is not just bytes.
    List {
        entry: Box<ShapePlan<'c>>,
        count: Count,
        /// Whether the value is bytes although the wire has narrower entries, such as `nonzero<u8>`.
        holds_bytes: bool,
    },
    Keyed(Box<KeyedPlan<'c>>),
    /// A part that is not described yet. Reading or writing it is an error.
    Pending(PendingId),
    Named(TypeId),
}

/// A value that one call of a runtime's reader or writer handles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Primitive {
    Bool,
    /// `wire` is the integer in the bytes, and `held` the one in the value, which may be wider.
    Int {
        wire: Int,
        held: Int,
    },
    F32,
    F64,
    Char,
    /// A string, with its bound in bytes if it has one.
    String(Option<usize>),
    /// `bytes`, or a list or array of `u8`.
    Bytes(Count),
}

/// How many entries a list or array has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Count {
    /// An array's length, which is not on the wire.
    Fixed(usize),
    /// A varint before the entries, with its bound if it has one.
    Prefixed(Option<usize>),
}

/// How to read and write a set or a map.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct KeyedPlan<'c> {
    pub key: ShapePlan<'c>,
    /// `None` for a set.
    pub value: Option<ShapePlan<'c>>,
    pub bound: Option<usize>,
    /// Whether the entries are sorted by key. A bounded collection keeps their order of arrival.
    pub sorts: bool,
}

impl<'c> ShapePlan<'c> {
    pub fn new(contract: &Checked, shape: &'c Shape) -> Self {
        Self::carried(contract, shape, shape)
    }

    /// The plan for a value of `shape` whose bytes are those of `wire`, which widens to `shape`.
    pub fn carried(contract: &Checked, wire: &'c Shape, shape: &'c Shape) -> Self {
        Planner { contract, is_packed: false }.plan(wire, shape)
    }

    /// The plan for a field of a packed record, in which every integer has its full width.
    pub fn packed(contract: &Checked, shape: &'c Shape) -> Self {
        Planner { contract, is_packed: true }.plan(shape, shape)
    }

    pub fn primitive(&self) -> Option<Primitive> {
        if let Encoding::Primitive(primitive) = self.encoding { Some(primitive) } else { None }
    }

    /// The integer in the bytes, if the value is an integer.
    pub fn wire_int(&self) -> Option<Int> {
        if let Primitive::Int { wire, .. } = self.primitive()? { Some(wire) } else { None }
    }

    /// Each value directly inside `value`, with its plan. A named type is not entered.
    pub fn parts_of<'a>(&'a self, value: &'a Value) -> impl Iterator<Item = (&'a Self, &'a Value)> {
        let plans: Vec<&Self> = match &self.encoding {
            Encoding::Option { content, .. } => vec![content],
            Encoding::Result(cases) => vec![&cases[value.case()]],
            Encoding::Tuple(parts) => parts.iter().collect(),
            Encoding::List { entry, .. } => vec![entry],
            Encoding::Keyed(keyed) => [&keyed.key].into_iter().chain(&keyed.value).collect(),
            Encoding::Unit | Encoding::Primitive(_) => Vec::new(),
            Encoding::Pending(_) | Encoding::Named(_) => Vec::new(),
        };
        plans.into_iter().cycle().zip(value.children())
    }
}

/// Plans are equal if they turn the same bytes into the same value, however `wire` is spelt.
impl PartialEq for ShapePlan<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.encoding == other.encoding
    }
}

impl Eq for ShapePlan<'_> {}

impl std::hash::Hash for ShapePlan<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.shape, &self.encoding).hash(state);
    }
}

impl Primitive {
    /// An integer that has the same range in the bytes and in the value.
    pub fn int(int: Int) -> Self {
        Self::Int { wire: int, held: int }
    }
}

struct Planner<'a> {
    contract: &'a Checked,
    is_packed: bool,
}

impl Planner<'_> {
    fn plan<'c>(&self, wire: &'c Shape, shape: &'c Shape) -> ShapePlan<'c> {
        ShapePlan { shape, wire, encoding: self.encoding(wire, shape, shape.bound().is_none()) }
    }

    /// `wire` widens to `held`, so the two have the same parts, except for options that `held` adds.
    fn encoding<'c>(&self, wire: &'c Shape, held: &'c Shape, sorts: bool) -> Encoding<'c> {
        let part = |index: usize| self.plan(wire.children()[index], held.children()[index]);
        let list = |count| {
            let entry = part(0);
            let holds_bytes = entry.shape.resolved() == Shape::BYTE;
            if holds_bytes && entry.wire.resolved() == Shape::BYTE {
                return Encoding::Primitive(Primitive::Bytes(count));
            }
            Encoding::List { entry: Box::new(entry), count, holds_bytes }
        };
        let keyed = |value| {
            Encoding::Keyed(Box::new(KeyedPlan { key: part(0), value, bound: wire.bound(), sorts }))
        };
        match held {
            Shape::Scalar(scalar) => Encoding::Primitive(self.scalar(wire, *scalar)),
            Shape::Unit => Encoding::Unit,
            Shape::Option(content) => {
                let has_tag = wire.option_depth() == held.option_depth();
                let content = if has_tag { part(0) } else { self.plan(wire, content) };
                let is_content_nullable = self.contract.is_nullable(content.shape);
                Encoding::Option { content: Box::new(content), is_content_nullable, has_tag }
            }
            Shape::Result(..) => Encoding::Result(Box::new([part(0), part(1)])),
            Shape::Tuple(elements) => Encoding::Tuple((0..elements.len()).map(part).collect()),
            Shape::Bytes | Shape::List(_) => list(Count::Prefixed(wire.bound())),
            Shape::Array(_, length) => list(Count::Fixed(length.value)),
            Shape::Set(_) => keyed(None),
            Shape::Map(..) => keyed(Some(part(1))),
            Shape::Bounded(inner, _) => self.encoding(wire, inner, sorts),
            Shape::Alias(_, inner) => self.encoding(wire, inner, sorts),
            Shape::Pending(id) => Encoding::Pending(*id),
            Shape::Named(id) => Encoding::Named(*id),
        }
    }

    fn scalar(&self, wire: &Shape, scalar: Scalar) -> Primitive {
        match scalar {
            Scalar::Bool => Primitive::Bool,
            Scalar::Int(held) if self.is_packed && held.is_varint() => {
                Primitive::Int { wire: Int { kind: IntKind::LittleEndian, ..held }, held }
            }
            Scalar::Int(held) => Primitive::Int { wire: wire.int().unwrap_or(held), held },
            Scalar::F32 => Primitive::F32,
            Scalar::F64 => Primitive::F64,
            Scalar::Char => Primitive::Char,
            Scalar::String => Primitive::String(wire.bound()),
        }
    }
}
