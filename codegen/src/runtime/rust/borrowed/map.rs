//! `Map`, the borrowed form (view) of a decoded map.

use alloc::collections::BTreeMap;
use core::ops::Deref;

use super::arena::Arena;
use super::view::View;
use super::wire::adapters::{Each, EachIn, EntryWriter, Keyed};
use super::wire::entries::EntryReader;
use super::wire::{Encode, Error, Format, Reader, Sink};

/// The borrowed form (view) of a map: a slice of its entries.
///
/// A decoded view is sorted by key and has no duplicate keys, like the owned map. The exception is
/// a map with a maximum length, which keeps the message's order, as its owned type does. A view
/// that you build is encoded in the order that you give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Map<'a, K, V>(pub &'a [(K, V)]);

impl<'a, K, V> Map<'a, K, V> {
    /// Returns the value for `key`, using a linear search.
    pub fn get(&self, key: K) -> Option<&'a V>
    where
        K: PartialEq,
    {
        let entry = self.0.iter().rfind(|(known, _)| *known == key);
        entry.map(|(_, value)| value)
    }
}

impl<K, V> Deref for Map<'_, K, V> {
    type Target = [(K, V)];

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl<K: Encode, V: Encode> Encode for Map<'_, K, V> {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        out.put(self.0)
    }
}

impl<'a, K: View<'a, Owned: Ord> + Ord, V: View<'a>> View<'a> for Map<'a, K, V> {
    type Owned = BTreeMap<K::Owned, V::Owned>;

    fn into_owned(self) -> Self::Owned {
        self.0.iter().copied().map(View::into_owned).collect()
    }

    fn view(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<Self, Error> {
        EachIn(arena, Keyed(arena, arena)).read(r)
    }
}

impl<'a, K: Copy + Ord, V: Copy, P> EntryReader<'a, Map<'a, K, V>> for EachIn<&'a Arena, P>
where
    P: EntryReader<'a, (K, V)>,
{
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<Map<'a, K, V>, Error> {
        Ok(Map(sorted(r.arena_list(self.0, self.1)?, |(key, _)| key)))
    }
}

impl<K, V, P: EntryWriter<K>, Q: EntryWriter<V>> EntryWriter<Map<'_, K, V>> for Each<Keyed<P, Q>> {
    fn write<S: Sink>(self, map: &Map<'_, K, V>, out: S) -> S {
        self.write_pairs(map.len(), map.iter().map(|(key, value)| (key, value)), out)
    }
}

/// Sorts `entries` by key and keeps the last entry for each key, as inserting them into a
/// `BTreeMap` would.
#[inline]
pub(crate) fn sorted<T: Copy, K: Ord>(entries: &mut [T], key: impl Fn(&T) -> &K) -> &[T] {
    if entries.is_sorted_by(|a, b| key(a) < key(b)) {
        entries
    } else {
        sort_and_keep_last(entries, key)
    }
}

/// Sorts `entries` by key, and keeps the last entry for each key. For a large map, the sort
/// temporarily allocates up to the size of the entries on the heap.
#[cold]
fn sort_and_keep_last<T: Copy, K: Ord>(entries: &mut [T], key: impl Fn(&T) -> &K) -> &[T] {
    entries.sort_by(|a, b| key(a).cmp(key(b)));
    let mut kept = 0;
    for index in 0..entries.len() {
        if entries.get(index + 1).is_none_or(|next| key(next) != key(&entries[index])) {
            entries[kept] = entries[index];
            kept += 1;
        }
    }
    &entries[..kept]
}
