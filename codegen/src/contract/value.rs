//! A value of any shape: a default, or what a message holds.

use std::cmp::Ordering;
use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

use super::{Scalar, Shape};

/// A value of any shape. It stores no field or variant names. Values sort as the generated Rust
/// types do, so that both write a map in the same order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Bool(bool),
    Unsigned(u128),
    Signed(i128),
    /// The bits of an `f32`. Comparing bits makes a NaN equal to itself.
    F32(u32),
    F64(u64),
    Char(char),
    String(String),
    /// A value of `bytes` or `list<u8>`.
    Bytes(Vec<u8>),
    Option(Option<Box<Value>>),
    /// The parts of a set, an array, a tuple or a list that is not bytes; all the fields of a
    /// record, including removed ones; or the alternating keys and values of a bounded map.
    Seq(Items),
    Map(BTreeMap<Value, Value>),
    /// A variant of an enum or a case of a result, with its fields.
    Variant(Case, Items),
}

/// Identifies the variant of an enum value. It holds both the variant's index and its rank by
/// discriminant, so that values can be sorted without looking up their type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Case {
    /// The variant's position when the enum's variants are sorted by discriminant. Values of the
    /// enum sort by this.
    pub rank: u32,
    pub index: u32,
}

impl Case {
    /// Returns the `Case` of the variant at `index`, for an enum with no explicit discriminants,
    /// whose variants therefore sort by index.
    pub fn at(index: usize) -> Self {
        Self { rank: index as u32, index: index as u32 }
    }
}

impl Value {
    /// The simplest value of `scalar`: `false`, zero or an empty string, and 1 for a nonzero
    /// integer.
    pub fn minimal(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Bool => Self::Bool(false),
            Scalar::Int(int) if int.signed => Self::Signed(int.nonzero.into()),
            Scalar::Int(int) => Self::Unsigned(int.nonzero.into()),
            Scalar::F32 => Self::F32(0),
            Scalar::F64 => Self::F64(0),
            Scalar::Char => Self::Char('\0'),
            Scalar::String => Self::String(String::new()),
        }
    }

    pub fn seq(items: Vec<Value>) -> Self {
        Self::Seq(items.into())
    }

    /// A value of a result: `Ok(content)` if `index` is 0, and `Err(content)` if it is 1.
    pub fn result(index: usize, content: Value) -> Self {
        Self::Variant(Case::at(index), vec![content].into())
    }

    /// Builds a value of the set or map `shape` from `(key, value)` entries, where `value` is
    /// `None` for a set. A repeated key keeps its last value. A collection with a maximum length
    /// keeps its keys in insertion order, as `heapless` does, and any other sorts them.
    pub fn keyed(shape: &Shape, entries: Vec<(Value, Option<Value>)>) -> Self {
        let mut sorted = BTreeMap::new();
        for (position, (key, value)) in entries.into_iter().enumerate() {
            match sorted.entry(key) {
                Entry::Vacant(place) => _ = place.insert((position, value)),
                Entry::Occupied(mut place) => place.get_mut().1 = value,
            }
        }
        let mut entries: Vec<_> = sorted.into_iter().collect();
        if shape.bound().is_some() {
            entries.sort_by_key(|(_, (position, _))| *position);
        } else if !shape.is_set() {
            let pairs = entries.into_iter().filter_map(|(key, (_, value))| Some((key, value?)));
            return Self::Map(pairs.collect());
        }
        let parts =
            entries.into_iter().flat_map(|(key, (_, value))| [key].into_iter().chain(value));
        Self::seq(parts.collect())
    }

    /// A value of a `flags` type, which is a newtype of its integer.
    pub fn flags(bits: u128) -> Self {
        Self::seq(vec![Self::Unsigned(bits)])
    }

    /// The bits of a value of a `flags` type.
    pub fn flag_bits(&self) -> u128 {
        if let [Self::Unsigned(bits)] = self.items() { *bits } else { 0 }
    }

    /// This integer or float as an `f64`, or `None` for any other value.
    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Self::Unsigned(number) => Some(*number as f64),
            Self::Signed(number) => Some(*number as f64),
            // Go by the digits that are shown. Widening 0.1 to an `f64` would give 0.10000000149.
            Self::F32(bits) => f32::from_bits(*bits).to_string().parse().ok(),
            Self::F64(bits) => Some(f64::from_bits(*bits)),
            _ => None,
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Unsigned(0) | Self::Signed(0))
    }

    /// Builds a value of the list or array `shape` from its entries.
    pub fn list(shape: &Shape, entries: Vec<Value>) -> Self {
        if !shape.is_bytes() {
            return Self::seq(entries);
        }
        Self::Bytes(Self::seq(entries).to_byte_list())
    }

    /// Copies out the bytes of a value of `bytes`, or of an array of `u8`.
    pub fn to_byte_list(&self) -> Vec<u8> {
        if let Self::Bytes(bytes) = self {
            return bytes.clone();
        }
        let bytes = self.children().filter_map(|entry| match entry {
            Self::Unsigned(byte) => u8::try_from(*byte).ok(),
            _ => None,
        });
        bytes.collect()
    }

    /// Returns this value with its entries or fields moved behind an `Arc`, so that it is cheap to
    /// clone.
    pub fn shared(self) -> Self {
        match self {
            Self::Seq(items) => Self::Seq(items.shared()),
            Self::Variant(case, items) => Self::Variant(case, items.shared()),
            Self::Option(Some(content)) => Self::Option(Some(Box::new(content.shared()))),
            other => other,
        }
    }

    /// The entries of a list or tuple, or the fields of a record or variant.
    pub fn items(&self) -> &[Value] {
        self.repeated_items().0
    }

    /// Returns `(items, times)`: this value's entries or fields are `items`, repeated `times`
    /// times. An array of equal entries may store its entry only once.
    pub fn repeated_items(&self) -> (&[Value], usize) {
        match self {
            Self::Seq(items) | Self::Variant(_, items) => items.repeated_items(),
            _ => (&[], 1),
        }
    }

    /// The values directly inside this one, such as a list's entries or a record's fields, in wire
    /// order. [`Self::Bytes`] gives none.
    pub fn children(&self) -> impl Iterator<Item = &Value> {
        let (content, map) = match self {
            Self::Option(content) => (content.as_deref(), None),
            Self::Map(map) => (None, Some(map)),
            _ => (None, None),
        };
        let entries = map.into_iter().flatten().flat_map(|(key, value)| [key, value]);
        spread(self.repeated_items()).chain(content).chain(entries)
    }

    /// The index of this value's variant. An absent option is 0, a present one is 1, and any other
    /// value is 0.
    pub fn case(&self) -> usize {
        match self {
            Self::Option(content) => content.is_some().into(),
            Self::Variant(case, _) => case.index as usize,
            _ => 0,
        }
    }

    /// How many values this one is made of, counting itself and its parts at every depth.
    pub fn parts(&self) -> usize {
        match self {
            Self::Seq(Items::Shared(run)) | Self::Variant(_, Items::Shared(run)) => run.parts,
            _ => self.children().map(Self::parts).fold(1, usize::saturating_add),
        }
    }
}

/// The parts of a list, tuple, record or variant. Equality depends on the values, not on how they
/// are stored.
#[derive(Clone, Debug)]
pub enum Items {
    Own(Vec<Value>),
    /// Entries or fields that are stored behind an `Arc`, and so are cheap to clone. Default values
    /// are stored this way, because many types may hold the same default, and a default such as a
    /// long array may be far larger than its text in the contract.
    Shared(Arc<SharedItems>),
}

#[derive(Debug)]
pub struct SharedItems {
    values: Vec<Value>,
    times: usize,
    /// The cached result of [`Value::parts`] for the list or record that holds these items: the
    /// number of values nested in it at any depth, plus one for itself.
    parts: usize,
}

impl Items {
    pub fn repeated(values: Vec<Value>, times: usize) -> Self {
        let once = values.iter().map(Value::parts).fold(0, usize::saturating_add);
        let parts = once.saturating_mul(times).saturating_add(1);
        Self::Shared(Arc::new(SharedItems { values, times, parts }))
    }

    fn shared(self) -> Self {
        match self {
            Self::Own(values) => Self::repeated(values, 1),
            shared => shared,
        }
    }

    fn repeated_items(&self) -> (&[Value], usize) {
        match self {
            Self::Own(values) => (values, 1),
            Self::Shared(run) => (&run.values, run.times),
        }
    }
}

fn spread((values, times): (&[Value], usize)) -> impl Iterator<Item = &Value> {
    values.iter().cycle().take(values.len() * times)
}

impl From<Vec<Value>> for Items {
    fn from(values: Vec<Value>) -> Self {
        Self::Own(values)
    }
}

impl Ord for Items {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.repeated_items(), other.repeated_items()) {
            ((ours, _), (theirs, _)) if !ours.is_empty() && std::ptr::eq(ours, theirs) => {
                Ordering::Equal
            }
            (([ours], times), ([theirs], as_often)) if times == as_often => ours.cmp(theirs),
            (ours, theirs) => spread(ours).cmp(spread(theirs)),
        }
    }
}

impl PartialOrd for Items {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Items {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Items {}
