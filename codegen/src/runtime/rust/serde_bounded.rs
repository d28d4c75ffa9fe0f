//! What `serde_with` lacks to reach inside the `heapless` types.

use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

use heapless::LinearMap;
use heapless::index_set::FnvIndexSet;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Deserializer, Serializer};
use serde_with::de::DeserializeAsWrap;
use serde_with::ser::SerializeAsWrap;
use serde_with::{DeserializeAs, SerializeAs};

use super::wire::via::{Each, Keyed};

/// Fills a collection with entries of type `T`, each of which is read as `A`.
struct Filling<C, T, A> {
    all: C,
    bound: usize,
    /// Returns whether there was room. As in the impls of `heapless`, a repeated key takes none.
    insert: fn(&mut C, T) -> bool,
    adapter: PhantomData<A>,
}

impl<C, T, A> Filling<C, T, A> {
    fn new(all: C, bound: usize, insert: fn(&mut C, T) -> bool) -> Self {
        Self { all, bound, insert, adapter: PhantomData }
    }

    fn keep<E: Error>(&mut self, entry: T) -> Result<(), E> {
        if (self.insert)(&mut self.all, entry) {
            return Ok(());
        }
        Err(E::custom(format_args!("the entries exceed the bound of {}", self.bound)))
    }
}

impl<'de, C, T, A: DeserializeAs<'de, T>> Visitor<'de> for Filling<C, T, Each<A>> {
    type Value = C;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut entries: S) -> Result<C, S::Error> {
        while let Some(entry) = entries.next_element::<DeserializeAsWrap<T, A>>()? {
            self.keep(entry.into_inner())?;
        }
        Ok(self.all)
    }
}

impl<'de, C, K, V, A, B> Visitor<'de> for Filling<C, (K, V), Keyed<A, B>>
where
    A: DeserializeAs<'de, K>,
    B: DeserializeAs<'de, V>,
{
    type Value = C;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut entries: M) -> Result<C, M::Error> {
        while let Some((key, value)) =
            entries.next_entry::<DeserializeAsWrap<K, A>, DeserializeAsWrap<V, B>>()?
        {
            self.keep((key.into_inner(), value.into_inner()))?;
        }
        Ok(self.all)
    }
}

/// Implements both traits for collections that are a sequence of what `iter` gives.
macro_rules! sequences {
    ($([$($bounds:tt)*] $collection:ty, $iter:ident, $insert:expr;)*) => {$(
        impl<T: $($bounds)*, A: SerializeAs<T>, const N: usize> SerializeAs<$collection> for Each<A> {
            fn serialize_as<S: Serializer>(all: &$collection, out: S) -> Result<S::Ok, S::Error> {
                // Postcard needs the length, which not all of these iterators tell.
                let mut out = out.serialize_seq(Some(all.len()))?;
                for entry in all.$iter() {
                    out.serialize_element(&SerializeAsWrap::<T, A>::new(entry))?;
                }
                out.end()
            }
        }

        impl<'de, T: $($bounds)*, A: DeserializeAs<'de, T>, const N: usize>
            DeserializeAs<'de, $collection> for Each<A>
        {
            fn deserialize_as<D: Deserializer<'de>>(input: D) -> Result<$collection, D::Error> {
                input.deserialize_seq(Filling::<_, T, Self>::new(<$collection>::new(), N, $insert))
            }
        }
    )*};
}

sequences! {
    [Sized] heapless::Vec<T, N>, iter, |list, entry| list.push(entry).is_ok();
    [Eq + Hash] FnvIndexSet<T, N>, iter, |set, entry| set.insert(entry).is_ok();
    [Eq] LinearMap<T, (), N>, keys, |map, key| map.insert(key, ()).is_ok();
}

impl<K: Eq, V, A, B, const N: usize> SerializeAs<LinearMap<K, V, N>> for Keyed<A, B>
where
    A: SerializeAs<K>,
    B: SerializeAs<V>,
{
    fn serialize_as<S: Serializer>(map: &LinearMap<K, V, N>, out: S) -> Result<S::Ok, S::Error> {
        let mut out = out.serialize_map(Some(map.len()))?;
        for (key, value) in map {
            let key = SerializeAsWrap::<K, A>::new(key);
            out.serialize_entry(&key, &SerializeAsWrap::<V, B>::new(value))?;
        }
        out.end()
    }
}

impl<'de, K: Eq, V, A, B, const N: usize> DeserializeAs<'de, LinearMap<K, V, N>> for Keyed<A, B>
where
    A: DeserializeAs<'de, K>,
    B: DeserializeAs<'de, V>,
{
    fn deserialize_as<D: Deserializer<'de>>(input: D) -> Result<LinearMap<K, V, N>, D::Error> {
        let insert = |map: &mut LinearMap<K, V, N>, (key, value)| map.insert(key, value).is_ok();
        input.deserialize_map(Filling::<_, _, Self>::new(LinearMap::new(), N, insert))
    }
}
