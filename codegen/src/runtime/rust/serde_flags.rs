//! Flags in a human-readable format such as JSON or RON: a list of names, and then one number if
//! any bits have no name, as in `["Heat", "Fan", 8]`.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, SeqAccess, Unexpected, Visitor};
use serde::ser::{SerializeSeq, Serializer};

/// Describes one flags type.
#[derive(Clone, Copy)]
pub struct FlagNames<'n> {
    /// The contract's name for each flag, with its bit's position.
    pub flags: &'n [(&'n str, u32)],
    /// The greatest value of the integer that holds the flags.
    pub max: u128,
}

impl FlagNames<'_> {
    /// Writes `bits` as a list.
    ///
    /// # Errors
    ///
    /// Fails if `out` does.
    pub fn write<S: Serializer>(self, bits: u128, out: S) -> Result<S::Ok, S::Error> {
        let unnamed = self.flags.iter().fold(bits, |rest, (_, bit)| rest & !(1 << bit));
        let named = self.flags.iter().filter(|(_, bit)| bits & (1 << bit) != 0);
        let mut list =
            out.serialize_seq(Some(named.clone().count() + usize::from(unnamed != 0)))?;
        for (name, _) in named {
            list.serialize_element(name)?;
        }
        // Many formats have no 128-bit integers, so use one only where it is needed.
        match u64::try_from(unnamed) {
            Ok(0) => {}
            Ok(unnamed) => list.serialize_element(&unnamed)?,
            Err(_) => list.serialize_element(&unnamed)?,
        }
        list.end()
    }

    /// Reads a list of names and numbers. It also reads a number alone, so that what was written
    /// for an integer still holds once its bits have names.
    ///
    /// # Errors
    ///
    /// Fails on an unknown name, or on a number that is out of range.
    pub fn read<'de, D: Deserializer<'de>>(self, input: D) -> Result<u128, D::Error> {
        Bits { names: self, is_entry: false }.deserialize(input)
    }
}

/// Reads either a whole value of flags, or one entry of its list.
#[derive(Clone, Copy)]
struct Bits<'n> {
    names: FlagNames<'n>,
    is_entry: bool,
}

impl<'de> DeserializeSeed<'de> for Bits<'_> {
    type Value = u128;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<u128, D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Bits<'_> {
    type Value = u128;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let example = self.names.flags.first().map_or("", |(name, _)| name);
        if self.is_entry {
            write!(f, "a flag such as \"{example}\", or a number up to {}", self.names.max)
        } else {
            write!(f, "a list of flags, such as [\"{example}\"]")
        }
    }

    fn visit_u128<E: Error>(self, bits: u128) -> Result<u128, E> {
        if bits > self.names.max {
            return Err(E::custom(format_args!("{bits} is out of range for these flags")));
        }
        Ok(bits)
    }

    fn visit_u64<E: Error>(self, bits: u64) -> Result<u128, E> {
        self.visit_u128(bits.into())
    }

    fn visit_i64<E: Error>(self, bits: i64) -> Result<u128, E> {
        let unsigned = u64::try_from(bits);
        self.visit_u64(unsigned.map_err(|_| E::invalid_value(Unexpected::Signed(bits), &self))?)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<u128, E> {
        if !self.is_entry {
            return Err(E::invalid_type(Unexpected::Str(name), &self));
        }
        let flag = self.names.flags.iter().find(|(known, _)| *known == name);
        flag.map(|(_, bit)| 1 << bit)
            .ok_or_else(|| E::custom(format_args!("unknown flag `{name}`")))
    }

    /// RON reads a name that has no quotes as a unit.
    fn visit_unit<E: Error>(self) -> Result<u128, E> {
        Err(E::invalid_type(Unexpected::Other("a name with no quotes, or no value"), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<u128, A::Error> {
        if self.is_entry {
            return Err(A::Error::invalid_type(Unexpected::Seq, &self));
        }
        let mut bits = 0;
        while let Some(entry) = entries.next_element_seed(Self { is_entry: true, ..self })? {
            bits |= entry;
        }
        Ok(bits)
    }
}
