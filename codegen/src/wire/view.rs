//! Reading messages into values that borrow from them.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Deref;

use super::arena::Arena;
use super::decode::{Decode, read_message};
use super::encode::Encode;
use super::entries::{Keyed, Pass};
use super::error::Error;
use super::format::Format;
use super::limits::Limits;
use super::reader::Reader;
use super::sink::Sink;
use super::slots::Slots;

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

impl<'a, T: View<'a>> Pass<'a, T> for &'a Arena {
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
    fn arena_list<T: Copy>(
        &mut self,
        arena: &'a Arena,
        pass: impl Pass<'a, T>,
    ) -> Result<&'a mut [T], Error> {
        let count = self.entry_count()?;
        if count == 0 {
            return Ok(&mut []);
        }
        let mut slots = Slots::new(self.room_for(count, arena)?);
        self.entries(count, pass, |entry| slots.push(entry))?;
        Ok(slots.finish())
    }
}

/// Makes a type that borrows nothing its own view.
macro_rules! own_view {
    ($($type:ty),*) => {$(
        impl<'a> $crate::wire::View<'a> for $type {
            type Owned = Self;

            #[inline]
            fn into_owned(self) -> Self {
                self
            }

            #[inline]
            fn view(
                r: &mut $crate::wire::Reader<'a, impl $crate::wire::Format>,
                _: &'a $crate::wire::Arena,
            ) -> ::core::result::Result<Self, $crate::wire::Error> {
                r.value()
            }

            #[inline]
            fn view_array<const N: usize>(
                r: &mut $crate::wire::Reader<'a, impl $crate::wire::Format>,
                _: &'a $crate::wire::Arena,
            ) -> ::core::result::Result<[Self; N], $crate::wire::Error> {
                r.value()
            }
        }
    )*};
}

own_view!(bool, char, f32, f64, i8, i16, i32, i64, i128, u16, u32, u64, u128);

impl<'a> View<'a> for u8 {
    type Owned = Self;

    #[inline]
    fn into_owned(self) -> Self {
        self
    }

    #[inline]
    fn view(r: &mut Reader<'a, impl Format>, _: &'a Arena) -> Result<Self, Error> {
        r.byte()
    }

    #[inline]
    fn view_list(r: &mut Reader<'a, impl Format>, _: &'a Arena) -> Result<&'a [Self], Error> {
        r.bytes()
    }

    #[inline]
    fn view_array<const N: usize>(
        r: &mut Reader<'a, impl Format>,
        _: &'a Arena,
    ) -> Result<[Self; N], Error> {
        r.value()
    }
}

impl<'a> View<'a> for &'a str {
    type Owned = String;

    fn into_owned(self) -> String {
        self.into()
    }

    #[inline]
    fn view(r: &mut Reader<'a, impl Format>, _: &'a Arena) -> Result<Self, Error> {
        r.str()
    }
}

impl<'a, T: View<'a>> View<'a> for Option<T> {
    type Owned = Option<T::Owned>;
    const EMPTY_VIEW: Option<Self> = Some(None);

    fn into_owned(self) -> Self::Owned {
        self.map(T::into_owned)
    }

    #[inline]
    fn view(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<Self, Error> {
        if r.is_some()? { T::view(r, arena).map(Some) } else { Ok(None) }
    }

    fn stage_view(
        r: &mut Reader<'a, impl Format>,
        arena: &'a Arena,
        list: &mut Vec<Self>,
    ) -> Result<(), Error> {
        r.stage_option(arena, list)
    }
}

impl<'a, T: View<'a>> View<'a> for &'a T {
    type Owned = Box<T::Owned>;

    fn into_owned(self) -> Self::Owned {
        Box::new(T::into_owned(*self))
    }

    #[inline]
    fn view(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<Self, Error> {
        let slot = &mut r.room_for(1, arena)?[0];
        T::view(r, arena).map(|value| &*slot.write(value))
    }
}

impl<'a, T: View<'a>> View<'a> for &'a [T] {
    type Owned = Vec<T::Owned>;
    const EMPTY_VIEW: Option<Self> = Some(&[]);

    fn into_owned(self) -> Self::Owned {
        self.iter().copied().map(T::into_owned).collect()
    }

    #[inline]
    fn view(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<Self, Error> {
        T::view_list(r, arena)
    }
}

impl<'a, T: View<'a>, const N: usize> View<'a> for [T; N] {
    type Owned = [T::Owned; N];

    fn into_owned(self) -> Self::Owned {
        self.map(T::into_owned)
    }

    #[inline]
    fn view(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<Self, Error> {
        T::view_array(r, arena)
    }

    fn stage_view(
        r: &mut Reader<'a, impl Format>,
        arena: &'a Arena,
        list: &mut Vec<Self>,
    ) -> Result<(), Error> {
        r.stage_array(arena, list)
    }
}

macro_rules! tuple_view {
    ($($type:ident $index:tt)*) => {
        impl<'a, $($type: View<'a>),*> View<'a> for ($($type,)*) {
            type Owned = ($($type::Owned,)*);

            fn into_owned(self) -> Self::Owned {
                ($(self.$index.into_owned(),)*)
            }

            #[inline]
            fn view(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<Self, Error> {
                Ok(($(r.view(stringify!($index), arena)?,)*))
            }

            fn stage_view(
                r: &mut Reader<'a, impl Format>,
                arena: &'a Arena,
                list: &mut Vec<Self>,
            ) -> Result<(), Error> {
                stage_tuple!(r, arena, list, $($index)*)
            }
        }
    };
}

for_each_tuple!(tuple_view);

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
    fn write<S: Sink>(&self, out: S) -> S {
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
