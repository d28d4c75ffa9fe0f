//! The feed as a deserializer, which calls each visitor as postcard does.

use serde::de::{Deserializer, Visitor};

use super::access::{self, Members};
use super::feed::Feed;
use super::graph::Asker;
use super::report::{Ask, Int};
use super::run::Stop;

macro_rules! methods {
    (|$feed:ident, $visitor:ident, $asker:ident| $($($method:ident)|+ => $body:expr;)*) => {$($(
        fn $method<V: Visitor<'static>>(self, $visitor: V) -> Result<V::Value, Stop> {
            let mut $feed = self;
            let $asker = Asker::of::<V>();
            $body
        }
    )+)*};
}

macro_rules! integers {
    ($($method:ident $visit:ident $int:ty),*) => {$(
        fn $method<V: Visitor<'static>>(mut self, visitor: V) -> Result<V::Value, Stop> {
            let int = Int { signed: <$int>::MIN != 0, bits: <$int>::BITS };
            visitor.$visit(self.int(int, Asker::of::<V>())? as $int)
        }
    )*};
}

macro_rules! lacking {
    ($($method:ident),*) => {$(
        fn $method<V: Visitor<'static>>(self, _: V) -> Result<V::Value, Stop> {
            Err(self.lacks(stringify!($method)))
        }
    )*};
}

type Names = &'static [&'static str];

impl Deserializer<'static> for Feed<'_> {
    type Error = Stop;

    fn is_human_readable(&self) -> bool {
        false
    }

    lacking!(deserialize_any, deserialize_identifier, deserialize_ignored_any);

    integers! {
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32,
        deserialize_u64 visit_u64 u64, deserialize_u128 visit_u128 u128,
        deserialize_i64 visit_i64 i64, deserialize_i128 visit_i128 i128
    }

    methods! { |feed, visitor, asker|
        deserialize_bool => visitor.visit_bool(feed.either(Ask::Bool, asker)?);
        deserialize_f32 => visitor.visit_f32(feed.either(Ask::F32, asker)?.into());
        deserialize_f64 => visitor.visit_f64(feed.either(Ask::F64, asker)?.into());
        deserialize_char => {
            visitor.visit_char(if feed.either(Ask::Char, asker)? { '1' } else { 'a' })
        };
        deserialize_str | deserialize_string => visitor.visit_borrowed_str(feed.text(asker)?);
        deserialize_bytes | deserialize_byte_buf => visitor.visit_borrowed_bytes(feed.bytes(asker)?);
        deserialize_unit => feed.ask(Ask::Unit, Some(asker)).and_then(|()| visitor.visit_unit());
        deserialize_option => match feed.option(asker)? {
            None => visitor.visit_none(),
            Some(node) => access::within(feed.tracer, node, |feed| visitor.visit_some(feed)),
        };
        deserialize_seq => {
            Members::entries(feed.length(Ask::Seq, asker)?, feed).give(|it| visitor.visit_seq(it))
        };
        deserialize_map => {
            Members::entries(feed.length(Ask::Map, asker)?, feed).give(|it| visitor.visit_map(it))
        };
    }

    fn deserialize_tuple<V: Visitor<'static>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        access::row(self, Ask::Tuple, length, visitor)
    }

    fn deserialize_unit_struct<V: Visitor<'static>>(
        mut self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.enter(name, Ask::UnitStruct, Asker::of::<V>())?;
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'static>>(
        mut self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        let asker = Asker::of::<V>();
        self.enter(name, Ask::TupleStruct, asker)?;
        // The derive reads a row of one alike, and that way names the member's type.
        if asker.is_derived() {
            return access::row(self, Ask::TupleStruct, 1, visitor);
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
    ) -> Result<V::Value, Stop> {
        self.enter(name, Ask::TupleStruct, Asker::of::<V>())?;
        access::row(self, Ask::TupleStruct, length, visitor)
    }

    fn deserialize_struct<V: Visitor<'static>>(
        mut self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.enter(name, Ask::Struct, Asker::of::<V>())?;
        access::fields(self, fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'static>>(
        mut self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.enter(name, Ask::Enum, Asker::of::<V>())?;
        access::variant(self, variants, visitor)
    }
}
