//! Letting a string stand for a struct, in the formats that people write.

use core::fmt;
use core::iter::empty;
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::text::TextError;

/// A struct that has a text form.
pub trait ByFields: FromStr<Err = TextError> {
    /// Its name in the contract.
    const NAME: &'static str;

    /// Reads it as serde's derive does.
    fn by_fields<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error>;

    /// Reads it from its fields or its text.
    fn by_either<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            input.deserialize_any(Either(PhantomData))
        } else {
            Self::by_fields(input)
        }
    }
}

struct Either<T>(PhantomData<T>);

impl<'de, T: ByFields> Visitor<'de> for Either<T> {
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

    /// RON cannot tell a struct with every field left out from a unit.
    fn visit_unit<E: Error>(self) -> Result<T, E> {
        T::by_fields(MapDeserializer::new(empty::<((), ())>()))
    }
}
