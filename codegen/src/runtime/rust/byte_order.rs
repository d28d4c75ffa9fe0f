//! The Rust types of fixed-width integers, such as `u32le`, inside an alias.
//!
//! A Rust alias has the trait impls of the type that it names. An alias of a plain `u32` would
//! therefore encode as a varint, so the integer's type must say how it is written.

use core::fmt;
use core::num::NonZero;

/// An integer that is encoded as its bytes, with the lowest byte first, and not as a varint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LittleEndian<T>(pub T);

/// An integer that is encoded as its bytes, with the highest byte first, and not as a varint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BigEndian<T>(pub T);

macro_rules! formats {
    ($wrapper:ident: $($format:ident),*) => {$(
        impl<T: fmt::$format> fmt::$format for $wrapper<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::$format::fmt(&self.0, f)
            }
        }
    )*};
}

macro_rules! conversions {
    ($wrapper:ident) => {
        impl<T> From<T> for $wrapper<T> {
            #[inline]
            fn from(number: T) -> Self {
                Self(number)
            }
        }

        formats!($wrapper: Display, LowerHex, UpperHex, Binary);
        conversions!($wrapper: u16, u32, u64, u128, i16, i32, i64, i128);
    };
    ($wrapper:ident: $($type:ty),*) => {$(
        impl From<$wrapper<$type>> for $type {
            #[inline]
            fn from(wrapped: $wrapper<$type>) -> Self {
                wrapped.0
            }
        }

        impl From<$wrapper<NonZero<$type>>> for NonZero<$type> {
            #[inline]
            fn from(wrapped: $wrapper<NonZero<$type>>) -> Self {
                wrapped.0
            }
        }
    )*};
}

conversions!(LittleEndian);
conversions!(BigEndian);
