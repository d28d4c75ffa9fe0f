//! Encoding and decoding tuples. A tuple of [`EntryReader`]s or [`EntryWriter`]s handles a tuple
//! element by element: for example, `(Le, Plain)` handles a `(u32, u8)` whose `u32` is encoded as
//! four little-endian bytes.

use super::adapters::EntryWriter;
use super::decode::{Decode, EntryReader};
use super::encode::Encode;
use super::reader::{NoValue, Reader};
use super::writer::Writer;

macro_rules! tuple_codecs {
    ($($type:ident $adapter:ident $index:tt)*) => {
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

        impl<'a, $($type, $adapter: EntryReader<'a, $type>),*> EntryReader<'a, ($($type,)*)>
            for ($($adapter,)*)
        {
            #[inline]
            fn read(self, r: &mut Reader<'a>) -> Result<($($type,)*), NoValue> {
                Ok(($(r.field_via(stringify!($index), self.$index)?,)*))
            }
        }

        impl<$($type, $adapter: EntryWriter<$type>),*> EntryWriter<($($type,)*)>
            for ($($adapter,)*)
        {
            #[inline]
            fn write(self, tuple: &($($type,)*), out: &mut Writer<'_>) {
                $(self.$index.write(&tuple.$index, out);)*
            }
        }
    };
}

for_each_tuple!(tuple_codecs);
