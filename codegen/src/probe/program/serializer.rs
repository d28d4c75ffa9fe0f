//! A serializer that records each primitive that postcard would write, such as an integer or a
//! length, as a [`Token`].

use std::any::type_name;
use std::fmt::Display;

use serde::ser::{self, Serialize, Serializer};

use super::guard;
use super::protocol::Int;
use super::run::BuildError;
use super::spellings::Spellings;
use super::tokens::{Log, Token};

type Name = &'static str;
type Done = Result<(), BuildError>;

pub struct Recorder(pub Log<Name>, pub Spellings);

/// Serializes `value` as if for a human-readable format, and returns the names that it wrote.
fn spell<T: Serialize + ?Sized>(value: &T) -> Spellings {
    let mut recorder = Recorder(Log::default(), Spellings::readable());
    let result = guard::call(type_name::<T>(), || value.serialize(&mut recorder));
    if result == Ok(Ok(())) { recorder.1 } else { Spellings::default() }
}

impl Recorder {
    /// Serializes `value`. If it has another form for human-readable formats, also collects the
    /// names in that form.
    pub fn value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        let member = self.1.flags_by_member.len();
        self.1.flags_by_member.push(None);
        let outer = self.1.was_asked.replace(false);
        value.serialize(&mut *self)?;
        if self.1.was_asked.replace(outer) && !self.1.is_readable {
            let Spellings { flags, maps, .. } = spell(value);
            self.1.flags_by_member[member] = flags;
            self.1.maps.extend(maps);
        }
        Ok(())
    }

    fn token(&mut self, token: Token) -> Done {
        self.0.push(token);
        self.1.push_token(token);
        Ok(())
    }

    fn part<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.0.open(type_name::<T>());
        self.value(value)?;
        self.0.close();
        Ok(())
    }

    fn length(&mut self, length: Option<usize>) -> Result<&mut Self, BuildError> {
        self.0.push(length.map_or(Token::NoLength, Token::Length));
        Ok(self)
    }

    fn variant(&mut self, index: u32, name: Name) -> Result<&mut Self, BuildError> {
        self.0.push(Token::Variant(index));
        self.1.push_word(name);
        Ok(self)
    }
}

macro_rules! scalars {
    ($($method:ident: $type:ty => $token:expr),*) => {$(
        fn $method(self, value: $type) -> Done {
            self.token($token(value))
        }
    )*};
    ($($method:ident: $int:ty),*) => {
        scalars!($($method: $int => |value| {
            Token::Int(Int { signed: <$int>::MIN != 0, bits: <$int>::BITS }, value as i128)
        }),*);
    };
}

impl Serializer for &mut Recorder {
    type Ok = ();
    type Error = BuildError;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn is_human_readable(&self) -> bool {
        self.1.was_asked.set(true);
        self.1.is_readable
    }

    scalars!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    scalars!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    scalars!(serialize_u128: u128, serialize_i128: i128);
    scalars!(serialize_f32: f32 => |value: f32| Token::F32(value.to_bits()));
    scalars!(serialize_f64: f64 => |value: f64| Token::F64(value.to_bits()));
    scalars!(serialize_char: char => |_| Token::Text, serialize_str: &str => |_| Token::Text);
    scalars!(serialize_bool: bool => Token::Bool);

    fn collect_str<T: Display + ?Sized>(self, text: &T) -> Done {
        if self.1.is_readable && type_name::<T>().starts_with("bitflags::") {
            self.1.flags = Some(text.to_string());
        }
        self.token(Token::Text)
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        map: I,
    ) -> Done {
        let mut entries = map.into_iter();
        if self.1.is_readable {
            let keys = entries.map(|(key, _)| spell(&key).words.join("_")).collect();
            self.1.maps.push((type_name::<I>().trim_start_matches('&'), keys));
            return Ok(());
        }
        // Serde gives a length only if the iterator is sure of it.
        let (least, most) = entries.size_hint();
        self.length(most.filter(|most| *most == least))?;
        entries.try_for_each(|(key, value)| self.part(&key).and_then(|()| self.part(&value)))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        self.0.push_bytes(bytes);
        Ok(())
    }

    fn serialize_none(self) -> Done {
        self.token(Token::Present(false))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.token(Token::Present(true))?;
        self.part(value)
    }

    fn serialize_unit(self) -> Done {
        Ok(())
    }

    fn serialize_unit_struct(self, _: Name) -> Done {
        Ok(())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Done {
        self.part(value)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self, BuildError> {
        self.length(length)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self, BuildError> {
        self.length(length)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, BuildError> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self, BuildError> {
        Ok(self)
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, BuildError> {
        Ok(self)
    }

    fn serialize_unit_variant(self, _: Name, index: u32, name: Name) -> Done {
        self.variant(index, name).map(drop)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        index: u32,
        name: Name,
        value: &T,
    ) -> Done {
        self.variant(index, name)?.part(value)
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        at: u32,
        name: Name,
        _: usize,
    ) -> Result<Self, BuildError> {
        self.variant(at, name)
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        at: u32,
        name: Name,
        _: usize,
    ) -> Result<Self, BuildError> {
        self.variant(at, name)
    }
}

macro_rules! compounds {
    ($($trait:ident { $($method:ident($($key:ty)?)),+ })*) => {$(
        impl ser::$trait for &mut Recorder {
            type Ok = ();
            type Error = BuildError;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Done {
                self.part(value)
            })+

            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(Name) }
    SerializeStructVariant { serialize_field(Name) }
}
