//! Serde support for `LittleEndian` and `BigEndian` integers, which have the same serialized form as
//! a field of a fixed-width integer.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_with::{DeserializeAs, SerializeAs};

use super::byte_order::{BigEndian, LittleEndian};
use super::wire::adapters::{Be, Le};

macro_rules! serde_impls {
    ($wrapper:ident, $order:ident) => {
        impl<T> Serialize for $wrapper<T>
        where
            $order: SerializeAs<T>,
        {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                $order::serialize_as(&self.0, out)
            }
        }

        impl<'de, T> Deserialize<'de> for $wrapper<T>
        where
            $order: DeserializeAs<'de, T>,
        {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $order::deserialize_as(input).map(Self)
            }
        }
    };
}

serde_impls!(LittleEndian, Le);
serde_impls!(BigEndian, Be);
