//! Borrowed forms (views) of strings, lists, maps and sets that have a maximum length.

use core::hash::Hash;
use core::ops::Deref;

use heapless::LinearMap;
use heapless::index_set::FnvIndexSet;

use super::borrowed::{Arena, Map, View};
use super::set_view::Set;
use super::wire::adapters::{Each, EachIn, EntryWriter, Keyed};
use super::wire::entries::EntryReader;
use super::wire::{Encode, Error, Format, Reader, Sink};

/// The borrowed form (view) of a string, list, map or set that is known to have at most `N` bytes
/// or entries.
///
/// The bound guarantees that the view fits its owned type, and encodes to a message that readers
/// accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bounded<V, const N: usize>(
    // Only generated code may skip the check of `new`. That code can be a module of the user's
    // crate, so the field is visible up to the generated root and not in the whole crate.
    pub(in super::super::super) V,
);

/// A borrowed string or collection whose length can be checked against the maximum `N` of a
/// `Bounded`.
pub trait HasLength: Copy {
    /// Returns the number of bytes in a string, or of entries in a collection.
    fn length(self) -> usize;
}

impl HasLength for &str {
    fn length(self) -> usize {
        self.len()
    }
}

impl<T> HasLength for &[T] {
    fn length(self) -> usize {
        self.len()
    }
}

impl<T: Copy> HasLength for Set<'_, T> {
    fn length(self) -> usize {
        self.len()
    }
}

impl<K: Copy, V: Copy> HasLength for Map<'_, K, V> {
    fn length(self) -> usize {
        self.len()
    }
}

impl<V: HasLength, const N: usize> Bounded<V, N> {
    /// Wraps `view`, or returns `None` if it is longer than `N`.
    pub fn new(view: V) -> Option<Self> {
        (view.length() <= N).then_some(Self(view))
    }

    /// Returns the wrapped view.
    pub fn into_inner(self) -> V {
        self.0
    }
}

impl<V, const N: usize> Deref for Bounded<V, N> {
    type Target = V;

    fn deref(&self) -> &V {
        &self.0
    }
}

impl<V: Encode, const N: usize> Encode for Bounded<V, N> {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        out.put(&self.0)
    }
}

impl<V, W, const N: usize> EntryWriter<Bounded<V, N>> for Each<W>
where
    Self: EntryWriter<V>,
{
    #[inline]
    fn write<S: Sink>(self, view: &Bounded<V, N>, out: S) -> S {
        EntryWriter::<V>::write(self, &view.0, out)
    }
}

impl<'a, const N: usize> View<'a> for Bounded<&'a str, N> {
    type Owned = heapless::String<N>;

    fn into_owned(self) -> Self::Owned {
        self.0.try_into().unwrap_or_default()
    }

    #[inline]
    fn view(r: &mut Reader<'a, impl Format>, _: &'a Arena) -> Result<Self, Error> {
        r.check_bound(N)?;
        r.str().map(Self)
    }
}

impl<'a, T: View<'a>, const N: usize> View<'a> for Bounded<&'a [T], N> {
    type Owned = heapless::Vec<T::Owned, N>;

    fn into_owned(self) -> Self::Owned {
        self.0.iter().copied().map(T::into_owned).collect()
    }

    #[inline]
    fn view(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<Self, Error> {
        r.check_bound(N)?;
        T::view_list(r, arena).map(Self)
    }
}

impl<'a, T: View<'a, Owned: Ord + Hash> + Ord, const N: usize> View<'a> for Bounded<Set<'a, T>, N> {
    type Owned = FnvIndexSet<T::Owned, N>;

    fn into_owned(self) -> Self::Owned {
        self.0.iter().copied().map(T::into_owned).collect()
    }

    fn view(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<Self, Error> {
        EachIn(arena, arena).read(r)
    }
}

impl<'a, K, V, const N: usize> View<'a> for Bounded<Map<'a, K, V>, N>
where
    K: View<'a, Owned: Ord> + Ord,
    V: View<'a>,
{
    type Owned = LinearMap<K::Owned, V::Owned, N>;

    fn into_owned(self) -> Self::Owned {
        // Insert the entries one by one, because `collect` on a `LinearMap` would store a repeated
        // key twice.
        let mut map = LinearMap::new();
        for (key, value) in self.0.iter().copied().map(View::into_owned) {
            _ = map.insert(key, value);
        }
        map
    }

    fn view(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<Self, Error> {
        EachIn(arena, Keyed(arena, arena)).read(r)
    }
}

/// Implements [`EntryReader`] for `EachIn`, which reads a collection's entries into an arena, on
/// the views of the given bounded collections. `$make` builds the view from the slice of entries.
macro_rules! view_each {
    ($([$($generics:tt)*] $view:ty, $entry:ty, |$entries:ident| $make:expr;)*) => {$(
        impl<'a, $($generics)*, P: EntryReader<'a, $entry>, const N: usize>
            EntryReader<'a, Bounded<$view, N>> for EachIn<&'a Arena, P>
        {
            #[inline]
            fn read(self, r: &mut Reader<'a, impl Format>) -> Result<Bounded<$view, N>, Error> {
                r.check_bound(N)?;
                let $entries = r.arena_list(self.0, self.1)?;
                Ok(Bounded($make))
            }
        }
    )*};
}

view_each! {
    [T: Copy] &'a [T], T, |entries| entries;
    [T: Copy + Ord] Set<'a, T>, T, |entries| Set(distinct(entries, |entry| entry));
    [K: Copy + Ord, V: Copy] Map<'a, K, V>, (K, V), |entries| Map(distinct(entries, |(key, _)| key));
}

/// Removes duplicate keys as `heapless` does: the last entry for a key is kept, at the position of
/// the first.
fn distinct<T: Copy, K: Ord>(entries: &mut [T], key: impl Fn(&T) -> &K) -> &[T] {
    if entries.is_sorted_by(|a, b| key(a) < key(b)) {
        return entries;
    }
    let mut kept = 0;
    for index in 0..entries.len() {
        let earlier = entries[..kept].iter().position(|entry| key(entry) == key(&entries[index]));
        entries[earlier.unwrap_or(kept)] = entries[index];
        kept += usize::from(earlier.is_none());
    }
    &entries[..kept]
}
