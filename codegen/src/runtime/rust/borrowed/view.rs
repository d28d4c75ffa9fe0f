//! Reading messages into values that borrow from them.

use alloc::vec::Vec;

use super::arena::Arena;
use super::wire::decode::read_message;
use super::wire::entries::EntryReader;
use super::wire::in_place::Slots;
use super::wire::{Decode, Encode, Error, Format, Limits, Reader};

/// A decoded value that is `Copy`. It borrows its strings and bytes from the message, and its
/// lists, maps and recursive values from an [`Arena`].
///
/// The generator implements this trait. Its hidden items may change in any release.
pub trait View<'a>: Copy + Encode + 'a {
    /// The owned counterpart of this view, such as `String` for `&str`.
    type Owned: Decode;

    /// Converts this view to its owned type, by copying the data that it borrows.
    fn into_owned(self) -> Self::Owned;

    /// Reads a message that holds exactly one value, with no bytes after it.
    ///
    /// # Errors
    ///
    /// Fails as [`Decode::from_bytes`] does, though a view may reach the memory limit at a
    /// different point.
    #[inline]
    fn view_bytes(bytes: &'a [u8], arena: &'a Arena) -> Result<Self, Error> {
        Self::view_bytes_with(bytes, arena, &Limits::DEFAULT)
    }

    /// Like [`view_bytes`](Self::view_bytes), under the given limits.
    ///
    /// # Errors
    ///
    /// Fails as [`Decode::from_bytes_with`] does, though a view may reach the memory limit at a
    /// different point.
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

    /// The view that a single zero byte encodes, such as `None` or an empty list, if this type has
    /// one. On a zero byte, the reader can return this common value without calling `view`.
    #[doc(hidden)]
    const EMPTY_VIEW: Option<Self> = None;

    #[doc(hidden)]
    fn view(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<Self, Error>;

    /// Reads a list of this type into the arena. `u8` overrides this method to borrow from the
    /// message.
    #[doc(hidden)]
    #[inline]
    fn view_list(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<&'a [Self], Error> {
        Ok(r.arena_list(arena, arena)?)
    }

    /// Reads an array of this type. A type that borrows nothing, such as `f32`, overrides this
    /// method to use the array reader in its `Decode` implementation.
    #[doc(hidden)]
    #[inline]
    fn view_array<const N: usize>(
        r: &mut Reader<'a, impl Format>,
        arena: &'a Arena,
    ) -> Result<[Self; N], Error> {
        r.array(|r| Self::view(r, arena))
    }

    /// Reads a large view and pushes it onto `list`. Arrays, tuples and options override this
    /// method to read their elements onto the heap one at a time, so that a recursive type does not
    /// hold a large view on the stack at every level.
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
    /// Reads a view of type `T`. Unlike `Reader::view`, this adds no field name to the path of an
    /// error.
    #[inline]
    pub fn view_value<T: View<'a>>(&mut self, arena: &'a Arena) -> Result<T, Error> {
        T::view(self, arena)
    }

    /// Reads the view of the field or variant `name`. On an error, prepends `name` to the error's
    /// path.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn view<T: View<'a>>(&mut self, name: &str, arena: &'a Arena) -> Result<T, Error> {
        // This method is compiled for every field, so it is written to be quick to compile, as
        // `Reader::field` is.
        #[allow(clippy::collapsible_if, reason = "the 2021 edition has no `let` chains")]
        if const { T::EMPTY_VIEW.is_some() } {
            if let (true, Some(empty)) = (self.consume_zero(), T::EMPTY_VIEW) {
                return Ok(empty);
            }
        }
        match T::view(self, arena) {
            Ok(value) => Ok(value),
            Err(error) => Err(error.in_member(name)),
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
