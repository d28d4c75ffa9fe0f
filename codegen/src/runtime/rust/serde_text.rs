//! Deserializing a struct in a human-readable format such as JSON, from either its fields or a
//! string in the syntax that the contract defines for it (its text form).

use core::fmt;
use core::iter::empty;
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::text::TextError;

/// A struct that can be deserialized from its fields, or parsed from a string (its text form).
pub trait ByFields: FromStr<Err = TextError> {
    /// The struct's name in the contract.
    const NAME: &'static str;

    /// Deserializes the struct from its fields, as serde's derive does.
    fn by_fields<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error>;

    /// Deserializes the struct from its fields or, in a human-readable format, from a string.
    fn from_text_or_fields<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            input.deserialize_any(TextOrFieldsVisitor(PhantomData))
        } else {
            Self::by_fields(input)
        }
    }
}

struct TextOrFieldsVisitor<T>(PhantomData<T>);

impl<'de, T: ByFields> Visitor<'de> for TextOrFieldsVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {}, as a string or by its fields", T::NAME)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::by_fields(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::by_fields(SeqAccessDeserializer::new(fields))
    }

    /// RON writes both the unit value and a struct with every field left out as `()`, so this
    /// method deserializes a struct with no fields given.
    fn visit_unit<E: Error>(self) -> Result<T, E> {
        T::by_fields(MapDeserializer::new(empty::<((), ())>()))
    }
}
