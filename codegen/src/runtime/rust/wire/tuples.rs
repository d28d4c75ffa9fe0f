//! Codecs for tuples.

use alloc::vec::Vec;

use super::adapter_types::Plain;
use super::decode::Decode;
use super::encode::{Encode, Sink};
use super::entries::take_staged;
use super::error::Error;
use super::format::Format;
use super::reader::Reader;

/// Expands to the body of a tuple's `stage` or `stage_view` method, which keeps a large tuple off
/// the stack: it reads each element onto the heap, and then assembles the tuple. `take_staged` must
/// be in scope.
macro_rules! stage_tuple {
    ($r:ident, $entry_reader:expr, $list:ident, $($index:tt)*) => {
        $r.with_parts_of::<Self, _>(
            |r| Ok(($(r.within(stringify!($index), |r| r.staged($entry_reader))?,)*)),
            |parts| $list.push(($(take_staged(parts.$index),)*)),
        )
    };
}

macro_rules! tuple_codec {
    ($($type:ident $adapter:ident $index:tt)*) => {
        impl<$($type: Decode),*> Decode for ($($type,)*) {
            #[inline]
            fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
                Ok(($(r.field(stringify!($index))?,)*))
            }

            #[inline]
            fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
                $(r.skip::<$type>(stringify!($index))?;)*
                Ok(())
            }

            fn stage(r: &mut Reader<'_, impl Format>, list: &mut Vec<Self>) -> Result<(), Error> {
                stage_tuple!(r, Plain, list, $($index)*)
            }
        }

        impl<$($type: Encode),*> Encode for ($($type,)*) {
            #[inline]
            fn encode_to_sink<S: Sink>(&self, out: S) -> S {
                out$(.put(&self.$index))*
            }
        }
    };
}

for_each_tuple!(tuple_codec);
