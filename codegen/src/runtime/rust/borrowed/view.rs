//! Reading messages into values that borrow from them.

use alloc::vec::Vec;

use super::arena::Arena;
use super::wire::decode::read_message;
use super::wire::entries::EntryReader;
use super::wire::slots::Slots;
use super::wire::{Decode, Encode, Error, Format, Limits, Reader};

/// A `Copy` value that borrows strings and bytes from a message, and all else from an [`Arena`].
///
/// The generator implements this. Its hidden items may change in any release.
pub trait View<'a>: Copy + Encode + 'a {
    /// The type that owns the same data.
    type Owned: Decode;

    /// Copies the data out of the message and the arena.
    fn into_owned(self) -> Self::Owned;

    /// Reads a message that holds one value and nothing more.
    ///
    /// # Errors
    ///
    /// Those of [`Decode::from_bytes`], though the memory limit may trip elsewhere.
    #[inline]
    fn view_bytes(bytes: &'a [u8], arena: &'a Arena) -> Result<Self, Error> {
        Self::view_bytes_with(bytes, arena, &Limits::DEFAULT)
    }

    /// Like [`view_bytes`](Self::view_bytes), under the given limits.
    ///
    /// # Errors
    ///
    /// Those of [`Decode::from_bytes_with`], though the memory limit may trip elsewhere.
    #[inline]
    fn view_bytes_with(bytes: &'a [u8], arena: &'a Arena, limits: &Limits) -> Result<Self, Error> {
        read_message::<Self::Owned, _>(
            bytes,
            limits,
            true,
            |r| Self::view(r, arena),
            |r| Self::view(r, arena),
        )
    }

    /// As in `Decode`.
    #[doc(hidden)]
    const EMPTY_VIEW: Option<Self> = None;

    #[doc(hidden)]
    fn view(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<Self, Error>;

    /// Reads a list of this type. Bytes override it to borrow from the message.
    #[doc(hidden)]
    #[inline]
    fn view_list(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<&'a [Self], Error> {
        Ok(r.arena_list(arena, arena)?)
    }

    /// Views an array of this type. A type that is its own view reads it as an owned one.
    #[doc(hidden)]
    #[inline]
    fn view_array<const N: usize>(
        r: &mut Reader<'a, impl Format>,
        arena: &'a Arena,
    ) -> Result<[Self; N], Error> {
        r.array(|r| Self::view(r, arena))
    }

    /// Views a large value onto the end of `list`. Arrays, tuples and options do so part by part.
    #[doc(hidden)]
    fn stage_view(
        r: &mut Reader<'a, impl Format>,
        arena: &'a Arena,
        list: &mut Vec<Self>,
    ) -> Result<(), Error> {
        r.stage_whole(list, |r| Self::view(r, arena))
    }
}

impl<'a, T: View<'a>> EntryReader<'a, T> for &'a Arena {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<T, Error> {
        T::view(r, self)
    }

    fn stage(self, r: &mut Reader<'a, impl Format>, list: &mut Vec<T>) -> Result<(), Error> {
        T::stage_view(r, self, list)
    }
}

impl<'a, F: Format> Reader<'a, F> {
    /// Views a value that adds nothing to the path.
    #[inline]
    pub fn view_value<T: View<'a>>(&mut self, arena: &'a Arena) -> Result<T, Error> {
        T::view(self, arena)
    }

    /// Views the member `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn view<T: View<'a>>(&mut self, name: &str, arena: &'a Arena) -> Result<T, Error> {
        match T::EMPTY_VIEW {
            Some(empty) if self.takes_zero() => Ok(empty),
            _ => self.within(name, |r| T::view(r, arena)),
        }
    }

    #[inline]
    #[allow(clippy::mut_from_ref, reason = "each call allocates anew")]
    pub(crate) fn arena_list<T: Copy>(
        &mut self,
        arena: &'a Arena,
        entry_reader: impl EntryReader<'a, T>,
    ) -> Result<&'a mut [T], Error> {
        let count = self.entry_count()?;
        if count == 0 {
            return Ok(&mut []);
        }
        let mut slots = Slots::new(self.room_for(count, arena)?);
        self.entries(count, entry_reader, |entry| slots.push(entry))?;
        Ok(slots.finish())
    }
}
