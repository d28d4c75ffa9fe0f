//! Codecs for options, boxes, lists, arrays, maps and tuples.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use super::decode::{Decode, Owning};
use super::encode::Encode;
use super::entries::Keyed;
use super::error::Error;
use super::format::Format;
use super::reader::Reader;
use super::sink::Sink;

impl<T: Decode> Decode for Option<T> {
    const EMPTY: Option<Self> = Some(None);

    #[inline]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        if r.is_some()? { T::read(r).map(Some) } else { Ok(None) }
    }

    #[inline]
    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        if r.is_some()? { T::skip(r) } else { Ok(()) }
    }

    fn stage(r: &mut Reader<'_, impl Format>, list: &mut Vec<Self>) -> Result<(), Error> {
        r.stage_option(Owning, list)
    }
}

impl<T: Encode> Encode for Option<T> {
    #[inline]
    fn write<S: Sink>(&self, out: S) -> S {
        match self {
            None => out.byte(0),
            Some(value) => out.byte(1).put(value),
        }
    }
}

impl<T: Decode> Decode for Box<T> {
    const OLDER_FORMATS: Range<u16> = T::OLDER_FORMATS;

    #[inline]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        r.charge(1, size_of::<T>())?;
        T::read(r).map(Box::new)
    }

    #[inline]
    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        T::skip(r)
    }
}

impl<T: Encode> Encode for Box<T> {
    #[inline]
    fn write<S: Sink>(&self, out: S) -> S {
        T::write(self, out)
    }
}

impl<T: Encode + ?Sized> Encode for &T {
    #[inline]
    fn write<S: Sink>(&self, out: S) -> S {
        T::write(self, out)
    }
}

impl<T: Decode> Decode for Vec<T> {
    const EMPTY: Option<Self> = Some(Vec::new());

    #[inline]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        T::read_list(r)
    }

    #[inline]
    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        T::skip_list(r)
    }
}

impl<T: Encode> Encode for [T] {
    #[inline]
    fn write<S: Sink>(&self, out: S) -> S {
        T::write_all(self, out.count(self.len()))
    }
}

impl<T: Encode> Encode for Vec<T> {
    #[inline]
    fn write<S: Sink>(&self, out: S) -> S {
        self.as_slice().write(out)
    }
}

impl<T: Decode, const N: usize> Decode for [T; N] {
    #[inline]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        T::read_array(r)
    }

    #[inline]
    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        let unread = r.rest().len();
        r.skip_entries(0..N.min(1), T::skip)?;
        // An entry that took no bytes shows that the others take none either.
        if r.rest().len() == unread { Ok(()) } else { r.skip_entries(1..N, T::skip) }
    }

    fn stage(r: &mut Reader<'_, impl Format>, list: &mut Vec<Self>) -> Result<(), Error> {
        r.stage_array(Owning, list)
    }
}

impl<T: Encode, const N: usize> Encode for [T; N] {
    #[inline]
    fn write<S: Sink>(&self, out: S) -> S {
        T::write_all(self, out)
    }
}

impl<K: Decode + Ord, V: Decode> Decode for BTreeMap<K, V> {
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        let count = r.entry_count()?;
        r.charge_map::<K, V>(count)?;
        let mut map = Self::new();
        r.entries(count, Keyed(Owning), |(key, value)| _ = map.insert(key, value))?;
        Ok(map)
    }

    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        let count = r.entry_count()?;
        r.skip_entries(0..count, |r| {
            r.skip::<K>("key")?;
            r.skip::<V>("value")
        })
    }
}

impl<K: Encode, V: Encode> Encode for BTreeMap<K, V> {
    fn write<S: Sink>(&self, out: S) -> S {
        let out = out.count(self.len());
        self.iter().fold(out, |out, (key, value)| out.put(key).put(value))
    }
}

/// Calls `$apply!` for each length of tuple that the standard traits cover.
macro_rules! for_each_tuple {
    ($apply:ident) => {
        for_each_tuple!($apply [] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
    };
    ($apply:ident [$($done:tt)*]) => {};
    ($apply:ident [$($done:tt)*] $type:ident $index:tt $($rest:tt)*) => {
        $apply!($($done)* $type $index);
        for_each_tuple!($apply [$($done)* $type $index] $($rest)*);
    };
}

macro_rules! tuple_codec {
    ($($type:ident $index:tt)*) => {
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
                stage_tuple!(r, Owning, list, $($index)*)
            }
        }

        impl<$($type: Encode),*> Encode for ($($type,)*) {
            #[inline]
            fn write<S: Sink>(&self, out: S) -> S {
                out$(.put(&self.$index))*
            }
        }
    };
}

for_each_tuple!(tuple_codec);
