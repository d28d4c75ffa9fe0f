//! Encoding and decoding the `heapless` collections.
//!
//! Each decoder checks the length against the capacity first, so inserting an entry cannot fail.

use alloc::collections::{BTreeMap, BTreeSet};
use core::hash::Hash;

use heapless::index_set::FnvIndexSet;
use heapless::{LinearMap, String, Vec};

use super::wire::adapters::{Each, EntryWriter, Keyed, Plain};
use super::wire::decode::FixedList;
use super::wire::entries::EntryReader;
use super::wire::{Decode, Encode, Error, Format, Reader, Sink};

impl<const N: usize> Decode for String<N> {
    #[inline]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        r.check_bound(N)?;
        let mut text = Self::new();
        _ = text.push_str(r.str()?);
        Ok(text)
    }

    #[inline]
    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        r.check_bound(N)?;
        r.str().map(drop)
    }
}

impl<const N: usize> Encode for String<N> {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        out.put(self.as_str())
    }
}

impl<T, const N: usize> FixedList<T> for Vec<T, N> {
    #[inline]
    fn store(&mut self, entry: T) {
        _ = self.push(entry);
    }

    #[inline]
    fn store_all(&mut self, entries: &[T])
    where
        T: Copy,
    {
        _ = self.extend_from_slice(entries);
    }
}

impl<T: Decode, const N: usize> Decode for Vec<T, N> {
    #[inline]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        r.check_bound(N)?;
        let mut list = Self::new();
        T::read_into(r, &mut list)?;
        Ok(list)
    }

    #[inline]
    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        r.check_bound(N)?;
        T::skip_list(r)
    }
}

impl<T: Encode, const N: usize> Encode for Vec<T, N> {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        out.put(self.as_slice())
    }
}

impl<T: Decode + Ord + Hash, const N: usize> Decode for FnvIndexSet<T, N> {
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        Each(Plain).read(r)
    }

    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        r.check_bound(N)?;
        BTreeSet::<T>::skip(r)
    }
}

impl<T: Encode, const N: usize> Encode for FnvIndexSet<T, N> {
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        Each(Plain).write(self, out)
    }
}

impl<K: Decode + Ord, V: Decode, const N: usize> Decode for LinearMap<K, V, N> {
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        Each(Keyed(Plain, Plain)).read(r)
    }

    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        r.check_bound(N)?;
        BTreeMap::<K, V>::skip(r)
    }
}

impl<K: Encode + Eq, V: Encode, const N: usize> Encode for LinearMap<K, V, N> {
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        Each(Keyed(Plain, Plain)).write(self, out)
    }
}

/// Lets the adapter `Each(p)` read the given `heapless` collections, by implementing
/// [`EntryReader`]: it reads every entry with `p`. For example, `Each(Le)` reads a `heapless::Vec`
/// of fixed-width little-endian integers. `$keep` inserts one entry into the collection.
macro_rules! read_each {
    ($([$($generics:tt)*] $collection:ty, $entry:ty, $keep:expr;)*) => {$(
        impl<'a, $($generics)*, P: EntryReader<'a, $entry>, const N: usize>
            EntryReader<'a, $collection> for Each<P>
        {
            #[inline]
            fn read(self, r: &mut Reader<'a, impl Format>) -> Result<$collection, Error> {
                r.check_bound(N)?;
                let count = r.entry_count()?;
                let mut collection = <$collection>::new();
                r.entries(count, self.0, |entry| _ = $keep(&mut collection, entry))?;
                Ok(collection)
            }
        }
    )*};
}

read_each! {
    [T] Vec<T, N>, T, Vec::<T, N>::push;
    [T: Eq + Hash] FnvIndexSet<T, N>, T, FnvIndexSet::<T, N>::insert;
    [K: Eq, V] LinearMap<K, V, N>, (K, V), insert_pair;
}

fn insert_pair<K: Eq, V, const N: usize>(
    map: &mut LinearMap<K, V, N>,
    (key, value): (K, V),
) -> bool {
    map.insert(key, value).is_ok()
}

write_each! {
    [T, const N: usize] Vec<T, N>;
    [T, const N: usize] FnvIndexSet<T, N>;
}

impl<K: Eq, V, P, Q, const N: usize> EntryWriter<LinearMap<K, V, N>> for Each<Keyed<P, Q>>
where
    P: EntryWriter<K>,
    Q: EntryWriter<V>,
{
    fn write<S: Sink>(self, map: &LinearMap<K, V, N>, out: S) -> S {
        self.write_pairs(map.len(), map, out)
    }
}
