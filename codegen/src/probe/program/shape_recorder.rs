//! A serializer that records in the graph which calls a `Serialize` makes. It uses the nodes that a
//! `Deserialize` of the same shape would have, so that one description serves both directions.

use std::any::type_name;
use std::fmt::Display;

use serde::ser::{self, Serialize, Serializer};

use super::graph::Graph;
use super::protocol::{Fault, Int, NodeId, ReadCall};
use super::run::BuildError;
use super::written_types::WrittenTypes;

type Name = &'static str;
type Done = Result<(), BuildError>;

/// The maximum number of fields and entries that are recorded for one value. A hand-written impl
/// may loop as often as a made-up number says.
const MAX_PARTS: usize = 1 << 18;
/// A variant index above this is taken as leaving a gap, without recording all that lie below it.
const MAX_INDEX: u32 = 1 << 16;

/// The state of recording one value.
pub struct Recording<'g> {
    pub graph: &'g mut Graph,
    pub types: &'g mut WrittenTypes,
    pub parts: usize,
    /// The last integer that was written.
    pub number: Option<i128>,
    /// The node of the first enum variant that was written.
    pub variant: Option<NodeId>,
}

/// The serializer for one value, whose calls are recorded at `node`.
pub struct ShapeRecorder<'r, 'g> {
    pub recording: &'r mut Recording<'g>,
    pub node: NodeId,
}

fn agreed(holds: bool) -> Done {
    if holds { Ok(()) } else { Err(BuildError::Faulty) }
}

impl<'r, 'g> ShapeRecorder<'r, 'g> {
    fn call(&mut self, call: ReadCall) -> Done {
        agreed(self.recording.graph.note(self.node, call, None))
    }

    fn fault<T>(self, fault: Fault) -> Result<T, BuildError> {
        self.recording.graph.mark_faulty(self.node, fault);
        Err(BuildError::Faulty)
    }

    fn part<T: Serialize + ?Sized>(&mut self, slot: usize, value: &T) -> Done {
        let recording = &mut *self.recording;
        recording.parts += 1;
        if recording.parts > MAX_PARTS {
            return Err(BuildError::Refused("it never stops writing".into()));
        }
        let (graph, types) = (&mut *recording.graph, &mut *recording.types);
        let part = types.node_of_part(graph, type_name::<T>(), typeid::of::<T>());
        agreed(graph.attach(self.node, slot, part))?;
        match types.place_to_record(graph, part) {
            Some(node) => value.serialize(ShapeRecorder { recording, node }),
            None => Ok(()),
        }
    }

    /// Records that the struct or enum `name` is written, and moves to the node of its definition.
    fn enter(mut self, name: Name, call: ReadCall) -> Result<Self, BuildError> {
        self.call(ReadCall::Named)?;
        let graph = &mut *self.recording.graph;
        let rust = graph[self.node].rust.clone();
        self.node = graph.own_part(self.node, 0, &rust);
        if graph[self.node].call.is_none() {
            graph[self.node].name = name.into();
            graph[self.node].visited = rust;
        }
        let is_same = graph[self.node].name == name;
        agreed(graph.require(self.node, is_same))?;
        self.call(call).map(|()| self)
    }

    /// Records that a variant is written, and moves to its node.
    fn variant(self, name: Name, index: u32, variant: Name) -> Result<Self, BuildError> {
        let mut this = self.enter(name, ReadCall::Enum)?;
        if index > MAX_INDEX {
            return this.fault(Fault::SparseIndexes);
        }
        this.name_member(index as usize, variant)?;
        this.node = this.recording.graph.own_part(this.node, index as usize, "");
        this.recording.variant.get_or_insert(this.node);
        Ok(this)
    }

    fn name_member(&mut self, position: usize, name: Name) -> Done {
        let names = &mut self.recording.graph[self.node].names;
        if names.len() <= position {
            names.resize(position + 1, String::new());
        }
        if names[position].is_empty() {
            names[position] = name.into();
        }
        let is_same = names[position] == name;
        agreed(self.recording.graph.require(self.node, is_same))
    }

    fn row(mut self, call: ReadCall) -> Result<Members<'r, 'g>, BuildError> {
        self.call(call).map(|()| Members { recorder: self, announced: None, given: 0 })
    }

    fn newtype<T: Serialize + ?Sized>(self, value: &T) -> Done {
        let mut members = self.row(ReadCall::TupleStruct)?;
        members.next(value)?;
        members.finish()
    }

    fn entries(self, call: ReadCall, length: Option<usize>) -> Result<Members<'r, 'g>, BuildError> {
        if length.is_none() {
            return self.fault(Fault::NoLength);
        }
        self.row(call).map(|members| Members { announced: length, ..members })
    }
}

macro_rules! scalars {
    ($($method:ident: $type:ty => $call:ident),*) => {$(
        fn $method(mut self, _: $type) -> Done {
            self.call(ReadCall::$call)
        }
    )*};
    ($($method:ident: $int:ty),*) => {$(
        fn $method(mut self, value: $int) -> Done {
            self.recording.number = Some(value as i128);
            self.call(ReadCall::Int(Int { signed: <$int>::MIN != 0, bits: <$int>::BITS }))
        }
    )*};
}

impl<'r, 'g> Serializer for ShapeRecorder<'r, 'g> {
    type Ok = ();
    type Error = BuildError;
    type SerializeSeq = Members<'r, 'g>;
    type SerializeTuple = Members<'r, 'g>;
    type SerializeTupleStruct = Members<'r, 'g>;
    type SerializeTupleVariant = Members<'r, 'g>;
    type SerializeMap = Members<'r, 'g>;
    type SerializeStruct = Members<'r, 'g>;
    type SerializeStructVariant = Members<'r, 'g>;

    fn is_human_readable(&self) -> bool {
        false
    }

    scalars!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    scalars!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    scalars!(serialize_u128: u128, serialize_i128: i128);
    scalars!(serialize_f32: f32 => F32, serialize_f64: f64 => F64, serialize_bool: bool => Bool);
    scalars!(serialize_char: char => Char, serialize_str: &str => Str);
    scalars!(serialize_bytes: &[u8] => Bytes);

    fn collect_str<T: Display + ?Sized>(mut self, _: &T) -> Done {
        self.call(ReadCall::Str)
    }

    fn serialize_none(mut self) -> Done {
        self.call(ReadCall::Option)
    }

    fn serialize_some<T: Serialize + ?Sized>(mut self, value: &T) -> Done {
        self.call(ReadCall::Option)?;
        self.part(0, value)
    }

    fn serialize_unit(mut self) -> Done {
        self.call(ReadCall::Unit)
    }

    fn serialize_unit_struct(self, name: Name) -> Done {
        self.enter(name, ReadCall::UnitStruct).map(drop)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Done {
        self.enter(name, ReadCall::TupleStruct)?.newtype(value)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Members<'r, 'g>, BuildError> {
        self.entries(ReadCall::Seq, length)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Members<'r, 'g>, BuildError> {
        self.entries(ReadCall::Map, length)
    }

    fn serialize_tuple(self, _: usize) -> Result<Members<'r, 'g>, BuildError> {
        self.row(ReadCall::Tuple)
    }

    fn serialize_tuple_struct(self, name: Name, _: usize) -> Result<Members<'r, 'g>, BuildError> {
        self.enter(name, ReadCall::TupleStruct)?.row(ReadCall::TupleStruct)
    }

    fn serialize_struct(self, name: Name, _: usize) -> Result<Members<'r, 'g>, BuildError> {
        self.enter(name, ReadCall::Struct)?.row(ReadCall::Struct)
    }

    fn serialize_unit_variant(self, name: Name, index: u32, variant: Name) -> Done {
        self.variant(name, index, variant)?.call(ReadCall::UnitStruct)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: Name,
        index: u32,
        variant: Name,
        value: &T,
    ) -> Done {
        self.variant(name, index, variant)?.newtype(value)
    }

    fn serialize_tuple_variant(
        self,
        name: Name,
        index: u32,
        variant: Name,
        _: usize,
    ) -> Result<Members<'r, 'g>, BuildError> {
        self.variant(name, index, variant)?.row(ReadCall::TupleStruct)
    }

    fn serialize_struct_variant(
        self,
        name: Name,
        index: u32,
        variant: Name,
        _: usize,
    ) -> Result<Members<'r, 'g>, BuildError> {
        self.variant(name, index, variant)?.row(ReadCall::Struct)
    }
}

/// Records the members of a tuple or struct, or the entries of a collection.
pub struct Members<'r, 'g> {
    recorder: ShapeRecorder<'r, 'g>,
    /// The length that was written before the entries of a collection. All entries share one node.
    announced: Option<usize>,
    given: usize,
}

impl Members<'_, '_> {
    fn next<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.given += 1;
        self.recorder.part(if self.announced.is_some() { 0 } else { self.given - 1 }, value)
    }

    fn finish(self) -> Done {
        let ShapeRecorder { recording, node } = self.recorder;
        match self.announced {
            Some(length) => _ = recording.graph.require(node, length == self.given),
            None => recording.graph.count(node, self.given),
        }
        Ok(())
    }
}

macro_rules! compounds {
    ($($trait:ident::$method:ident($($name:ident)?)),*) => {$(
        impl ser::$trait for Members<'_, '_> {
            type Ok = ();
            type Error = BuildError;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? value: &T) -> Done {
                $(self.recorder.name_member(self.given, $name)?;)?
                self.next(value)
            }

            fn end(self) -> Done {
                self.finish()
            }
        }
    )*};
}

compounds! {
    SerializeSeq::serialize_element(), SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(), SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(name), SerializeStructVariant::serialize_field(name)
}

impl ser::SerializeMap for Members<'_, '_> {
    type Ok = ();
    type Error = BuildError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        self.next(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.recorder.part(1, value)
    }

    fn end(self) -> Done {
        self.finish()
    }
}
