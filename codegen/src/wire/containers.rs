//! Codecs for options, boxes, lists, arrays, maps and tuples.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use super::decode::Decode;
use super::encode::Encode;
use super::error::Error;
use super::format::Format;
use super::reader::Reader;
use super::sink::Sink;

impl<T: Decode> Decode for Option<T> {
    #[inline]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        if r.is_some()? { T::read(r).map(Some) } else { Ok(None) }
    }

    #[inline]
    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        if r.is_some()? { T::skip(r) } else { Ok(()) }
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
        r.array(T::read)
    }

    #[inline]
    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        r.skip_entries::<T>(N)
    }
}

impl<T: Encode, const N: usize> Encode for [T; N] {
    #[inline]
    fn write<S: Sink>(&self, out: S) -> S {
        T::write_all(self, out)
    }
}

/// One entry of a map, which differs from a pair only in its error paths.
struct Entry<K, V>(K, V);

impl<K: Decode, V: Decode> Decode for Entry<K, V> {
    #[inline]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        Ok(Self(r.field("key")?, r.field("value")?))
    }

    #[inline]
    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        r.skip::<K>("key")?;
        r.skip::<V>("value")
    }
}

impl<F: Format> Reader<'_, F> {
    /// Counts the nodes of a `BTreeMap` against the memory limit.
    ///
    /// A node has room for 11 entries and 14 words, and all but the root hold at least 5 entries.
    pub(crate) fn charge_map<K, V>(&mut self, count: usize) -> Result<(), Error> {
        let node = 11 * size_of::<(K, V)>() + 14 * size_of::<usize>();
        self.charge(count.div_ceil(5), node)
    }
}

impl<K: Decode + Ord, V: Decode> Decode for BTreeMap<K, V> {
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        let count = r.entry_count()?;
        r.charge_map::<K, V>(count)?;
        let mut map = Self::new();
        for index in 0..count {
            let Entry(key, value) = Entry::read(r).map_err(|error| error.in_entry(index))?;
            map.insert(key, value);
        }
        Ok(map)
    }

    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        Entry::<K, V>::skip_list(r)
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
