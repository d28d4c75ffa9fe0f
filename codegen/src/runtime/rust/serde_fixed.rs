//! Serde support for fixed-width integers. They are plain numbers in human-readable formats such as
//! JSON and RON, and match `postcard::fixint` in other formats.

use core::num::NonZero;

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_with::{DeserializeAs, SerializeAs};

use super::wire::adapters::{Be, Le};

macro_rules! fixed_width {
    ($order:ident, $from_bytes:ident, $to_bytes:ident) => {
        fixed_width!($order, $from_bytes, $to_bytes: u16, u32, u64, u128, i16, i32, i64, i128);
    };
    ($order:ident, $from_bytes:ident, $to_bytes:ident: $($type:ty),*) => {$(
        impl SerializeAs<$type> for $order {
            fn serialize_as<S: Serializer>(value: &$type, out: S) -> Result<S::Ok, S::Error> {
                if out.is_human_readable() {
                    return value.serialize(out);
                }
                value.$to_bytes().serialize(out)
            }
        }

        impl<'de> DeserializeAs<'de, $type> for $order {
            fn deserialize_as<D: Deserializer<'de>>(input: D) -> Result<$type, D::Error> {
                if input.is_human_readable() {
                    return <$type>::deserialize(input);
                }
                Deserialize::deserialize(input).map(<$type>::$from_bytes)
            }
        }

        impl SerializeAs<NonZero<$type>> for $order {
            fn serialize_as<S: Serializer>(value: &NonZero<$type>, out: S) -> Result<S::Ok, S::Error> {
                Self::serialize_as(&value.get(), out)
            }
        }

        impl<'de> DeserializeAs<'de, NonZero<$type>> for $order {
            fn deserialize_as<D: Deserializer<'de>>(input: D) -> Result<NonZero<$type>, D::Error> {
                NonZero::<$type>::new(Self::deserialize_as(input)?)
                    .ok_or_else(|| Error::invalid_value(Unexpected::Unsigned(0), &"a nonzero integer"))
            }
        }
    )*};
}

fixed_width!(Le, from_le_bytes, to_le_bytes);
fixed_width!(Be, from_be_bytes, to_be_bytes);
