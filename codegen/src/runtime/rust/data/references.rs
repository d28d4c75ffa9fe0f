//! Finding the keys of other registries that an entry holds.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::num::NonZero;

/// A key of another registry, in an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference<'v> {
    /// The registry that must have the key.
    pub registry: &'static str,
    /// The key.
    pub key: &'v str,
    /// Where the entry holds it, for `Document::fault`.
    pub path: String,
}

/// A value that may hold references.
pub trait Refers {
    /// Shows `out` each of its parts.
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        out
    }
}

/// The references in `entry`, in the order of its fields.
pub fn references(entry: &impl Refers) -> Vec<Reference<'_>> {
    entry.walk(Walk::default()).found
}

/// A walk through an entry.
#[derive(Default)]
pub struct Walk<'v> {
    path: Vec<String>,
    /// What the strings in the current member refer to.
    registry: Option<&'static str>,
    found: Vec<Reference<'v>>,
}

impl<'v> Walk<'v> {
    /// Walks a member whose strings are keys of `registry`, if there is one.
    pub fn member(
        mut self,
        name: &str,
        registry: Option<&'static str>,
        value: &'v (impl Refers + ?Sized),
    ) -> Self {
        let outer = core::mem::replace(&mut self.registry, registry);
        Self { registry: outer, ..self.part(name, value) }
    }

    /// Walks a string.
    pub(crate) fn text(mut self, key: &'v str) -> Self {
        let reference = |registry| Reference { registry, key, path: self.path.join(".") };
        self.found.extend(self.registry.map(reference));
        self
    }

    /// Walks the entries of a list or array.
    pub(crate) fn entries(self, entries: &'v [impl Refers]) -> Self {
        entries.iter().enumerate().fold(self, |out, (index, entry)| out.part(index, entry))
    }

    /// Walks a part of a map or set. Those forget the order of their file, so a path ends at them.
    pub(crate) fn unplaced(self, value: &'v impl Refers) -> Self {
        self.part("*", value)
    }

    fn part(mut self, step: impl ToString, value: &'v (impl Refers + ?Sized)) -> Self {
        self.path.push(step.to_string());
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

/// As with any variant, RON has the content at position 0.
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
        self.iter().fold(out, Walk::unplaced)
    }
}

impl<K: Refers, V: Refers> Refers for BTreeMap<K, V> {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        self.iter().fold(out, |out, (key, value)| out.unplaced(key).unplaced(value))
    }
}

macro_rules! tuple_refers {
    ($($type:ident $way:ident $index:tt)*) => {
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
