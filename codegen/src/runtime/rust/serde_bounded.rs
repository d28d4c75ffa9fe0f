//! What `serde_with` lacks to reach inside the `heapless` types.

use alloc::vec::Vec;
use core::hash::Hash;

use heapless::LinearMap;
use heapless::index_set::FnvIndexSet;
use serde::de::Error;
use serde::{Deserializer, Serializer};
use serde_with::ser::SerializeAsWrap;
use serde_with::{DeserializeAs, Map, SerializeAs};

use super::wire::via::{Each, Keyed};

/// Implements both traits for collections that are a sequence of what `iter` gives.
macro_rules! sequences {
    ($([$($bounds:tt)*] $collection:ty, $iter:ident, $insert:expr;)*) => {$(
        impl<T: $($bounds)*, A: SerializeAs<T>, const N: usize> SerializeAs<$collection> for Each<A> {
            fn serialize_as<S: Serializer>(all: &$collection, out: S) -> Result<S::Ok, S::Error> {
                // Postcard needs the length, which not all of these iterators tell.
                let entries: Vec<_> = all.$iter().map(SerializeAsWrap::<T, A>::new).collect();
                out.collect_seq(entries)
            }
        }

        impl<'de, T: $($bounds)*, A: DeserializeAs<'de, T>, const N: usize>
            DeserializeAs<'de, $collection> for Each<A>
        {
            fn deserialize_as<D: Deserializer<'de>>(input: D) -> Result<$collection, D::Error> {
                let entries: Vec<T> = Vec::<A>::deserialize_as(input)?;
                filled(<$collection>::new(), N, entries, $insert)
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
        let entries: Vec<_> = map.iter().collect();
        Map::<&A, &B>::serialize_as(&entries, out)
    }
}

impl<'de, K: Eq, V, A, B, const N: usize> DeserializeAs<'de, LinearMap<K, V, N>> for Keyed<A, B>
where
    A: DeserializeAs<'de, K>,
    B: DeserializeAs<'de, V>,
{
    fn deserialize_as<D: Deserializer<'de>>(input: D) -> Result<LinearMap<K, V, N>, D::Error> {
        let entries: Vec<(K, V)> = Map::<A, B>::deserialize_as(input)?;
        filled(LinearMap::new(), N, entries, |map, (key, value)| map.insert(key, value).is_ok())
    }
}

/// As in the impls of `heapless`, a repeated key takes no room.
fn filled<C, T, E: Error>(
    mut all: C,
    bound: usize,
    entries: Vec<T>,
    insert: impl Fn(&mut C, T) -> bool,
) -> Result<C, E> {
    if entries.into_iter().all(|entry| insert(&mut all, entry)) {
        return Ok(all);
    }
    Err(E::custom(format_args!("the entries exceed the bound of {bound}")))
}
