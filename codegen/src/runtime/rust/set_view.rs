//! `Set`, the borrowed form (view) of a decoded set.

use alloc::collections::BTreeSet;
use core::ops::Deref;

use super::borrowed::map::sorted;
use super::borrowed::{Arena, View};
use super::wire::adapters::{Each, EachIn, EntryWriter};
use super::wire::entries::EntryReader;
use super::wire::{Encode, Error, Format, Reader, Sink};

/// The borrowed form (view) of a set: a slice of its entries. A decoded view has no duplicates. It
/// is sorted, unless the set has a maximum length, in which case it keeps the message's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set<'a, T>(pub &'a [T]);

impl<T> Deref for Set<'_, T> {
    type Target = [T];

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl<T: Encode> Encode for Set<'_, T> {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        out.put(self.0)
    }
}

impl<'a, T: View<'a, Owned: Ord> + Ord> View<'a> for Set<'a, T> {
    type Owned = BTreeSet<T::Owned>;

    fn into_owned(self) -> Self::Owned {
        self.0.iter().copied().map(T::into_owned).collect()
    }

    fn view(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<Self, Error> {
        EachIn(arena, arena).read(r)
    }
}

impl<'a, T: Copy + Ord, P: EntryReader<'a, T>> EntryReader<'a, Set<'a, T>>
    for EachIn<&'a Arena, P>
{
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<Set<'a, T>, Error> {
        Ok(Set(sorted(r.arena_list(self.0, self.1)?, |entry| entry)))
    }
}

write_each! {
    [T] Set<'_, T>;
}
