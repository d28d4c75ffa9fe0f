//! A wrapper around the RON deserializer that rejects mistakes which `ron` accepts, and records
//! what serde expected when parsing fails.
//!
//! Without the wrapper, a map silently keeps the last of a repeated key, a float that is too large
//! becomes infinite, and a struct ignores an unknown field.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::fmt;

use ron::value::RawValue;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Error as _, Visitor};

/// The RON syntax that serde expected for a value.
#[derive(Clone, Copy)]
pub(crate) enum ExpectedSyntax {
    Fields(&'static [&'static str]),
    Tuple(usize),
    Map,
    Variant(&'static [&'static str]),
    Other,
}

/// A field that is written in the RON file, but that the struct being deserialized does not have.
pub(crate) struct UnknownField {
    pub(crate) name: String,
    /// The names of the fields that the struct does have. Empty if serde did not supply them.
    pub(crate) known: &'static [&'static str],
}

/// The state that all [`Tracked`] wrappers share while one RON file is deserialized: details of the
/// error, if any, and the map key being read.
#[derive(Default)]
pub(crate) struct Tracker<'de> {
    /// Whether a value that serde would ignore, such as an unknown field, is an error.
    is_strict: bool,
    /// Whether deserializing just failed on a value that serde wanted to ignore, which means an
    /// unknown field. The enclosing struct clears this flag when it records that field's name.
    was_ignored: Cell<bool>,
    pub(crate) unknown: Cell<Option<UnknownField>>,
    /// The syntax that was expected for the innermost value that failed to parse.
    pub(crate) expected: Cell<Option<ExpectedSyntax>>,
    /// The RON text of a float literal that was rejected, such as one that is too large for its
    /// type. It is a slice of the file's text, so it also gives the error's position.
    pub(crate) number: Cell<Option<&'de str>>,
    /// While a map key is being read, the `Debug` text of each primitive value in it so far. `None`
    /// outside a key. Used to detect repeated keys, because equal keys give equal strings however
    /// they are spelt in the file.
    key: RefCell<Option<Vec<String>>>,
}

impl<'de> Tracker<'de> {
    pub(crate) fn strict() -> Self {
        Self { is_strict: true, ..Self::default() }
    }

    pub(crate) fn wrap<T>(&self, inner: T) -> Tracked<'_, 'de, T> {
        Tracked { inner, tracker: self, expected: ExpectedSyntax::Other }
    }

    /// If a map key is being read, appends the `Debug` text of `part` to `self.key`, which is used
    /// to detect repeated keys.
    fn record_token(&self, part: impl fmt::Debug) {
        self.key.borrow_mut().iter_mut().for_each(|key| key.push(format!("{part:?}")));
    }

    /// Returns `read` unchanged. If it is an error, saves `expected` for the error message, unless
    /// a value nested deeper has already saved the syntax that it expected.
    fn note_expected<T, E>(&self, expected: ExpectedSyntax, read: Result<T, E>) -> Result<T, E> {
        read.inspect_err(|_| self.expected.set(self.expected.get().or(Some(expected))))
    }

    /// Runs `read`, and returns its result with a string that lists the primitive values it
    /// deserialized. Equal values give equal strings, so map keys of any type can be compared.
    fn collect_tokens<T, E>(&self, read: impl FnOnce() -> Result<T, E>) -> Result<(T, String), E> {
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
        let is_written_as_inf = token.trim_start_matches(['+', '-']).starts_with("inf");
        let fault = match ron::from_str::<F>(text) {
            Ok(number) if is_written_as_inf || !number.into().is_infinite() => return Ok(number),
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

/// Wraps a serde `Deserializer`, `Visitor`, `DeserializeSeed` or `*Access` value. It also wraps
/// each such value that it passes on, so that `tracker` observes every level of nesting.
pub(crate) struct Tracked<'w, 'de, T> {
    inner: T,
    tracker: &'w Tracker<'de>,
    expected: ExpectedSyntax,
}

macro_rules! forward {
    ($error:ty; $($method:ident($($name:ident: $type:ty),*) => $expected:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $type,)* visitor: V) -> Result<V::Value, $error> {
            let expected = $expected;
            let visitor = Tracked { expected, ..self.tracker.wrap(visitor) };
            self.tracker.note_expected(expected, self.inner.$method($($name,)* visitor))
        }
    )*};
    ($error:ty; $($method:ident)*) => {
        forward!($error; $($method() => ExpectedSyntax::Other;)*);
    };
}

type Name = &'static str;

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Tracked<'_, 'de, D> {
    type Error = D::Error;

    forward! {
        D::Error;
        deserialize_any deserialize_bool deserialize_char deserialize_str deserialize_string
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_bytes deserialize_byte_buf deserialize_unit
        deserialize_option deserialize_seq
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        if self.tracker.is_strict {
            self.tracker.was_ignored.set(true);
            return Err(D::Error::custom("unknown field"));
        }
        self.inner.deserialize_ignored_any(self.tracker.wrap(visitor))
    }

    /// Do not record an [`ExpectedSyntax`] when a field or variant name fails to parse, so that the
    /// error message describes the enclosing struct or enum instead.
    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_identifier(self.tracker.wrap(visitor))
    }

    forward! {
        D::Error;
        deserialize_map() => ExpectedSyntax::Map;
        deserialize_tuple(length: usize) => ExpectedSyntax::Tuple(length);
        deserialize_unit_struct(name: Name) => ExpectedSyntax::Other;
        deserialize_newtype_struct(name: Name) => ExpectedSyntax::Tuple(1);
        deserialize_tuple_struct(name: Name, length: usize) => ExpectedSyntax::Tuple(length);
        deserialize_struct(name: Name, fields: &'static [Name]) => ExpectedSyntax::Fields(fields);
        deserialize_enum(name: Name, variants: &'static [Name]) =>
            ExpectedSyntax::Variant(variants);
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_f32(
            self.tracker.note_expected(ExpectedSyntax::Other, self.tracker.float(self.inner))?,
        )
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_f64(
            self.tracker.note_expected(ExpectedSyntax::Other, self.tracker.float(self.inner))?,
        )
    }
}

macro_rules! record_and_forward {
    ($($method:ident($($value:ident: $type:ty)?))*) => {$(
        fn $method<E: de::Error>(self, $($value: $type)?) -> Result<V::Value, E> {
            self.tracker.record_token(($(&$value,)?));
            self.inner.$method($($value)?)
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Tracked<'_, 'de, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    record_and_forward! {
        visit_i8(v: i8) visit_i16(v: i16) visit_i32(v: i32) visit_i64(v: i64) visit_i128(v: i128)
        visit_u8(v: u8) visit_u16(v: u16) visit_u32(v: u32) visit_u64(v: u64) visit_u128(v: u128)
        visit_f32(v: f32) visit_f64(v: f64) visit_bool(v: bool) visit_char(v: char)
        visit_str(v: &str) visit_borrowed_str(v: &'de str) visit_string(v: String)
        visit_bytes(v: &[u8]) visit_borrowed_bytes(v: &'de [u8]) visit_byte_buf(v: Vec<u8>)
        visit_none() visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, ron: D) -> Result<V::Value, D::Error> {
        self.tracker.record_token(Some(()));
        self.inner.visit_some(self.tracker.wrap(ron))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, ron: D) -> Result<V::Value, D::Error> {
        self.inner.visit_newtype_struct(self.tracker.wrap(ron))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        let value = self.inner.visit_seq(self.tracker.wrap(items));
        self.tracker.record_token([(); 0]);
        value
    }

    fn visit_map<A: de::MapAccess<'de>>(self, inner: A) -> Result<V::Value, A::Error> {
        let Self { tracker, expected, .. } = self;
        let mut entries = TrackedEntries {
            access: Tracked { inner, tracker, expected },
            keys: BTreeSet::new(),
            key: String::new(),
            seen: BTreeSet::new(),
        };
        let value = self.inner.visit_map(&mut entries);
        entries.seen.iter().for_each(|entry| tracker.record_token(format_args!("{entry}")));
        tracker.record_token([(); 0]);
        value
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, variant: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.tracker.wrap(variant))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Tracked<'_, 'de, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(self.tracker.wrap(ron))
    }
}

impl<'de, A: de::SeqAccess<'de>> de::SeqAccess<'de> for Tracked<'_, 'de, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_element_seed(self.tracker.wrap(seed))
    }
}

/// Wraps serde's access to the entries of a map or the fields of a struct, to detect repeated keys
/// and name unknown fields.
struct TrackedEntries<'w, 'de, A> {
    access: Tracked<'w, 'de, A>,
    keys: BTreeSet<String>,
    /// The map key or field name that was read last, as the `Debug` text of the primitive values in
    /// it. For example, the field `name` gives `("name",)`.
    key: String,
    /// A `key:value` string for each entry read so far. Filled only if this map or struct is itself
    /// inside a map key, so that such keys compare equal whatever the order of their entries.
    seen: BTreeSet<String>,
}

impl<'de, A: de::MapAccess<'de>> de::MapAccess<'de> for TrackedEntries<'_, 'de, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let Tracked { inner, tracker, expected } = &mut self.access;
        let key;
        (key, self.key) = tracker.collect_tokens(|| inner.next_key_seed(tracker.wrap(seed)))?;
        // Check for a repeated key only in a map, because serde itself rejects a repeated field in
        // a struct.
        if matches!(expected, ExpectedSyntax::Map)
            && key.is_some()
            && !self.keys.insert(self.key.clone())
        {
            return Err(A::Error::custom("repeated map key"));
        }
        Ok(key)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        let Tracked { inner, tracker, expected } = &mut self.access;
        let read = || {
            inner.next_value_seed(tracker.wrap(seed)).inspect_err(|_| {
                if tracker.was_ignored.take() {
                    // `self.key` holds a field name as the `Debug` text `("name",)`, so strip the
                    // punctuation.
                    let name = self.key.trim_matches(['(', '"', ',', ')']).into();
                    let known =
                        if let ExpectedSyntax::Fields(known) = expected { *known } else { &[] };
                    tracker.unknown.set(Some(UnknownField { name, known }));
                }
            })
        };
        if tracker.key.borrow().is_none() {
            return read();
        }
        let (value, seen) = tracker.collect_tokens(read)?;
        self.seen.insert(format!("{}:{seen}", self.key));
        Ok(value)
    }
}

impl<'w, 'de, A: de::EnumAccess<'de>> de::EnumAccess<'de> for Tracked<'w, 'de, A> {
    type Error = A::Error;
    type Variant = Tracked<'w, 'de, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, content) = self.inner.variant_seed(self.tracker.wrap(seed))?;
        Ok((name, self.tracker.wrap(content)))
    }
}

impl<'de, A: de::VariantAccess<'de>> de::VariantAccess<'de> for Tracked<'_, 'de, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.tracker.note_expected(
            ExpectedSyntax::Tuple(1),
            self.inner.newtype_variant_seed(self.tracker.wrap(seed)),
        )
    }

    forward! {
        A::Error;
        tuple_variant(length: usize) => ExpectedSyntax::Tuple(length);
        struct_variant(fields: &'static [Name]) => ExpectedSyntax::Fields(fields);
    }
}
