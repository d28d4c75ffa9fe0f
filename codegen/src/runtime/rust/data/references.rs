//! Finding references between data registries (keyed sets of hand-written RON files). A reference
//! is a string in one entry that must be the key of an entry in another registry, such as an item's
//! name in a recipe.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::num::NonZero;

/// A string in an entry of a data registry (a keyed set of RON files) that must be the key of an
/// entry in another registry, such as an item's name in a recipe.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference<'v> {
    /// The name of the registry that must contain the key.
    pub registry: &'static str,
    /// The string itself, which must match the key of an entry in `registry`.
    pub key: &'v str,
    /// The path to the string within its registry entry, such as `inputs.2.0`. Pass it to
    /// `Document::fault` to report an error at the string.
    pub path: String,
}

/// A value that can be searched for references: strings that must be the key of an entry in a data
/// registry (a keyed set of RON files).
pub trait Refers {
    /// Searches this value, at any depth, for strings that must be keys of a registry. Records them
    /// in `out`, and returns `out`.
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        out
    }
}

/// Returns the strings in `entry` that must be keys of a registry, in field order.
pub fn references(entry: &impl Refers) -> Vec<Reference<'_>> {
    entry.walk(Walk::default()).found
}

/// The state of a search through one registry entry for strings that refer to registry keys.
#[derive(Default)]
pub struct Walk<'v> {
    path: Vec<String>,
    /// If the strings in the field being searched must be keys of a registry, that registry's name.
    registry: Option<&'static str>,
    found: Vec<Reference<'v>>,
}

impl<'v> Walk<'v> {
    /// Searches `value`, the field `name`, for references to registry keys. If `registry` is given,
    /// the strings in the field are keys of that registry.
    pub fn member(
        mut self,
        name: &str,
        registry: Option<&'static str>,
        value: &'v (impl Refers + ?Sized),
    ) -> Self {
        let outer = core::mem::replace(&mut self.registry, registry);
        Self { registry: outer, ..self.part(name, value) }
    }

    /// Records the string `key` as a reference, if the field being searched holds keys of a
    /// registry.
    pub(crate) fn text(mut self, key: &'v str) -> Self {
        let reference = |registry| Reference { registry, key, path: self.path.join(".") };
        self.found.extend(self.registry.map(reference));
        self
    }

    /// Searches each entry of a list or array for references to registry keys.
    pub(crate) fn entries(self, entries: &'v [impl Refers]) -> Self {
        entries.iter().enumerate().fold(self, |out, (index, entry)| out.part(index, entry))
    }

    /// Searches one key or value of a map or set for references to registry keys. Its index in the
    /// file is unknown, so its path gets a `*` segment, and an error about it points at the whole
    /// collection.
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

/// In a reference's path, the content of `Ok` or `Err` has the index 0, because RON writes them
/// like any other tuple variant.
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
