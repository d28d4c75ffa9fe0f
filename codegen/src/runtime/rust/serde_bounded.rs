//! Lets `serde_with` customize how the entries of `heapless` collections are serialized.
//! `serde_with` itself has no support for these collections.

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

use super::wire::adapters::{Each, Keyed};

/// A serde visitor that fills the bounded collection `C` with entries of type `T`. `A` selects the
/// `serde_with::DeserializeAs` implementation for the entries.
struct BoundedVisitor<C, T, A> {
    collection: C,
    bound: usize,
    /// Inserts an entry into the collection, and returns whether it fit. A key that is already
    /// present fits even in a full collection, as it does in the `Deserialize` implementations of
    /// `heapless`.
    insert: fn(&mut C, T) -> bool,
    adapter: PhantomData<A>,
}

impl<C, T, A> BoundedVisitor<C, T, A> {
    fn new(collection: C, bound: usize, insert: fn(&mut C, T) -> bool) -> Self {
        Self { collection, bound, insert, adapter: PhantomData }
    }

    fn keep<E: Error>(&mut self, entry: T) -> Result<(), E> {
        if (self.insert)(&mut self.collection, entry) {
            return Ok(());
        }
        Err(E::custom(format_args!("the entries exceed the bound of {}", self.bound)))
    }
}

impl<'de, C, T, A: DeserializeAs<'de, T>> Visitor<'de> for BoundedVisitor<C, T, Each<A>> {
    type Value = C;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut entries: S) -> Result<C, S::Error> {
        while let Some(entry) = entries.next_element::<DeserializeAsWrap<T, A>>()? {
            self.keep(entry.into_inner())?;
        }
        Ok(self.collection)
    }
}

impl<'de, C, K, V, A, B> Visitor<'de> for BoundedVisitor<C, (K, V), Keyed<A, B>>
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
        Ok(self.collection)
    }
}

/// Implements `SerializeAs` and `DeserializeAs` for collections that serialize as a sequence.
/// `$iter` names the method that iterates over the entries.
macro_rules! sequences {
    ($([$($bounds:tt)*] $collection:ty, $iter:ident, $insert:expr;)*) => {$(
        impl<T: $($bounds)*, A: SerializeAs<T>, const N: usize> SerializeAs<$collection> for Each<A> {
            fn serialize_as<S: Serializer>(
                collection: &$collection,
                out: S,
            ) -> Result<S::Ok, S::Error> {
                // Pass the length explicitly. Postcard needs it, and not all of these iterators
                // have an exact size hint.
                let mut out = out.serialize_seq(Some(collection.len()))?;
                for entry in collection.$iter() {
                    out.serialize_element(&SerializeAsWrap::<T, A>::new(entry))?;
                }
                out.end()
            }
        }

        impl<'de, T: $($bounds)*, A: DeserializeAs<'de, T>, const N: usize>
            DeserializeAs<'de, $collection> for Each<A>
        {
            fn deserialize_as<D: Deserializer<'de>>(input: D) -> Result<$collection, D::Error> {
                let visitor = BoundedVisitor::<_, T, Self>::new(<$collection>::new(), N, $insert);
                input.deserialize_seq(visitor)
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
        input.deserialize_map(BoundedVisitor::<_, _, Self>::new(LinearMap::new(), N, insert))
    }
}
