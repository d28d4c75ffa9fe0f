//! Reading and writing `LittleEndian` and `BigEndian` integers.

use super::byte_order::{BigEndian, LittleEndian};
use super::wire::adapters::{Be, EntryReader, EntryWriter, Le};
use super::wire::{Decode, Encode, NoValue, Reader, Writer};

macro_rules! codecs {
    ($wrapper:ident, $order:ident) => {
        impl<T> Encode for $wrapper<T>
        where
            $order: EntryWriter<T>,
        {
            #[inline(always)]
            fn encode_to_writer(&self, out: &mut Writer<'_>) {
                $order.write(&self.0, out);
            }
        }

        impl<'a, T: Clone> Decode<'a> for $wrapper<T>
        where
            $order: EntryReader<'a, T>,
        {
            #[inline(always)]
            fn read(r: &mut Reader<'a>) -> Result<Self, NoValue> {
                $order.read(r).map(Self)
            }
        }
    };
}

codecs!(LittleEndian, Le);
codecs!(BigEndian, Be);
