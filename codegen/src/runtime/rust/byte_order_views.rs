//! `View` implementations for `LittleEndian` and `BigEndian` integers, which are their own views.

use super::borrowed::{Arena, View};
use super::byte_order::{BigEndian, LittleEndian};
use super::wire::{Decode, Encode, Error, Format, Reader};

macro_rules! view {
    ($wrapper:ident) => {
        impl<'a, T: Copy + 'a> View<'a> for $wrapper<T>
        where
            Self: Decode + Encode,
        {
            type Owned = Self;

            #[inline]
            fn into_owned(self) -> Self {
                self
            }

            #[inline]
            fn view(r: &mut Reader<'a, impl Format>, _: &'a Arena) -> Result<Self, Error> {
                r.value()
            }
        }
    };
}

view!(LittleEndian);
view!(BigEndian);
