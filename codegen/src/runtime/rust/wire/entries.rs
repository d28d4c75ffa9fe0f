//! Reading the entries of lists and maps, while keeping large entries off the stack during
//! recursion.
//!
//! In a recursive type such as `struct Node(Vec<[Node; 1000]>)`, a list entry can be a large array,
//! tuple or option. Holding one on the stack at every level of nesting could overflow the stack. So
//! a large entry is *staged*: its elements are read onto the heap one at a time, and then assembled
//! by a function that returns before anything else is read.

use alloc::vec::Vec;

use super::adapter_types::Keyed;
use super::depth::in_own_frame;
use super::error::Error;
use super::format::Format;
use super::reader::Reader;

/// The size in bytes of the largest collection entry that is read onto the stack inside a recursive
/// type. A larger entry is read onto the heap piece by piece, to avoid a stack overflow.
const MAX_SIZE_ON_STACK: usize = 2 << 10;

/// Returns the only element of `staged`, a `Vec` that was used to keep a large value off the stack.
pub(crate) fn take_staged<T>(mut staged: Vec<T>) -> T {
    staged.swap_remove(0)
}

/// A strategy for decoding a `T`, called an adapter. It lets one Rust type have several encodings:
/// for example, `Le` reads a `u32` as four little-endian bytes, and `Plain` reads it as a varint.
/// `T` may be an owned type or a view.
pub trait EntryReader<'a, T>: Copy {
    /// Decodes one `T` from `r`.
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<T, Error>;

    /// Reads a value and pushes it onto `list`. Implementations for arrays, tuples and options
    /// override this method to read one element at a time, which keeps a large value off the stack.
    fn stage(self, r: &mut Reader<'a, impl Format>, list: &mut Vec<T>) -> Result<(), Error> {
        r.stage_whole(list, |r| self.read(r))
    }
}

impl<'a, F: Format> Reader<'a, F> {
    /// Reads `count` entries, and passes each to `keep`.
    #[inline]
    pub(crate) fn entries<T>(
        &mut self,
        count: usize,
        entry_reader: impl EntryReader<'a, T>,
        keep: impl FnMut(T),
    ) -> Result<(), Error> {
        if const { size_of::<T>() <= MAX_SIZE_ON_STACK } {
            self.whole_entries(count, entry_reader, keep)
        } else if self.depth.is_outside_recursion() {
            in_own_frame(|| self.whole_entries(count, entry_reader, keep))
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
            self.with_parts_of::<T, _>(stage, |staged| keep(take_staged(staged)))?;
        }
        Ok(())
    }

    /// Reads one value onto the heap, and returns it as a `Vec` with one element.
    pub(crate) fn staged<T>(
        &mut self,
        entry_reader: impl EntryReader<'a, T>,
    ) -> Result<Vec<T>, Error> {
        let mut list = self.staging_list(1)?;
        self.stage_onto(entry_reader, &mut list)?;
        Ok(list)
    }

    /// Allocates an empty `Vec` to hold `count` elements of a large value while it is read. Does
    /// not count them against the memory limit, because [`with_parts_of`](Self::with_parts_of)
    /// already has.
    pub(crate) fn staging_list<T>(&self, count: usize) -> Result<Vec<T>, Error> {
        let mut list = Vec::new();
        list.try_reserve_exact(count).map_err(|_| self.out_of_memory())?;
        Ok(list)
    }

    fn stage_onto<T>(
        &mut self,
        entry_reader: impl EntryReader<'a, T>,
        list: &mut Vec<T>,
    ) -> Result<(), Error> {
        if const { size_of::<T>() <= MAX_SIZE_ON_STACK } {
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

    /// Reads a large `T` without holding it on the stack during recursion. `stage` reads its
    /// elements onto the heap, and `join` then assembles them in a separate stack frame. The heap
    /// copy counts against the memory limit until `join` returns.
    pub(crate) fn with_parts_of<T, Parts>(
        &mut self,
        stage: impl FnOnce(&mut Self) -> Result<Parts, Error>,
        join: impl FnOnce(Parts),
    ) -> Result<(), Error> {
        self.charge(1, size_of::<T>())?;
        let parts = stage(self)?;
        in_own_frame(|| join(parts));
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
            let mut entries = r.staging_list(N)?;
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

/// Reads a map entry as a pair, but names its parts `key` and `value` in error paths.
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
            |(key, value)| list.push((take_staged(key), take_staged(value))),
        )
    }
}
