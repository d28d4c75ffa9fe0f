//! The view of a map.

use alloc::collections::BTreeMap;
use core::ops::Deref;

use super::arena::Arena;
use super::view::View;
use super::wire::entries::Keyed;
use super::wire::{Encode, Error, Format, Reader, Sink};

/// The view of a map: a slice of its entries.
///
/// One that is read from a message is sorted by key and has no key twice, as the owned map would.
/// One that you build is encoded in the order that you give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Map<'a, K, V>(pub &'a [(K, V)]);

impl<'a, K, V> Map<'a, K, V> {
    /// The value for `key`, found by a linear search.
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
        let entries: &mut [(K, V)] = r.arena_list(arena, Keyed(arena))?;
        if entries.is_sorted_by(|a, b| a.0 < b.0) {
            return Ok(Self(entries));
        }
        Ok(Self(sort_and_keep_last(entries)))
    }
}

/// Does to a sender's unsorted or repeated keys what inserting them into a map would.
///
/// For a large map the sort briefly takes heap memory, at most the size of the entries.
#[cold]
fn sort_and_keep_last<K: Copy + Ord, V: Copy>(entries: &mut [(K, V)]) -> &[(K, V)] {
    entries.sort_by_key(|(key, _)| *key);
    let mut kept = 0;
    for index in 0..entries.len() {
        if entries.get(index + 1).is_none_or(|next| next.0 != entries[index].0) {
            entries[kept] = entries[index];
            kept += 1;
        }
    }
    &entries[..kept]
}
