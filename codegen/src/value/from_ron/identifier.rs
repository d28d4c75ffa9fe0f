//! Reading the name of a field or variant.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, Visitor};

/// Reads the name of a field or variant, and gives its position among these names.
#[derive(Clone, Copy)]
pub enum Identifier {
    Variant(&'static [&'static str]),
    /// A field of a registry's type, which itself refuses an unknown field.
    StrictField(&'static [&'static str]),
    /// Any other field. An unknown one gets the position after the last, and the loader refuses it.
    Field(&'static [&'static str]),
}

impl<'de> DeserializeSeed<'de> for Identifier {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<usize, D::Error> {
        ron.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Identifier {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<usize, E> {
        let (Self::Variant(known) | Self::StrictField(known) | Self::Field(known)) = self;
        match (known.iter().position(|it| *it == name), self) {
            (Some(position), _) => Ok(position),
            (None, Self::Variant(_)) => Err(E::unknown_variant(name, known)),
            (None, Self::StrictField(_)) => Err(E::unknown_field(name, known)),
            (None, Self::Field(_)) => Ok(known.len()),
        }
    }
}
