//! Codecs for tuples, each of which is read and written by a tuple of ways.

use super::decode::{Decode, EntryReader};
use super::encode::Encode;
use super::reader::{NoValue, Reader};
use super::via::EntryWriter;
use super::writer::Writer;

/// Covers each length of tuple that the standard traits do.
macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($done:tt)*] $type:ident $way:ident $index:tt $($rest:tt)*) => {
        tuples!(@impl $($done)* $type $way $index);
        tuples!([$($done)* $type $way $index] $($rest)*);
    };
    (@impl $($type:ident $way:ident $index:tt)*) => {
        impl<'a, $($type: Decode<'a>),*> Decode<'a> for ($($type,)*) {
            #[inline]
            fn read(r: &mut Reader<'a>) -> Result<Self, NoValue> {
                Ok(($(r.field(stringify!($index))?,)*))
            }

            #[inline]
            fn skip(r: &mut Reader<'a>) -> Result<(), NoValue> {
                $(r.skip::<$type>(stringify!($index))?;)*
                Ok(())
            }
        }

        impl<$($type: Encode),*> Encode for ($($type,)*) {
            #[inline]
            fn encode_to_writer(&self, out: &mut Writer<'_>) {
                $(out.put(&self.$index);)*
            }
        }

        impl<'a, $($type, $way: EntryReader<'a, $type>),*> EntryReader<'a, ($($type,)*)> for ($($way,)*) {
            #[inline]
            fn read(self, r: &mut Reader<'a>) -> Result<($($type,)*), NoValue> {
                Ok(($(r.field_via(stringify!($index), self.$index)?,)*))
            }
        }

        impl<$($type, $way: EntryWriter<$type>),*> EntryWriter<($($type,)*)> for ($($way,)*) {
            #[inline]
            fn write(self, tuple: &($($type,)*), out: &mut Writer<'_>) {
                $(self.$index.write(&tuple.$index, out);)*
            }
        }
    };
}

tuples!([] A M 0 B N 1 C O 2 D P 3 E Q 4 F R 5 G U 6 H V 7 I W 8 J X 9 K Y 10 L Z 11);
