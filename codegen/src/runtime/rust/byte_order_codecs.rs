//! Reading and writing `LittleEndian` and `BigEndian` integers.

use super::byte_order::{BigEndian, LittleEndian};
use super::wire::adapters::{Be, EntryWriter, Le};
use super::wire::entries::EntryReader;
use super::wire::{Decode, Encode, Error, Format, Reader, Sink};

macro_rules! codecs {
    ($wrapper:ident, $order:ident) => {
        impl<T> Encode for $wrapper<T>
        where
            $order: EntryWriter<T>,
        {
            #[inline]
            fn encode_to_sink<S: Sink>(&self, out: S) -> S {
                $order.write(&self.0, out)
            }
        }

        impl<T> Decode for $wrapper<T>
        where
            $order: for<'a> EntryReader<'a, T>,
        {
            #[inline]
            fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
                $order.read(r).map(Self)
            }
        }
    };
}

codecs!(LittleEndian, Le);
codecs!(BigEndian, Be);
