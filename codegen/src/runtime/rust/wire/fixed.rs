//! Codecs for fixed-width integers such as `u32le`, as `postcard::fixint` writes them.

use core::marker::PhantomData;
use core::num::NonZero;

use super::adapters::{Be, EntryWriter, Le};
use super::decode::Decode;
use super::encode::Sink;
use super::entries::EntryReader;
use super::error::{Error, ErrorKind};
use super::format::Format;
use super::reader::Reader;

/// A placeholder for a fixed-width integer `T` (such as `u32le`), used when a message is validated
/// without building its value. Reading it consumes the integer's bytes and discards them, so it
/// serves for both byte orders.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed<T>(PhantomData<T>);

impl<T> Decode for Fixed<T>
where
    Le: for<'a> EntryReader<'a, T>,
{
    #[inline]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        Le.read(r).map(|_: T| Self(PhantomData))
    }
}

macro_rules! fixed_width {
    ($order:ident, $from_bytes:ident, $to_bytes:ident) => {
        fixed_width!($order, $from_bytes, $to_bytes: u16, u32, u64, u128, i16, i32, i64, i128);
    };
    ($order:ident, $from_bytes:ident, $to_bytes:ident: $($type:ty),*) => {$(
        impl<'a> EntryReader<'a, $type> for $order {
            #[inline]
            fn read(self, r: &mut Reader<'a, impl Format>) -> Result<$type, Error> {
                r.fixed().map(<$type>::$from_bytes)
            }
        }

        impl<'a> EntryReader<'a, NonZero<$type>> for $order {
            #[inline]
            fn read(self, r: &mut Reader<'a, impl Format>) -> Result<NonZero<$type>, Error> {
                r.narrowed(|r| self.read(r), NonZero::<$type>::new, || ErrorKind::UnexpectedZero)
            }
        }

        impl EntryWriter<$type> for $order {
            #[inline]
            fn write<S: Sink>(self, value: &$type, out: S) -> S {
                out.block(value.$to_bytes(), size_of::<$type>())
            }
        }

        impl EntryWriter<NonZero<$type>> for $order {
            #[inline]
            fn write<S: Sink>(self, value: &NonZero<$type>, out: S) -> S {
                self.write(&value.get(), out)
            }
        }
    )*};
}

fixed_width!(Le, from_le_bytes, to_le_bytes);
fixed_width!(Be, from_be_bytes, to_be_bytes);
