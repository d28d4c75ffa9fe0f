//! Reading the entries of lists and maps, so that no large one is on the stack while it recurses.
//!
//! A recursive type is small, but an entry of its list may be a large array, tuple or option that
//! holds the type again. Such an entry is staged: its parts are read onto the heap, and are joined
//! in a frame that ends before the next part is read.

use alloc::vec::Vec;

use super::adapters::Keyed;
use super::depth::apart;
use super::error::Error;
use super::format::Format;
use super::reader::Reader;

/// The size of the largest value that a recursive frame holds.
const MOST_IN_A_FRAME: usize = 2 << 10;

/// Takes a part out of the list that it was staged in.
pub(crate) fn only<T>(mut staged: Vec<T>) -> T {
    staged.swap_remove(0)
}

/// A way to read entries of type `T`: as owned values, or as views.
pub trait EntryReader<'a, T>: Copy {
    /// Reads one value.
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<T, Error>;

    /// Reads a value onto the end of `list`, part by part if its type has such a way.
    fn stage(self, r: &mut Reader<'a, impl Format>, list: &mut Vec<T>) -> Result<(), Error> {
        r.stage_whole(list, |r| self.read(r))
    }
}

impl<'a, F: Format> Reader<'a, F> {
    /// Reads `count` entries, and gives each to `keep`.
    #[inline]
    pub(crate) fn entries<T>(
        &mut self,
        count: usize,
        entry_reader: impl EntryReader<'a, T>,
        keep: impl FnMut(T),
    ) -> Result<(), Error> {
        if const { size_of::<T>() <= MOST_IN_A_FRAME } {
            self.whole_entries(count, entry_reader, keep)
        } else if self.depth.is_outside_recursion() {
            apart(|| self.whole_entries(count, entry_reader, keep))
        } else {
            self.staged_entries(count, entry_reader, keep)
        }
    }

    #[inline]
    fn whole_entries<T>(
        &mut self,
        count: usize,
        entry_reader: impl EntryReader<'a, T>,
        mut keep: impl FnMut(T),
    ) -> Result<(), Error> {
        for index in 0..count {
            match entry_reader.read(self) {
                Ok(entry) => keep(entry),
                Err(error) => return Err(error.in_entry(index)),
            }
        }
        Ok(())
    }

    fn staged_entries<T>(
        &mut self,
        count: usize,
        entry_reader: impl EntryReader<'a, T>,
        mut keep: impl FnMut(T),
    ) -> Result<(), Error> {
        for index in 0..count {
            let stage =
                |r: &mut Self| r.staged(entry_reader).map_err(|error| error.in_entry(index));
            self.with_parts_of::<T, _>(stage, |staged| keep(only(staged)))?;
        }
        Ok(())
    }

    /// One value, in a list of its own.
    pub(crate) fn staged<T>(
        &mut self,
        entry_reader: impl EntryReader<'a, T>,
    ) -> Result<Vec<T>, Error> {
        let mut list = self.room_to_stage(1)?;
        self.stage_onto(entry_reader, &mut list)?;
        Ok(list)
    }

    /// An empty list for `count` parts, which [`with_parts_of`](Self::with_parts_of) has counted.
    pub(crate) fn room_to_stage<T>(&self, count: usize) -> Result<Vec<T>, Error> {
        let mut list = Vec::new();
        list.try_reserve_exact(count).map_err(|_| self.out_of_memory())?;
        Ok(list)
    }

    fn stage_onto<T>(
        &mut self,
        entry_reader: impl EntryReader<'a, T>,
        list: &mut Vec<T>,
    ) -> Result<(), Error> {
        if const { size_of::<T>() <= MOST_IN_A_FRAME } {
            self.stage_whole(list, |r| entry_reader.read(r))
        } else {
            entry_reader.stage(self, list)
        }
    }

    #[inline(never)]
    pub(crate) fn stage_whole<T>(
        &mut self,
        list: &mut Vec<T>,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<(), Error> {
        read(self).map(|value| list.push(value))
    }

    /// Stages the parts of a `T`, which count against the memory limit until they are joined.
    pub(crate) fn with_parts_of<T, Parts>(
        &mut self,
        stage: impl FnOnce(&mut Self) -> Result<Parts, Error>,
        join: impl FnOnce(Parts),
    ) -> Result<(), Error> {
        self.charge(1, size_of::<T>())?;
        let parts = stage(self)?;
        apart(|| join(parts));
        self.refund(size_of::<T>());
        Ok(())
    }

    pub(crate) fn stage_option<T>(
        &mut self,
        entry_reader: impl EntryReader<'a, T>,
        list: &mut Vec<Option<T>>,
    ) -> Result<(), Error> {
        let stage =
            |r: &mut Self| if r.is_some()? { r.staged(entry_reader) } else { Ok(Vec::new()) };
        self.with_parts_of::<T, _>(stage, |mut content| list.push(content.pop()))
    }

    pub(crate) fn stage_array<T, const N: usize>(
        &mut self,
        entry_reader: impl EntryReader<'a, T>,
        list: &mut Vec<[T; N]>,
    ) -> Result<(), Error> {
        let stage = |r: &mut Self| {
            let mut entries = r.room_to_stage(N)?;
            for index in 0..N {
                r.stage_onto(entry_reader, &mut entries).map_err(|error| error.in_entry(index))?;
            }
            Ok(entries)
        };
        self.with_parts_of::<[T; N], _>(stage, |entries| match entries.try_into() {
            Ok(array) => list.push(array),
            Err(_) => unreachable!("the loop reads every entry"),
        })
    }
}

/// The entries of a map differ from pairs only in their error paths.
impl<'a, K, V, P: EntryReader<'a, K>, Q: EntryReader<'a, V>> EntryReader<'a, (K, V)>
    for Keyed<P, Q>
{
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<(K, V), Error> {
        Ok((r.within("key", |r| self.0.read(r))?, r.within("value", |r| self.1.read(r))?))
    }

    fn stage(self, r: &mut Reader<'a, impl Format>, list: &mut Vec<(K, V)>) -> Result<(), Error> {
        r.with_parts_of::<(K, V), _>(
            |r| {
                Ok((
                    r.within("key", |r| r.staged(self.0))?,
                    r.within("value", |r| r.staged(self.1))?,
                ))
            },
            |(key, value)| list.push((only(key), only(value))),
        )
    }
}
