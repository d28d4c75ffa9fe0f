//! Decoding into borrowed values (`View`) for options, results, boxes, lists, arrays and tuples.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::arena::Arena;
use super::view::View;
use super::wire::adapters::{EachIn, Either};
use super::wire::entries::{EntryReader, take_staged};
use super::wire::{Error, Format, Reader};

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

impl<'a, T: View<'a>, E: View<'a>> View<'a> for Result<T, E> {
    type Owned = Result<T::Owned, E::Owned>;

    fn into_owned(self) -> Self::Owned {
        self.map(T::into_owned).map_err(E::into_owned)
    }

    #[inline]
    fn view(r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<Self, Error> {
        Either(arena, arena).read(r)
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

impl<'a, T: Copy, P: EntryReader<'a, T>> EntryReader<'a, &'a [T]> for EachIn<&'a Arena, P> {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<&'a [T], Error> {
        Ok(r.arena_list(self.0, self.1)?)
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
    ($($type:ident $adapter:ident $index:tt)*) => {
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
