//! `View` implementations for numbers, strings, and other types that need no arena.

use alloc::string::String;
use core::num::NonZero;

use super::arena::Arena;
use super::view::View;
use super::wire::{Error, Format, Reader};

/// Implements `View` for a type that borrows nothing, and so is its own view. The first argument is
/// the path to the `runtime` module. A generic type is followed by its parameter and its bounds.
macro_rules! own_view {
    ($($runtime:ident)::+, $type:ty $(, $parameter:ident where $($bounds:tt)+)? $(,)?) => {
        impl<'a $(, $parameter: Copy + 'a)?> $($runtime)::+::borrowed::View<'a> for $type
        $(where $($bounds)+)?
        {
            type Owned = Self;

            #[inline]
            fn into_owned(self) -> Self {
                self
            }

            #[inline]
            fn view(
                r: &mut $($runtime)::+::wire::Reader<'a, impl $($runtime)::+::wire::Format>,
                _: &'a $($runtime)::+::borrowed::Arena,
            ) -> ::core::result::Result<Self, $($runtime)::+::wire::Error> {
                r.value()
            }

            #[inline]
            fn view_array<const N: usize>(
                r: &mut $($runtime)::+::wire::Reader<'a, impl $($runtime)::+::wire::Format>,
                _: &'a $($runtime)::+::borrowed::Arena,
            ) -> ::core::result::Result<[Self; N], $($runtime)::+::wire::Error> {
                r.value()
            }
        }
    };
}

macro_rules! own_views {
    ($($type:ty),*) => { $(own_view!(super::super, $type);)* };
}

own_views!((), bool, char, f32, f64, i8, i16, i32, i64, i128, isize, u16, u32, u64, u128, usize);
own_views!(NonZero<i8>, NonZero<i16>, NonZero<i32>, NonZero<i64>, NonZero<i128>, NonZero<isize>);
own_views!(NonZero<u8>, NonZero<u16>, NonZero<u32>, NonZero<u64>, NonZero<u128>, NonZero<usize>);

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
