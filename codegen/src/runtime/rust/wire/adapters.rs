//! Reading and writing values through adapters, which say how to encode a value when its Rust type
//! alone does not.
//!
//! For example, the Rust type of a `u32le` is a plain `u32`, so generated code reads an
//! `option<list<u32le>>` with `Maybe(Each(Le))`. A value that needs no special encoding uses
//! [`Plain`]. If that value is read as a borrowing view, the `&Arena` itself is its adapter.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

pub use super::adapter_types::{Array, Be, Each, Either, Keyed, Le, Maybe, Plain, Sole, With};
use super::encode::{Encode, Sink};
use super::entries::EntryReader;
use super::error::Error;
use super::format::Format;
use super::reader::Reader;

/// Reads a list, set or map in borrowed form (a view): reads each entry with `P`, and stores the
/// entries in the arena `A`.
#[derive(Clone, Copy, Debug)]
pub struct EachIn<A, P>(pub A, pub P);

/// A strategy for encoding a `T`, called an adapter. It lets one Rust type have several encodings:
/// for example, `Le` writes a `u32` as four little-endian bytes, and `Plain` writes it as a varint.
pub trait EntryWriter<T: ?Sized>: Copy {
    /// Encodes `value` into `out`.
    fn write<S: Sink>(self, value: &T, out: S) -> S;
}

impl<W: EntryWriter<T>, T: ?Sized> Encode for With<'_, W, T> {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        self.0.write(self.1, out)
    }
}

impl<'a, F: Format> Reader<'a, F> {
    /// Reads a `T` in the encoding that `adapter` implements. Unlike `field_via`, this adds no
    /// field name to the path of an error.
    #[inline]
    pub fn value_via<T>(&mut self, adapter: impl EntryReader<'a, T>) -> Result<T, Error> {
        adapter.read(self)
    }

    /// Reads the field or variant `name` in the encoding that `adapter` implements. On an error,
    /// prepends `name` to the error's path.
    #[inline]
    pub fn field_via<T>(
        &mut self,
        name: &str,
        adapter: impl EntryReader<'a, T>,
    ) -> Result<T, Error> {
        self.within(name, |r| adapter.read(r))
    }
}

impl<T: Encode + ?Sized> EntryWriter<T> for Plain {
    #[inline]
    fn write<S: Sink>(self, value: &T, out: S) -> S {
        out.put(value)
    }
}

impl<'a, T, P: EntryReader<'a, T>> EntryReader<'a, Option<T>> for Maybe<P> {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<Option<T>, Error> {
        if r.is_some()? { self.0.read(r).map(Some) } else { Ok(None) }
    }
}

impl<T, W: EntryWriter<T>> EntryWriter<Option<T>> for Maybe<W> {
    #[inline]
    fn write<S: Sink>(self, value: &Option<T>, out: S) -> S {
        match value {
            None => out.byte(0),
            Some(content) => self.0.write(content, out.byte(1)),
        }
    }
}

impl<'a, T, E, P, Q> EntryReader<'a, Result<T, E>> for Either<P, Q>
where
    P: EntryReader<'a, T>,
    Q: EntryReader<'a, E>,
{
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<Result<T, E>, Error> {
        if r.is_ok()? {
            r.field_via("Ok", self.0).map(Ok)
        } else {
            r.field_via("Err", self.1).map(Err)
        }
    }
}

impl<T, E, V: EntryWriter<T>, W: EntryWriter<E>> EntryWriter<Result<T, E>> for Either<V, W> {
    #[inline]
    fn write<S: Sink>(self, value: &Result<T, E>, out: S) -> S {
        match value {
            Ok(content) => self.0.write(content, out.byte(0)),
            Err(content) => self.1.write(content, out.byte(1)),
        }
    }
}

impl<'a, T, P: EntryReader<'a, T>, const N: usize> EntryReader<'a, [T; N]> for Array<P> {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<[T; N], Error> {
        r.array(|r| self.0.read(r))
    }
}

impl<T, W: EntryWriter<T>, const N: usize> EntryWriter<[T; N]> for Array<W> {
    #[inline]
    fn write<S: Sink>(self, entries: &[T; N], out: S) -> S {
        entries.iter().fold(out, |out, entry| self.0.write(entry, out))
    }
}

impl<'a, T, P: EntryReader<'a, T>> EntryReader<'a, Vec<T>> for Each<P> {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<Vec<T>, Error> {
        let count = r.entry_count()?;
        r.list(count, self.0)
    }
}

impl<'a, T: Ord, P: EntryReader<'a, T>> EntryReader<'a, BTreeSet<T>> for Each<P> {
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<BTreeSet<T>, Error> {
        let count = r.entry_count()?;
        r.charge_map::<T, ()>(count)?;
        let mut set = BTreeSet::new();
        r.entries(count, self.0, |entry| _ = set.insert(entry))?;
        Ok(set)
    }
}

impl<'a, K: Ord, V, P: EntryReader<'a, (K, V)>> EntryReader<'a, BTreeMap<K, V>> for Each<P> {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<BTreeMap<K, V>, Error> {
        let count = r.entry_count()?;
        r.charge_map::<K, V>(count)?;
        let mut map = BTreeMap::new();
        r.entries(count, self.0, |(key, value)| _ = map.insert(key, value))?;
        Ok(map)
    }
}

impl<'a, T, P: EntryReader<'a, T>> EntryReader<'a, (T, ())> for Sole<P> {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<(T, ()), Error> {
        self.0.read(r).map(|entry| (entry, ()))
    }
}

impl<W: Copy> Each<W> {
    /// Writes `count` as a length prefix, and then each of `entries`.
    #[inline]
    pub(crate) fn write_all<'v, T: 'v, S: Sink>(
        self,
        count: usize,
        entries: impl IntoIterator<Item = &'v T>,
        out: S,
    ) -> S
    where
        W: EntryWriter<T>,
    {
        entries.into_iter().fold(out.count(count), |out, entry| self.0.write(entry, out))
    }
}

impl<P: Copy, Q: Copy> Each<Keyed<P, Q>> {
    /// Writes `count` as a length prefix, and then each key and value.
    #[inline]
    pub(crate) fn write_pairs<'v, K: 'v, V: 'v, S: Sink>(
        self,
        count: usize,
        entries: impl IntoIterator<Item = (&'v K, &'v V)>,
        out: S,
    ) -> S
    where
        P: EntryWriter<K>,
        Q: EntryWriter<V>,
    {
        let Self(Keyed(keys, values)) = self;
        let write = |out, (key, value)| values.write(value, keys.write(key, out));
        entries.into_iter().fold(out.count(count), write)
    }
}

/// Lets the adapter `Each(w)` write each of the given collection types, by implementing
/// [`EntryWriter`]: it writes the length, and then every entry with `w`. The collections must have
/// `len` and `iter` methods.
macro_rules! write_each {
    ($([$($generics:tt)*] $collection:ty;)*) => {$(
        impl<$($generics)*, W: EntryWriter<T>> EntryWriter<$collection> for Each<W> {
            #[inline]
            fn write<S: Sink>(self, entries: &$collection, out: S) -> S {
                self.write_all(entries.len(), entries.iter(), out)
            }
        }
    )*};
}

write_each! {
    [T] [T];
    [T] &[T];
    [T] Vec<T>;
    [T] BTreeSet<T>;
}

impl<K, V, P: EntryWriter<K>, Q: EntryWriter<V>> EntryWriter<BTreeMap<K, V>> for Each<Keyed<P, Q>> {
    fn write<S: Sink>(self, map: &BTreeMap<K, V>, out: S) -> S {
        self.write_pairs(map.len(), map, out)
    }
}

/// Implements `EntryReader` for a tuple of `EntryReader`s, and `EntryWriter` for a tuple of
/// `EntryWriter`s. Each element reads or writes the matching element of a tuple value. For example,
/// `(Le, Plain)` handles a `(u32, u8)` whose `u32` is encoded as four little-endian bytes.
macro_rules! tuple_via {
    ($($type:ident $adapter:ident $index:tt)*) => {
        impl<'a, $($type, $adapter: EntryReader<'a, $type>),*> EntryReader<'a, ($($type,)*)>
            for ($($adapter,)*)
        {
            #[inline]
            fn read(self, r: &mut Reader<'a, impl Format>) -> Result<($($type,)*), Error> {
                Ok(($(r.field_via(stringify!($index), self.$index)?,)*))
            }
        }

        impl<$($type, $adapter: EntryWriter<$type>),*> EntryWriter<($($type,)*)>
            for ($($adapter,)*)
        {
            #[inline]
            fn write<S: Sink>(self, tuple: &($($type,)*), out: S) -> S {
                out$(.put(&With(self.$index, &tuple.$index)))*
            }
        }
    };
}

for_each_tuple!(tuple_via);
