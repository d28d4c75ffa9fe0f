//! Encoding and decoding the `heapless` collections.
//!
//! Each decoder checks the length against the capacity first, so inserting an entry cannot fail.

use core::hash::Hash;

use heapless::index_set::FnvIndexSet;
use heapless::{LinearMap, String, Vec};

use super::wire::adapters::{Each, EntryReader, EntryWriter, Keyed, Plain};
use super::wire::{Decode, Encode, NoValue, Reader, Writer};

/// A fixed-capacity collection that is filled one entry at a time. An entry that does not fit is
/// dropped.
pub trait BoundedCollection: Default {
    type Entry;
    const BOUND: usize;

    fn store(&mut self, entry: Self::Entry);
}

impl<T, const N: usize> BoundedCollection for Vec<T, N> {
    type Entry = T;
    const BOUND: usize = N;

    #[inline]
    fn store(&mut self, entry: T) {
        _ = self.push(entry);
    }
}

impl<T: Eq + Hash, const N: usize> BoundedCollection for FnvIndexSet<T, N> {
    type Entry = T;
    const BOUND: usize = N;

    #[inline]
    fn store(&mut self, entry: T) {
        _ = self.insert(entry);
    }
}

impl<K: Eq, V, const N: usize> BoundedCollection for LinearMap<K, V, N> {
    type Entry = (K, V);
    const BOUND: usize = N;

    #[inline]
    fn store(&mut self, (key, value): (K, V)) {
        _ = self.insert(key, value);
    }
}

/// Builds a bounded map or set that holds `entries`. Generated default values use this function,
/// because `from_iter` would link panic code.
#[allow(dead_code, reason = "a contract may have no such default")]
pub fn filled<C: BoundedCollection, const COUNT: usize>(entries: [C::Entry; COUNT]) -> C {
    let mut collection = C::default();
    for entry in entries {
        collection.store(entry);
    }
    collection
}

impl<'a, C: BoundedCollection, P: EntryReader<'a, C::Entry>> EntryReader<'a, C> for Each<P> {
    #[inline]
    fn read(self, r: &mut Reader<'a>) -> Result<C, NoValue> {
        let count = r.length(Some(C::BOUND))?;
        let mut collection = C::default();
        r.entries(count, |r| self.0.read(r).map(|entry| collection.store(entry)))?;
        Ok(collection)
    }
}

impl<const N: usize> Decode<'_> for String<N> {
    #[inline]
    fn read(r: &mut Reader<'_>) -> Result<Self, NoValue> {
        let mut text = Self::new();
        _ = text.push_str(r.str(Some(N))?);
        Ok(text)
    }

    #[inline]
    fn skip(r: &mut Reader<'_>) -> Result<(), NoValue> {
        r.str(Some(N)).map(drop)
    }
}

impl<'a, T: Decode<'a>, const N: usize> Decode<'a> for Vec<T, N> {
    #[inline]
    fn read(r: &mut Reader<'a>) -> Result<Self, NoValue> {
        if T::in_bulk(&[]).is_none() {
            return Each(Plain).read(r);
        }
        let mut list = Self::new();
        _ = list.extend_from_slice(T::in_bulk(r.bytes(Some(N))?).unwrap_or_default());
        Ok(list)
    }

    #[inline]
    fn skip(r: &mut Reader<'a>) -> Result<(), NoValue> {
        if T::in_bulk(&[]).is_none() {
            return r.skip_bounded(N, T::skip);
        }
        r.bytes(Some(N)).map(drop)
    }
}

impl<'a, T: Decode<'a> + Eq + Hash, const N: usize> Decode<'a> for FnvIndexSet<T, N> {
    #[inline]
    fn read(r: &mut Reader<'a>) -> Result<Self, NoValue> {
        Each(Plain).read(r)
    }

    #[inline]
    fn skip(r: &mut Reader<'a>) -> Result<(), NoValue> {
        r.skip_bounded(N, T::skip)
    }
}

impl<'a, K: Decode<'a> + Eq, V: Decode<'a>, const N: usize> Decode<'a> for LinearMap<K, V, N> {
    #[inline]
    fn read(r: &mut Reader<'a>) -> Result<Self, NoValue> {
        Each(Keyed(Plain, Plain)).read(r)
    }

    #[inline]
    fn skip(r: &mut Reader<'a>) -> Result<(), NoValue> {
        r.skip_bounded(N, |r| r.skip::<K>("key").and_then(|()| r.skip::<V>("value")))
    }
}

impl Reader<'_> {
    #[inline]
    fn skip_bounded(
        &mut self,
        bound: usize,
        skip: impl FnMut(&mut Self) -> Result<(), NoValue>,
    ) -> Result<(), NoValue> {
        let count = self.length(Some(bound))?;
        self.entries(count, skip)
    }
}

/// Lets the adapter `Each(w)` write each of the given collection types, by implementing
/// [`EntryWriter`]: it writes the length, and then every entry with `w`. The collections must have
/// `len` and `iter` methods.
macro_rules! write_each {
    ($($collection:ident),*) => {$(
        impl<T, W: EntryWriter<T>, const N: usize> EntryWriter<$collection<T, N>> for Each<W> {
            #[inline]
            fn write(self, entries: &$collection<T, N>, out: &mut Writer<'_>) {
                out.count(entries.len());
                for entry in entries.iter() {
                    self.0.write(entry, out);
                }
            }
        }
    )*};
}

write_each!(Vec, FnvIndexSet);

impl<K: Eq, V, P, Q, const N: usize> EntryWriter<LinearMap<K, V, N>> for Each<Keyed<P, Q>>
where
    P: EntryWriter<K>,
    Q: EntryWriter<V>,
{
    #[inline]
    fn write(self, map: &LinearMap<K, V, N>, out: &mut Writer<'_>) {
        let Self(Keyed(keys, values)) = self;
        out.count(map.len());
        for (key, value) in map {
            keys.write(key, out);
            values.write(value, out);
        }
    }
}

impl<const N: usize> Encode for String<N> {
    #[inline]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        out.put(self.as_str());
    }
}

impl<T: Encode, const N: usize> Encode for Vec<T, N> {
    #[inline]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        out.put(self.as_slice());
    }
}

impl<T: Encode, const N: usize> Encode for FnvIndexSet<T, N> {
    #[inline]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        Each(Plain).write(self, out);
    }
}

impl<K: Encode + Eq, V: Encode, const N: usize> Encode for LinearMap<K, V, N> {
    #[inline]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        Each(Keyed(Plain, Plain)).write(self, out);
    }
}
