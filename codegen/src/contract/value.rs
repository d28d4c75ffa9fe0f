//! A value of any shape: a default, or what a message holds.

use std::cmp::Ordering;
use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

use super::{Scalar, Shape};

/// A value without its names. It orders as the generated type does, so maps sort alike.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Bool(bool),
    Unsigned(u128),
    Signed(i128),
    /// Floats are kept as bits, so that every NaN equals itself and no other.
    F32(u32),
    F64(u64),
    Char(char),
    String(String),
    /// Both `bytes` and `list<u8>`.
    Bytes(Vec<u8>),
    Option(Option<Box<Value>>),
    /// Any other list, a set, an array, a tuple, every field of a record, removed ones too, or the
    /// keys and values of a bounded map in turn.
    Seq(Items),
    Map(BTreeMap<Value, Value>),
    /// Of an enum or a result.
    Variant(Case, Items),
}

/// Which variant a value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Case {
    /// Its place in the order of the variants' values, which is how they sort.
    pub rank: u32,
    pub index: u32,
}

impl Case {
    /// In an enum whose values are its indexes.
    pub fn at(index: usize) -> Self {
        Self { rank: index as u32, index: index as u32 }
    }
}

impl Value {
    /// Zero or its like, or else one.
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

    /// `Ok` for 0, and `Err` for 1.
    pub fn result(index: usize, content: Value) -> Self {
        Self::Variant(Case::at(index), vec![content].into())
    }

    /// A value of the set or map `shape`, which keeps the last of a repeated key. A bounded one keeps
    /// the order of its keys, as `heapless` does, and any other sorts them.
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

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Unsigned(0) | Self::Signed(0))
    }

    /// A value of the list shape `shape`.
    pub fn list(shape: &Shape, entries: Vec<Value>) -> Self {
        if !shape.is_bytes() {
            return Self::seq(entries);
        }
        Self::Bytes(Self::seq(entries).to_byte_list())
    }

    /// The entries of `bytes`, or of an array of `u8`.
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

    /// The same value, made cheap to clone.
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

    /// Its items, and how often they come round: an array may hold its one entry just once.
    pub fn repeated_items(&self) -> (&[Value], usize) {
        match self {
            Self::Seq(items) | Self::Variant(_, items) => items.repeated_items(),
            _ => (&[], 1),
        }
    }

    /// The values directly inside this one, in wire order. Those of [`Self::Bytes`] are left out.
    pub fn children(&self) -> impl Iterator<Item = &Value> {
        let (content, map) = match self {
            Self::Option(content) => (content.as_deref(), None),
            Self::Map(map) => (None, Some(map)),
            _ => (None, None),
        };
        let entries = map.into_iter().flatten().flat_map(|(key, value)| [key, value]);
        spread(self.repeated_items()).chain(content).chain(entries)
    }

    /// Which case of a sum this is.
    pub fn case(&self) -> usize {
        match self {
            Self::Option(content) => content.is_some().into(),
            Self::Variant(case, _) => case.index as usize,
            _ => 0,
        }
    }

    /// How many values this one is made of.
    pub fn parts(&self) -> usize {
        match self {
            Self::Seq(Items::Shared(run)) | Self::Variant(_, Items::Shared(run)) => run.parts,
            _ => self.children().map(Self::parts).fold(1, usize::saturating_add),
        }
    }
}

/// Values side by side. Two are equal if their values are, however they hold them.
#[derive(Clone, Debug)]
pub enum Items {
    Own(Vec<Value>),
    /// For defaults, which many types may hold, and which may be far larger than their text.
    Shared(Arc<SharedItems>),
}

#[derive(Debug)]
pub struct SharedItems {
    values: Vec<Value>,
    times: usize,
    /// Those of the value that has these items.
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
