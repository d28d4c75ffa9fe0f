//! Makes random values of any type through its `Deserialize` impl, without any generated codec.

use fastrand::Rng;
use serde::de::value::{Error, U32Deserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Error as _, Visitor};

const ATTEMPTS: usize = 300;
/// The limit on nesting in a random value. The deepest type that a contract may have fits in it.
const MAX_DEPTH: usize = 130;

/// Returns a random `T`, or `None` if every attempt to make one fails. If `format` is given, it
/// becomes the value's first `u16`, which is where a versioned payload stores its format version.
///
/// Strings and bytes that the value borrows are leaked.
pub fn random_value<T: Deserialize<'static>>(rng: &mut Rng, format: Option<u16>) -> Option<T> {
    // An attempt fails if it reaches a type with no values, exceeds a bound, or nests too deeply.
    (0..ATTEMPTS).find_map(|_| {
        let fuel = rng.usize(..40);
        let is_human_readable = rng.bool();
        T::deserialize(&mut Random { rng, format, fuel, depth: 0, is_human_readable }).ok()
    })
}

/// A serde deserializer that has no input, and answers each request with random data.
struct Random<'r> {
    rng: &'r mut Rng,
    format: Option<u16>,
    /// How many more entries may be added to the options, lists and maps of the random value that
    /// is being made. This keeps the value small.
    fuel: usize,
    depth: usize,
    /// What `Deserializer::is_human_readable` returns. It is random because some types can be made
    /// with only one answer. An enum with explicit discriminants tells the deserializer its
    /// variants only if this is `true`. A struct that can also be parsed from a string tells it its
    /// fields only if this is `false`.
    is_human_readable: bool,
}

impl Random<'_> {
    fn count(&mut self, max: usize) -> usize {
        let count = self.rng.usize(..=max.min(self.fuel));
        self.fuel -= count;
        count
    }

    fn text(&mut self) -> String {
        let rng = &mut *self.rng;
        let length = rng.usize(..200) >> rng.u32(..8);
        let last = if rng.u8(..4) == 0 { char::MAX } else { '~' };
        (0..length).map(|_| rng.char(..=last)).collect()
    }

    fn nested<V>(&mut self, make: impl FnOnce(&mut Self) -> Result<V, Error>) -> Result<V, Error> {
        if self.depth == MAX_DEPTH {
            return Err(Error::custom("too deep"));
        }
        self.depth += 1;
        let value = make(self)?;
        self.depth -= 1;
        Ok(value)
    }

    fn seq<'de, V: Visitor<'de>>(&mut self, left: usize, visitor: V) -> Result<V::Value, Error> {
        self.nested(|random| visitor.visit_seq(Items { random, left }))
    }
}

fn refuses_zero(visitor: &dyn de::Expected) -> bool {
    visitor.to_string().contains("nonzero")
}

/// Defines `deserialize_*` methods that make random integers. Every bit length is equally likely,
/// so short and long varints both occur.
macro_rules! integers {
    ($($method:ident $visit:ident $type:ident),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            let number = self.rng.$type(..) >> self.rng.u32(..$type::BITS);
            let number = if number == 0 && refuses_zero(&visitor) { 1 } else { number };
            visitor.$visit(number)
        }
    )*};
}

macro_rules! methods {
    ($($method:ident($random:ident, $visitor:ident $(, $name:tt: $type:ty)*) => $body:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $type,)* $visitor: V) -> Result<V::Value, Error> {
            let $random = self;
            $body
        }
    )*};
}

impl<'de> de::Deserializer<'de> for &mut Random<'_> {
    type Error = Error;

    integers!(
        deserialize_u8 visit_u8 u8, deserialize_u32 visit_u32 u32, deserialize_u64 visit_u64 u64,
        deserialize_u128 visit_u128 u128, deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64, deserialize_i128 visit_i128 i128
    );

    methods! {
        // Only flags in a human-readable format take a number here, and a byte fits any of them.
        deserialize_any(random, visitor) => visitor.visit_u8(random.rng.u8(..));
        deserialize_u16(random, visitor) => {
            let number = random.rng.u16(..) >> random.rng.u32(..16);
            let number = number.max(refuses_zero(&visitor).into());
            visitor.visit_u16(random.format.take().unwrap_or(number))
        };
        deserialize_bool(random, visitor) => visitor.visit_bool(random.rng.bool());
        deserialize_f32(random, visitor) => visitor.visit_f32(f32::from_bits(random.rng.u32(..)));
        deserialize_f64(random, visitor) => visitor.visit_f64(f64::from_bits(random.rng.u64(..)));
        deserialize_char(random, visitor) => visitor.visit_char(random.rng.char(..));
        deserialize_string(random, visitor) => visitor.visit_string(random.text());
        deserialize_str(random, visitor) => {
            // A `heapless` string reveals its capacity only in its visitor's "expecting" message.
            let expected = (&visitor as &dyn de::Expected).to_string();
            let text = random.text();
            match expected.split(' ').find_map(|word| word.parse().ok()) {
                Some(bound) => visitor.visit_str(&text[..text.floor_char_boundary(bound)]),
                None => visitor.visit_borrowed_str(text.leak()),
            }
        };
        deserialize_bytes(random, visitor) => visitor.visit_borrowed_bytes(random.text().leak().as_bytes());
        deserialize_unit(_random, visitor) => visitor.visit_unit();
        deserialize_unit_struct(_random, visitor, _: &'static str) => visitor.visit_unit();
        deserialize_option(random, visitor) => match random.count(1) {
            0 => visitor.visit_none(),
            _ => visitor.visit_some(random),
        };
        deserialize_newtype_struct(random, visitor, _: &'static str) => visitor.visit_newtype_struct(random);
        deserialize_seq(random, visitor) => {
            let count = random.count(3);
            random.seq(count, visitor)
        };
        deserialize_map(random, visitor) => {
            let left = random.count(3);
            visitor.visit_map(Items { random, left })
        };
        deserialize_tuple(random, visitor, length: usize) => random.seq(length, visitor);
        deserialize_tuple_struct(random, visitor, _: &'static str, length: usize) => random.seq(length, visitor);
        deserialize_struct(random, visitor, _: &'static str, fields: &'static [&'static str]) => {
            random.seq(fields.len(), visitor)
        };
        deserialize_enum(random, visitor, _: &'static str, variants: &'static [&'static str]) => {
            random.nested(|random| visitor.visit_enum(Items { random, left: variants.len() }))
        };
    }

    fn is_human_readable(&self) -> bool {
        self.is_human_readable
    }

    serde::forward_to_deserialize_any!(byte_buf identifier ignored_any);
}

/// Gives serde the elements of a sequence or map, or a variant of an enum. `left` is the number of
/// elements still to make, or the number of variants to choose from.
struct Items<'a, 'r> {
    random: &'a mut Random<'r>,
    left: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'_, '_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        seed.deserialize(&mut *self.random).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Items<'_, '_> {
    type Error = Error;

    fn next_key_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(&mut *self.random)
    }
}

impl<'de, 'a, 'r> de::EnumAccess<'de> for Items<'a, 'r> {
    type Error = Error;
    type Variant = &'a mut Random<'r>;

    fn variant_seed<T: DeserializeSeed<'de>>(
        self,
        seed: T,
    ) -> Result<(T::Value, Self::Variant), Error> {
        let index =
            self.random.rng.choice(0..self.left as u32).ok_or(Error::custom("no variants"))?;
        Ok((seed.deserialize(U32Deserializer::new(index))?, self.random))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Random<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self)
    }

    methods! {
        tuple_variant(random, visitor, length: usize) => random.seq(length, visitor);
        struct_variant(random, visitor, fields: &'static [&'static str]) => random.seq(fields.len(), visitor);
    }
}
