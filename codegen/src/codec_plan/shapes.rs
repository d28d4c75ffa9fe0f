//! How to read and write one value of a shape.

use crate::contract::{Checked, Int, IntKind, PendingId, Scalar, Shape, TypeId, Value};

/// How to read and write one value of a type expression such as `list<option<u8>>`. It does not
/// describe the fields of a struct or enum in that expression, which has its own `TypePlan`.
#[derive(Clone)]
pub struct ShapePlan<'c> {
    /// The shape of the value in memory, which a reader returns and a writer takes.
    pub shape: &'c Shape,
    /// The shape that the value is encoded as. It is narrower than `shape` for a field in an older
    /// format, such as a `u8` that has since become a `u16`.
    pub wire: &'c Shape,
    pub encoding: Encoding<'c>,
}

/// How a value is laid out in bytes, with a [`ShapePlan`] for each value inside it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Encoding<'c> {
    /// The value is encoded in zero bytes.
    Unit,
    Primitive(Primitive),
    Option {
        content: Box<ShapePlan<'c>>,
        /// Whether the option's content can itself be null, as in `option<option<u8>>`. A language
        /// that uses null for an absent option must then wrap a present one.
        is_content_nullable: bool,
        /// Whether the bytes start with the option's tag. They do not in an older format in which
        /// the value was not yet optional. A reader then reads just the content, as a present
        /// option.
        has_tag: bool,
    },
    /// A `result`: a tag, then the `Ok` or the `Err` content. Holds how to encode each of the two.
    Result(Box<[ShapePlan<'c>; 2]>),
    Tuple(Vec<ShapePlan<'c>>),
    /// A list or array that is encoded entry by entry. A plain byte string is [`Primitive::Bytes`]
    /// instead.
    List {
        entry: Box<ShapePlan<'c>>,
        count: Count,
        /// Whether the list is a byte string in memory, although it must be encoded entry by entry.
        /// That happens when an older format version has narrower entries, such as `nonzero<u8>`.
        holds_bytes: bool,
    },
    Keyed(Box<KeyedPlan<'c>>),
    /// A placeholder for a type that the contract does not describe yet. Reading or writing it is
    /// an error.
    Pending(PendingId),
    Named(TypeId),
}

/// A value that the runtime's reader or writer handles in a single call, such as an integer, a
/// string or a byte string.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Primitive {
    Bool,
    /// An integer. It is encoded as `wire`, and has the type `held` in memory, which may be wider.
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
    /// The fixed length of an array, which is not written in the bytes.
    Fixed(usize),
    /// The number of entries is written as a varint before them. This holds the maximum number, if
    /// the list has a bound.
    Prefixed(Option<usize>),
}

/// How to read and write a set or a map.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct KeyedPlan<'c> {
    pub key: ShapePlan<'c>,
    /// How to read and write a map's values. `None` for a set, which has only keys.
    pub value: Option<ShapePlan<'c>>,
    pub bound: Option<usize>,
    /// Whether the entries are sorted by key. A bounded map or set is not sorted, and keeps its
    /// entries in insertion order.
    pub sorts: bool,
}

impl<'c> ShapePlan<'c> {
    pub fn new(contract: &Checked, shape: &'c Shape) -> Self {
        Self::carried(contract, shape, shape)
    }

    /// Returns how to read and write a value of `shape` that is encoded as `wire`. `wire` is the
    /// same shape, or a narrower one from an older format, such as `u8` for a `u16`.
    pub fn carried(contract: &Checked, wire: &'c Shape, shape: &'c Shape) -> Self {
        ShapePlanner { contract, is_packed: false }.plan(wire, shape)
    }

    /// Returns how to read and write a field of a packed record, in which every integer has a fixed
    /// width and none is a varint.
    pub fn packed(contract: &Checked, shape: &'c Shape) -> Self {
        ShapePlanner { contract, is_packed: true }.plan(shape, shape)
    }

    pub fn primitive(&self) -> Option<Primitive> {
        if let Encoding::Primitive(primitive) = self.encoding { Some(primitive) } else { None }
    }

    /// Returns the integer type that the value is encoded as, or `None` if the value is not an
    /// integer.
    pub fn wire_int(&self) -> Option<Int> {
        if let Primitive::Int { wire, .. } = self.primitive()? { Some(wire) } else { None }
    }

    /// Returns each value directly inside `value`, such as a list's entries, with how to read and
    /// write it. Returns nothing for a value of a named type.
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

/// Two [`ShapePlan`]s are equal if they turn the same bytes into the same value. `wire` is not
/// compared, since different shapes, such as an alias and its target, can have the same bytes.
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
    /// Returns an integer that is encoded as `int` and also has that type in memory.
    pub fn int(int: Int) -> Self {
        Self::Int { wire: int, held: int }
    }
}

struct ShapePlanner<'a> {
    contract: &'a Checked,
    is_packed: bool,
}

impl ShapePlanner<'_> {
    fn plan<'c>(&self, wire: &'c Shape, shape: &'c Shape) -> ShapePlan<'c> {
        ShapePlan { shape, wire, encoding: self.encoding(wire, shape, shape.bound().is_none()) }
    }

    /// Returns how to encode a value whose type is `held` in memory and `wire` in the bytes. `wire`
    /// is the same or narrower, as `list<u8>` is for `list<option<u16>>`, so the two nest alike
    /// except for options that `held` adds. `sorts` is whether a map's or set's entries are sorted
    /// by key.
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
