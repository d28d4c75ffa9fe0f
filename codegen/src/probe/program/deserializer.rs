//! Implements `Deserializer` for `Feed`, calling the same visitor methods as postcard does.

use serde::de::{Deserializer, Visitor};

use super::access::{self, Members};
use super::feed::Feed;
use super::graph::Caller;
use super::protocol::{Int, ReadCall};
use super::run::BuildError;

macro_rules! methods {
    (|$feed:ident, $visitor:ident, $caller:ident| $($($method:ident)|+ => $body:expr;)*) => {$($(
        fn $method<V: Visitor<'static>>(self, $visitor: V) -> Result<V::Value, BuildError> {
            let mut $feed = self;
            let $caller = Caller::of::<V>();
            $body
        }
    )+)*};
}

macro_rules! integers {
    ($($method:ident $visit:ident $int:ty),*) => {$(
        fn $method<V: Visitor<'static>>(mut self, visitor: V) -> Result<V::Value, BuildError> {
            let int = Int { signed: <$int>::MIN != 0, bits: <$int>::BITS };
            visitor.$visit(self.int(int, Caller::of::<V>())? as $int)
        }
    )*};
}

macro_rules! unsupported_methods {
    ($($method:ident),*) => {$(
        fn $method<V: Visitor<'static>>(self, _: V) -> Result<V::Value, BuildError> {
            Err(self.unsupported(stringify!($method)))
        }
    )*};
}

type Names = &'static [&'static str];

impl Deserializer<'static> for Feed<'_> {
    type Error = BuildError;

    fn is_human_readable(&self) -> bool {
        self.tracer.format_aware.borrow_mut().insert(self.node);
        false
    }

    unsupported_methods!(deserialize_any, deserialize_identifier, deserialize_ignored_any);

    integers! {
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32,
        deserialize_u64 visit_u64 u64, deserialize_u128 visit_u128 u128,
        deserialize_i64 visit_i64 i64, deserialize_i128 visit_i128 i128
    }

    methods! { |feed, visitor, caller|
        deserialize_bool => visitor.visit_bool(feed.either(ReadCall::Bool, caller)?);
        deserialize_f32 => visitor.visit_f32(feed.either(ReadCall::F32, caller)?.into());
        deserialize_f64 => visitor.visit_f64(feed.either(ReadCall::F64, caller)?.into());
        deserialize_char => {
            visitor.visit_char(if feed.either(ReadCall::Char, caller)? { '1' } else { 'a' })
        };
        deserialize_str | deserialize_string => visitor.visit_borrowed_str(feed.text(caller)?);
        deserialize_bytes | deserialize_byte_buf => visitor.visit_borrowed_bytes(feed.bytes(caller)?);
        deserialize_unit => feed.record_call(ReadCall::Unit, Some(caller)).and_then(|()| visitor.visit_unit());
        deserialize_option => match feed.option(caller)? {
            None => visitor.visit_none(),
            Some(node) => access::within(feed.tracer, node, |feed| visitor.visit_some(feed)),
        };
        deserialize_seq => {
            Members::entries(feed.length(ReadCall::Seq, caller)?, feed).give(|it| visitor.visit_seq(it))
        };
        deserialize_map => {
            Members::entries(feed.length(ReadCall::Map, caller)?, feed).give(|it| visitor.visit_map(it))
        };
    }

    fn deserialize_tuple<V: Visitor<'static>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, BuildError> {
        access::row(self, ReadCall::Tuple, length, visitor)
    }

    fn deserialize_unit_struct<V: Visitor<'static>>(
        mut self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, BuildError> {
        self.enter(name, ReadCall::UnitStruct, Caller::of::<V>())?;
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'static>>(
        mut self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, BuildError> {
        let caller = Caller::of::<V>();
        self.enter(name, ReadCall::TupleStruct, caller)?;
        // A derived visitor also accepts a newtype through `visit_seq`, which reveals the type of
        // the field, unlike `visit_newtype_struct`.
        if caller.is_derived() {
            return access::row(self, ReadCall::TupleStruct, 1, visitor);
        }
        self.tracer.graph.count(self.node, 1);
        let node = self.tracer.graph.own_part(self.node, 0, "");
        access::within(self.tracer, node, |feed| visitor.visit_newtype_struct(feed))
    }

    fn deserialize_tuple_struct<V: Visitor<'static>>(
        mut self,
        name: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, BuildError> {
        self.enter(name, ReadCall::TupleStruct, Caller::of::<V>())?;
        access::row(self, ReadCall::TupleStruct, length, visitor)
    }

    fn deserialize_struct<V: Visitor<'static>>(
        mut self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, BuildError> {
        self.enter(name, ReadCall::Struct, Caller::of::<V>())?;
        access::fields(self, fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'static>>(
        mut self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, BuildError> {
        self.enter(name, ReadCall::Enum, Caller::of::<V>())?;
        access::variant(self, variants, visitor)
    }
}
