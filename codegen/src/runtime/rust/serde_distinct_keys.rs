//! Refusing a hand-written map that has one key twice, in two spellings.
//!
//! The RON loader compares keys as they are written. It cannot see that `(row: 0)` and `()` are the
//! same key when `row` defaults to 0, so the later entry would replace the earlier one.

use core::fmt;
use core::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserializer, Serializer};
use serde_with::{DeserializeAs, SerializeAs};

/// Reads a map with the adapter `A`. In a human-readable format, it fails if the map ends up with
/// fewer entries than were written.
pub struct DistinctKeys<A>(PhantomData<A>);

impl<Map, A: SerializeAs<Map>> SerializeAs<Map> for DistinctKeys<A> {
    fn serialize_as<S: Serializer>(map: &Map, out: S) -> Result<S::Ok, S::Error> {
        A::serialize_as(map, out)
    }
}

impl<'de, Map, A: DeserializeAs<'de, Map>> DeserializeAs<'de, Map> for DistinctKeys<A>
where
    for<'m> &'m Map: IntoIterator,
{
    fn deserialize_as<D: Deserializer<'de>>(input: D) -> Result<Map, D::Error> {
        if input.is_human_readable() {
            input.deserialize_map(MapVisitor::<Map, A>(PhantomData))
        } else {
            A::deserialize_as(input)
        }
    }
}

struct MapVisitor<Map, A>(PhantomData<(Map, A)>);

impl<'de, Map, A: DeserializeAs<'de, Map>> Visitor<'de> for MapVisitor<Map, A>
where
    for<'m> &'m Map: IntoIterator,
{
    type Value = Map;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<E: MapAccess<'de>>(self, entries: E) -> Result<Map, E::Error> {
        let mut counted = CountedEntries { entries, count: 0 };
        let map = A::deserialize_as(MapAccessDeserializer::new(&mut counted))?;
        if (&map).into_iter().count() < counted.count {
            return Err(Error::custom(
                "repeated map key: two keys of this map have the same value",
            ));
        }
        Ok(map)
    }
}

struct CountedEntries<E> {
    entries: E,
    count: usize,
}

impl<'de, E: MapAccess<'de>> MapAccess<'de> for CountedEntries<E> {
    type Error = E::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, E::Error> {
        self.entries.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, E::Error> {
        self.count += 1;
        self.entries.next_value_seed(seed)
    }
}
