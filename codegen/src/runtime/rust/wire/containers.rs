//! Codecs for `()`, options, results, boxes, lists, arrays, sets and maps.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::ops::Range;

use super::adapters::{Each, Either, EntryWriter, Keyed, Plain};
use super::decode::Decode;
use super::encode::{Encode, Sink};
use super::entries::EntryReader;
use super::error::Error;
use super::format::Format;
use super::reader::Reader;

impl Decode for () {
    #[inline]
    fn read(_: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        Ok(())
    }
}

impl Encode for () {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        out
    }
}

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
        r.stage_option(Plain, list)
    }
}

impl<T: Encode> Encode for Option<T> {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        match self {
            None => out.byte(0),
            Some(value) => out.byte(1).put(value),
        }
    }
}

impl<T: Decode, E: Decode> Decode for Result<T, E> {
    #[inline]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        Either(Plain, Plain).read(r)
    }

    #[inline]
    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        if r.is_ok()? { r.skip::<T>("Ok") } else { r.skip::<E>("Err") }
    }
}

impl<T: Encode, E: Encode> Encode for Result<T, E> {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        Either(Plain, Plain).write(self, out)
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
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        T::encode_to_sink(self, out)
    }
}

impl<T: Encode + ?Sized> Encode for &T {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        T::encode_to_sink(self, out)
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
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        T::encode_all_to_sink(self, out.count(self.len()))
    }
}

impl<T: Encode> Encode for Vec<T> {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        self.as_slice().encode_to_sink(out)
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
        // If the array's first entry consumed no input, every entry is encoded as zero bytes (like
        // `()`), so the other entries need no validation.
        if r.rest().len() == unread { Ok(()) } else { r.skip_entries(1..N, T::skip) }
    }

    fn stage(r: &mut Reader<'_, impl Format>, list: &mut Vec<Self>) -> Result<(), Error> {
        r.stage_array(Plain, list)
    }
}

impl<T: Encode, const N: usize> Encode for [T; N] {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        T::encode_all_to_sink(self, out)
    }
}

impl<T: Decode + Ord> Decode for BTreeSet<T> {
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        Each(Plain).read(r)
    }

    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        let count = r.entry_count()?;
        r.skip_entries(0..count, T::skip)
    }
}

impl<T: Encode> Encode for BTreeSet<T> {
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        Each(Plain).write(self, out)
    }
}

impl<K: Decode + Ord, V: Decode> Decode for BTreeMap<K, V> {
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        Each(Keyed(Plain, Plain)).read(r)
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
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        Each(Keyed(Plain, Plain)).write(self, out)
    }
}
