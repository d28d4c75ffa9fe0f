//! Finding references: the strings in a registry entry that are keys of another registry.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::num::NonZero;

/// A string in a registry entry that must be a key of another registry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference<'v> {
    /// The name of the registry that must contain the key.
    pub registry: &'static str,
    /// The key that is referred to.
    pub key: &'v str,
    /// The path to the string within its entry, as `Document::fault` takes it.
    pub path: String,
}

/// A value that may contain references to the keys of registries.
pub trait Refers {
    /// Visits each part of this value, and collects the references in `out`.
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        out
    }
}

/// Returns the references in `entry`, in field order.
pub fn references(entry: &impl Refers) -> Vec<Reference<'_>> {
    entry.walk(Walk::default()).found
}

/// The state of a search for references in one entry.
#[derive(Default)]
pub struct Walk<'v> {
    path: Vec<String>,
    /// The registry that strings in the current field refer to, if any.
    registry: Option<&'static str>,
    found: Vec<Reference<'v>>,
}

impl<'v> Walk<'v> {
    /// Visits the field `name`. If `registry` is given, the strings in the field are keys of that
    /// registry.
    pub fn member(
        mut self,
        name: &str,
        registry: Option<&'static str>,
        value: &'v (impl Refers + ?Sized),
    ) -> Self {
        let outer = core::mem::replace(&mut self.registry, registry);
        Self { registry: outer, ..self.part(name, value) }
    }

    /// Records `key` as a reference, if the current field refers to a registry.
    pub(crate) fn text(mut self, key: &'v str) -> Self {
        let reference = |registry| Reference { registry, key, path: self.path.join(".") };
        self.found.extend(self.registry.map(reference));
        self
    }

    /// Visits each entry of a list or array.
    pub(crate) fn entries(self, entries: &'v [impl Refers]) -> Self {
        entries.iter().enumerate().fold(self, |out, (index, entry)| out.part(index, entry))
    }

    /// Visits a key or value of a map or set. These collections do not keep the file's order, so
    /// the path gets a `*` segment, and a fault points at the whole collection.
    pub(crate) fn unordered(self, value: &'v impl Refers) -> Self {
        self.part("*", value)
    }

    fn part(mut self, segment: impl ToString, value: &'v (impl Refers + ?Sized)) -> Self {
        self.path.push(segment.to_string());
        self = value.walk(self);
        self.path.pop();
        self
    }
}

impl Refers for str {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        out.text(self)
    }
}

impl Refers for String {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        out.text(self)
    }
}

impl<T: Refers> Refers for Option<T> {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        self.iter().fold(out, |out, value| value.walk(out))
    }
}

impl<T: Refers> Refers for Box<T> {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        T::walk(self, out)
    }
}

/// RON writes `Ok` and `Err` like any other variant, so their content is at index 0.
impl<T: Refers, E: Refers> Refers for Result<T, E> {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        match self {
            Ok(content) => out.part(0, content),
            Err(content) => out.part(0, content),
        }
    }
}

impl<T: Refers> Refers for Vec<T> {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        out.entries(self)
    }
}

impl<T: Refers, const N: usize> Refers for [T; N] {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        out.entries(self)
    }
}

impl<T: Refers> Refers for BTreeSet<T> {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        self.iter().fold(out, Walk::unordered)
    }
}

impl<K: Refers, V: Refers> Refers for BTreeMap<K, V> {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        self.iter().fold(out, |out, (key, value)| out.unordered(key).unordered(value))
    }
}

macro_rules! tuple_refers {
    ($($type:ident $adapter:ident $index:tt)*) => {
        impl<$($type: Refers),*> Refers for ($($type,)*) {
            fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
                out$(.part($index, &self.$index))*
            }
        }
    };
}

for_each_tuple!(tuple_refers);

macro_rules! refers_to_nothing {
    ($($type:ty),*; $($integer:ty),*) => {
        $(impl Refers for $type {})*
        $(impl Refers for $integer {} impl Refers for NonZero<$integer> {})*
    };
}

refers_to_nothing!((), bool, char, f32, f64; i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
