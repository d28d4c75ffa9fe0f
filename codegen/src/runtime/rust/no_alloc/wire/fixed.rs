//! Codecs for fixed-width integers such as `u32le`, as `postcard::fixint` writes them.

use core::marker::PhantomData;
use core::num::NonZero;

use super::adapters::{Be, EntryWriter, Le};
use super::decode::{Decode, EntryReader};
use super::error::ErrorKind;
use super::reader::{NoValue, Reader};
use super::writer::Writer;

/// A placeholder for a fixed-width integer `T` (such as `u32le`), used when a message is validated
/// without building its value. Reading it consumes the integer's bytes and discards them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fixed<T>(PhantomData<T>);

impl<'a, T: Clone> Decode<'a> for Fixed<T>
where
    Le: EntryReader<'a, T>,
{
    #[inline(always)]
    fn read(r: &mut Reader<'a>) -> Result<Self, NoValue> {
        Le.read(r).map(|_: T| Self(PhantomData))
    }
}

macro_rules! fixed_width {
    ($($type:ty),*) => {$(
        fixed_width!($type: Le, from_le_bytes, to_le_bytes);
        fixed_width!($type: Be, from_be_bytes, to_be_bytes);
    )*};
    ($type:ty: $order:ident, $from_bytes:ident, $to_bytes:ident) => {
        impl EntryReader<'_, $type> for $order {
            #[inline(always)]
            fn read(self, r: &mut Reader<'_>) -> Result<$type, NoValue> {
                Ok(<$type>::$from_bytes(r.fixed()?))
            }
        }

        impl EntryReader<'_, NonZero<$type>> for $order {
            #[inline]
            fn read(self, r: &mut Reader<'_>) -> Result<NonZero<$type>, NoValue> {
                let convert = |_: &_, number: $type| NonZero::new(number);
                r.narrowed(|r| self.read(r), convert, ErrorKind::UnexpectedZero)
            }
        }

        impl EntryWriter<$type> for $order {
            #[inline(always)]
            fn write(self, value: &$type, out: &mut Writer<'_>) {
                out.fixed(value.$to_bytes());
            }
        }

        impl EntryWriter<NonZero<$type>> for $order {
            #[inline(always)]
            fn write(self, value: &NonZero<$type>, out: &mut Writer<'_>) {
                self.write(&value.get(), out);
            }
        }
    };
}

fixed_width!(u16, u32, u64, u128, i16, i32, i64, i128);
