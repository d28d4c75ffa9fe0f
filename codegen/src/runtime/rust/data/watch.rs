//! Watching serde read a file, for what `ron` lets pass, and for what it wanted where it failed.
//!
//! A map keeps the last of a repeated key, a float that is too large becomes infinite, and a struct
//! drops a field that it does not know.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::fmt;

use ron::value::RawValue;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Error as _, Visitor};

/// What the innermost value that failed should have been.
#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    Fields(&'static [&'static str]),
    Tuple(usize),
    Map,
    Variant(&'static [&'static str]),
    Other,
}

/// A field that its struct does not have.
pub(crate) struct Unknown {
    pub(crate) name: String,
    /// There are none if the struct was not asked for by its fields.
    pub(crate) known: &'static [&'static str],
}

#[derive(Default)]
pub(crate) struct Watch<'de> {
    /// Whether a value that serde would pass over is a fault.
    is_strict: bool,
    /// Set from that fault until the struct around it has named the field.
    was_ignored: Cell<bool>,
    pub(crate) unknown: Cell<Option<Unknown>>,
    pub(crate) wanted: Cell<Option<Wanted>>,
    /// The text of a number that was refused.
    pub(crate) number: Cell<Option<&'de str>>,
    /// What has been read of the current key, which is equal for equal keys however they are spelt.
    key: RefCell<Option<Vec<String>>>,
}

impl<'de> Watch<'de> {
    pub(crate) fn strict() -> Self {
        Self { is_strict: true, ..Self::default() }
    }

    pub(crate) fn over<T>(&self, inner: T) -> Watched<'_, 'de, T> {
        Watched { inner, watch: self, wanted: Wanted::Other }
    }

    fn saw(&self, part: impl fmt::Debug) {
        self.key.borrow_mut().iter_mut().for_each(|key| key.push(format!("{part:?}")));
    }

    fn wanting<T, E>(&self, wanted: Wanted, read: Result<T, E>) -> Result<T, E> {
        read.inspect_err(|_| self.wanted.set(self.wanted.get().or(Some(wanted))))
    }

    /// Runs `read`, and returns all that it saw as one text.
    fn seeing<T, E>(&self, read: impl FnOnce() -> Result<T, E>) -> Result<(T, String), E> {
        let outer = self.key.replace(Some(Vec::new()));
        let value = read();
        Ok((value?, self.key.replace(outer).unwrap_or_default().join(",")))
    }

    fn float<F: Deserialize<'de> + Copy + Into<f64>, D: Deserializer<'de>>(
        &self,
        ron: D,
    ) -> Result<F, D::Error> {
        let text = <&RawValue>::deserialize(ron)?.get_ron();
        let token = ron::Deserializer::from_str(text).map_or(text, |ron| ron.remainder());
        let is_meant = token.trim_start_matches(['+', '-']).starts_with("inf");
        let fault = match ron::from_str::<F>(text) {
            Ok(number) if is_meant || !number.into().is_infinite() => return Ok(number),
            Ok(_) => format!(
                "the number is too large for `{}`; infinity is `inf`",
                core::any::type_name::<F>()
            ),
            Err(error) => format!("{}", error.code),
        };
        self.number.set(Some(token));
        Err(D::Error::custom(fault))
    }
}

/// Any of serde's go-betweens, which passes the watch on to those that it hands out.
pub(crate) struct Watched<'w, 'de, T> {
    inner: T,
    watch: &'w Watch<'de>,
    wanted: Wanted,
}

macro_rules! pass_on {
    ($error:ty; $($method:ident($($name:ident: $type:ty),*) => $wanted:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $type,)* visitor: V) -> Result<V::Value, $error> {
            let wanted = $wanted;
            let visitor = Watched { wanted, ..self.watch.over(visitor) };
            self.watch.wanting(wanted, self.inner.$method($($name,)* visitor))
        }
    )*};
    ($error:ty; $($method:ident)*) => {
        pass_on!($error; $($method() => Wanted::Other;)*);
    };
}

type Name = &'static str;

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Watched<'_, 'de, D> {
    type Error = D::Error;

    pass_on! {
        D::Error;
        deserialize_any deserialize_bool deserialize_char deserialize_str deserialize_string
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_bytes deserialize_byte_buf deserialize_unit
        deserialize_option deserialize_seq
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        if self.watch.is_strict {
            self.watch.was_ignored.set(true);
            return Err(D::Error::custom("unknown field"));
        }
        self.inner.deserialize_ignored_any(self.watch.over(visitor))
    }

    /// A name that fails is the fault of the struct or enum that wanted it.
    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_identifier(self.watch.over(visitor))
    }

    pass_on! {
        D::Error;
        deserialize_map() => Wanted::Map;
        deserialize_tuple(length: usize) => Wanted::Tuple(length);
        deserialize_unit_struct(name: Name) => Wanted::Other;
        deserialize_newtype_struct(name: Name) => Wanted::Tuple(1);
        deserialize_tuple_struct(name: Name, length: usize) => Wanted::Tuple(length);
        deserialize_struct(name: Name, fields: &'static [Name]) => Wanted::Fields(fields);
        deserialize_enum(name: Name, variants: &'static [Name]) => Wanted::Variant(variants);
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_f32(self.watch.wanting(Wanted::Other, self.watch.float(self.inner))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_f64(self.watch.wanting(Wanted::Other, self.watch.float(self.inner))?)
    }
}

macro_rules! see {
    ($($method:ident($($value:ident: $type:ty)?))*) => {$(
        fn $method<E: de::Error>(self, $($value: $type)?) -> Result<V::Value, E> {
            self.watch.saw(($(&$value,)?));
            self.inner.$method($($value)?)
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Watched<'_, 'de, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    see! {
        visit_i8(v: i8) visit_i16(v: i16) visit_i32(v: i32) visit_i64(v: i64) visit_i128(v: i128)
        visit_u8(v: u8) visit_u16(v: u16) visit_u32(v: u32) visit_u64(v: u64) visit_u128(v: u128)
        visit_f32(v: f32) visit_f64(v: f64) visit_bool(v: bool) visit_char(v: char)
        visit_str(v: &str) visit_borrowed_str(v: &'de str) visit_string(v: String)
        visit_bytes(v: &[u8]) visit_borrowed_bytes(v: &'de [u8]) visit_byte_buf(v: Vec<u8>)
        visit_none() visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, ron: D) -> Result<V::Value, D::Error> {
        self.watch.saw(Some(()));
        self.inner.visit_some(self.watch.over(ron))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, ron: D) -> Result<V::Value, D::Error> {
        self.inner.visit_newtype_struct(self.watch.over(ron))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        let value = self.inner.visit_seq(self.watch.over(items));
        self.watch.saw([(); 0]);
        value
    }

    fn visit_map<A: de::MapAccess<'de>>(self, inner: A) -> Result<V::Value, A::Error> {
        let Self { watch, wanted, .. } = self;
        let mut entries = Entries {
            of: Watched { inner, watch, wanted },
            keys: BTreeSet::new(),
            key: String::new(),
            seen: BTreeSet::new(),
        };
        let value = self.inner.visit_map(&mut entries);
        entries.seen.iter().for_each(|entry| watch.saw(format_args!("{entry}")));
        watch.saw([(); 0]);
        value
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, variant: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.watch.over(variant))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Watched<'_, 'de, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(self.watch.over(ron))
    }
}

impl<'de, A: de::SeqAccess<'de>> de::SeqAccess<'de> for Watched<'_, 'de, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_element_seed(self.watch.over(seed))
    }
}

/// The entries of a map, or the fields of a struct.
struct Entries<'w, 'de, A> {
    of: Watched<'w, 'de, A>,
    keys: BTreeSet<String>,
    /// The last of them.
    key: String,
    /// Each key with its value, if all this is itself part of a key.
    seen: BTreeSet<String>,
}

impl<'de, A: de::MapAccess<'de>> de::MapAccess<'de> for Entries<'_, 'de, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let Watched { inner, watch, wanted } = &mut self.of;
        let key;
        (key, self.key) = watch.seeing(|| inner.next_key_seed(watch.over(seed)))?;
        // Serde itself refuses a struct's repeated field.
        if matches!(wanted, Wanted::Map) && key.is_some() && !self.keys.insert(self.key.clone()) {
            return Err(A::Error::custom("repeated map key"));
        }
        Ok(key)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        let Watched { inner, watch, wanted } = &mut self.of;
        let read = || {
            inner.next_value_seed(watch.over(seed)).inspect_err(|_| {
                if watch.was_ignored.take() {
                    // A name was seen as a tuple of one string.
                    let name = self.key.trim_matches(['(', '"', ',', ')']).into();
                    let known = if let Wanted::Fields(known) = wanted { *known } else { &[] };
                    watch.unknown.set(Some(Unknown { name, known }));
                }
            })
        };
        if watch.key.borrow().is_none() {
            return read();
        }
        let (value, seen) = watch.seeing(read)?;
        self.seen.insert(format!("{}:{seen}", self.key));
        Ok(value)
    }
}

impl<'w, 'de, A: de::EnumAccess<'de>> de::EnumAccess<'de> for Watched<'w, 'de, A> {
    type Error = A::Error;
    type Variant = Watched<'w, 'de, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, content) = self.inner.variant_seed(self.watch.over(seed))?;
        Ok((name, self.watch.over(content)))
    }
}

impl<'de, A: de::VariantAccess<'de>> de::VariantAccess<'de> for Watched<'_, 'de, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.watch.wanting(Wanted::Tuple(1), self.inner.newtype_variant_seed(self.watch.over(seed)))
    }

    pass_on! {
        A::Error;
        tuple_variant(length: usize) => Wanted::Tuple(length);
        struct_variant(fields: &'static [Name]) => Wanted::Fields(fields);
    }
}
