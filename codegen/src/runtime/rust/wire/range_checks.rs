//! Range checks on decoded values. They reject a collection that exceeds its maximum length, a zero
//! for a `NonZero` integer, a `usize` or `isize` that does not fit this target, and an unknown
//! discriminant for an enum that is encoded as its discriminant.

use core::num::NonZero;

use super::decode::Decode;
use super::encode::{Encode, Sink};
use super::error::{Error, ErrorKind};
use super::format::Format;
use super::read_error;
use super::reader::Reader;
use super::unread_bytes::UnreadBytes;

impl<F: Format> Reader<'_, F> {
    /// Checks that the next length prefix is at most `bound`, without consuming it.
    #[inline]
    pub fn check_bound(&self, bound: usize) -> Result<(), Error> {
        match self.rest() {
            [length @ ..0x80, ..] if usize::from(*length) <= bound => Ok(()),
            rest => check_long_bound(rest, bound),
        }
    }

    /// Reads a value with `read`, and converts it with `convert`. If that returns `None`, reports
    /// an error of `kind` at the value's first byte.
    #[inline]
    pub(crate) fn narrowed<Wide, T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Wide, Error>,
        convert: impl FnOnce(Wide) -> Option<T>,
        kind: fn() -> ErrorKind,
    ) -> Result<T, Error> {
        let unread = self.rest().len();
        convert(read(self)?).ok_or_else(|| read_error::plain(unread, kind))
    }

    /// Reads the tag of an enum that is encoded as its discriminant (as with `serde_repr`) instead
    /// of its variant index. Reads a `Repr` integer, and passes it to `find` to get the variant. If
    /// that returns `None`, fails with `UnknownValue`.
    #[inline]
    pub fn tag_by_value<Repr: Decode + Copy + Into<i128>, T>(
        &mut self,
        type_name: &str,
        find: impl FnOnce(&Self, Repr) -> Option<T>,
    ) -> Result<T, Error> {
        let start = self.rest();
        let value = Repr::read(self)?;
        find(self, value).ok_or_else(|| read_error::unknown_value(start, type_name, value.into()))
    }
}

fn check_long_bound(rest: &[u8], bound: usize) -> Result<(), Error> {
    match UnreadBytes::new(rest).varint::<64>()? {
        length if length <= bound as u64 => Ok(()),
        length => Err(read_error::at(rest, ErrorKind::BoundExceeded { length, bound })),
    }
}

/// Implements the codec traits for `usize` and `isize`. They are encoded as 64-bit integers on
/// every target, so that 32-bit and 64-bit peers agree.
macro_rules! sizes {
    ($($type:ty as $wide:ty),*) => {$(
        impl Decode for $type {
            #[inline]
            fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
                let convert = |wide: $wide| wide.try_into().ok();
                r.narrowed(<$wide>::read, convert, || ErrorKind::TooLargeForTarget)
            }
        }

        impl Encode for $type {
            #[inline]
            fn encode_to_sink<S: Sink>(&self, out: S) -> S {
                out.put(&(*self as $wide))
            }
        }
    )*};
}

sizes!(usize as u64, isize as i64);

macro_rules! nonzero {
    ($($type:ty),*) => {$(
        impl Decode for NonZero<$type> {
            #[inline]
            fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
                r.narrowed(<$type>::read, Self::new, || ErrorKind::UnexpectedZero)
            }
        }

        impl Encode for NonZero<$type> {
            #[inline]
            fn encode_to_sink<S: Sink>(&self, out: S) -> S {
                out.put(&self.get())
            }
        }
    )*};
}

nonzero!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
