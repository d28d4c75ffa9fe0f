//! Reading an enum that has a fallback from a binary serde format, such as postcard.
//!
//! `#[serde(other)]` would not do. It works only on the last variant, and also takes unknown names.

use core::fmt;

use serde::de::value::{StrDeserializer, U32Deserializer};
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, VariantAccess, Visitor};

/// Wraps the deserializer of an enum whose variants hold nothing, and turns each unknown variant
/// index into the fallback's. It wraps the enum's visitor in turn, to see the index.
pub struct OrFallback<T> {
    /// The deserializer or visitor that is wrapped.
    pub inner: T,
    /// The enum's number of variants.
    pub count: u32,
    /// The index of the fallback variant.
    pub fallback: u32,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for OrFallback<D> {
    type Error = D::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let Self { inner, count, fallback } = self;
        inner.deserialize_enum(name, variants, OrFallback { inner: visitor, count, fallback })
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(visitor)
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for OrFallback<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<V::Value, D::Error> {
        input.deserialize_identifier(self)
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for OrFallback<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, input: A) -> Result<V::Value, A::Error> {
        let (value, content) = input.variant_seed(self)?;
        content.unit_variant()?;
        Ok(value)
    }

    fn visit_u64<E: Error>(self, index: u64) -> Result<V::Value, E> {
        let known = u32::try_from(index).ok().filter(|index| *index < self.count);
        self.inner.visit_enum(U32Deserializer::new(known.unwrap_or(self.fallback)))
    }

    // Some binary formats, such as CBOR, write a variant's name.
    fn visit_str<E: Error>(self, name: &str) -> Result<V::Value, E> {
        self.inner.visit_enum(StrDeserializer::new(name))
    }
}
