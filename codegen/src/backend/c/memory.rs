//! How values lie in memory: the C type of each field and payload, and which need an arena.

use std::sync::Arc;

use indexmap::IndexSet;

use super::c_type::CType;
use super::names;
use crate::contract::{
    Body, Channel, Checked, Class, Field, Fields, Form, Int, Payload, Scalar, Shape, TypeDef,
    TypeId,
};

#[derive(Debug)]
pub struct Memory {
    contract: Arc<Checked>,
    /// For each type, the number of its cycle: the types that lie inside each other's values.
    cycles: Vec<usize>,
    /// For each type, whether it holds recursion or a collection with no bound.
    needs_arena: Vec<bool>,
    /// Each type that a field, alias or payload has, or that lies inside such a type.
    pub used_types: IndexSet<CType>,
}

/// The kind of C declaration that a type of the contract gets.
pub enum Declaration<'c> {
    /// A `typedef` of the only field of a newtype, or of the integer of flags.
    Typedef(&'c Field),
    Struct(&'c Fields),
    /// An enum whose variants have no fields, or that has no variants.
    Enum,
    /// A struct with a `tag`, and a union of the variants that have fields.
    TaggedUnion,
}

/// One member of a struct or union.
pub struct Member<'c> {
    pub name: String,
    pub c_type: CType,
    pub field: &'c Field,
}

impl Memory {
    pub fn of(contract: &Arc<Checked>) -> Self {
        let mut cycles = vec![0; contract.types.len()];
        for (cycle, group) in contract.groups_by(Shape::held_by_value).iter().enumerate() {
            group.iter().for_each(|id| cycles[id.0] = cycle);
        }
        let needs_arena = contract.leading_to(&contract.groups, |id| {
            let def = &contract[id];
            def.facts.recursive || def.body.fields().any(|it| has_unbounded_collection(&it.shape))
        });
        let contract = Arc::clone(contract);
        let memory = Self { contract, cycles, needs_arena, used_types: IndexSet::new() };
        let used_types =
            memory.written_types().iter().flat_map(CType::all_parts).cloned().collect();
        Self { used_types, ..memory }
    }

    /// Returns the type of `shape` in a field of `holder`, or outside any type.
    pub fn type_of(&self, shape: &Shape, holder: Option<TypeId>) -> CType {
        let part = |shape: &Shape| self.type_of(shape, holder);
        match shape {
            Shape::Scalar(Scalar::Bool) => CType::Bool,
            Shape::Scalar(Scalar::Int(int)) => CType::of_int(*int),
            Shape::Scalar(Scalar::F32) => CType::F32,
            Shape::Scalar(Scalar::F64) => CType::F64,
            Shape::Scalar(Scalar::Char) => CType::Int(Int::U32),
            Shape::Scalar(Scalar::String) => CType::String(None),
            Shape::Unit => CType::Unit,
            Shape::Option(content) => CType::Option(Box::new(part(content))),
            Shape::Result(ok, err) => CType::Result(Box::new([part(ok), part(err)])),
            Shape::Tuple(elements) => CType::Tuple(elements.iter().map(part).collect()),
            Shape::Array(_, length) if length.value == 0 => CType::Unit,
            Shape::Array(entry, length) => CType::Array(Box::new(part(entry)), length.value),
            Shape::Bounded(_, bound) if shape.is_string() => CType::String(Some(bound.value)),
            Shape::Bounded(_, bound) => self.collection(shape, holder, Some(bound.value)),
            // The entries lie behind a pointer already, so they need none of their own.
            Shape::Bytes | Shape::List(_) | Shape::Set(_) | Shape::Map(..) => {
                self.collection(shape, None, None)
            }
            Shape::Pending(id) => CType::Pending(*id),
            Shape::Named(id) if holder.is_some_and(|it| self.cycles[it.0] == self.cycles[id.0]) => {
                CType::Pointer(*id)
            }
            Shape::Named(id) => CType::Named(*id),
            Shape::Alias(_, shape) => part(shape),
        }
    }

    fn collection(&self, shape: &Shape, holder: Option<TypeId>, bound: Option<usize>) -> CType {
        let parts = shape.children().into_iter().map(|part| self.type_of(part, holder));
        let entry = match <[CType; 2]>::try_from(Vec::from_iter(parts)) {
            Ok([key, value]) => CType::Entry(Box::new([key.wrapped(), value])),
            Err(mut entry) => entry.pop().unwrap_or(CType::BYTE).wrapped(),
        };
        CType::List(Box::new(entry), bound)
    }

    /// Returns the type of the value of the payload at `position` in `Checked::payloads`.
    pub fn type_of_payload(&self, position: usize) -> CType {
        match &self.contract.payloads[position].class {
            Class::Schema(schema) => self.type_of(&schema.shape, None).wrapped(),
            Class::Packed(_) => CType::List(Box::new(CType::Record(position)), None),
            Class::Opaque { .. } => CType::List(Box::new(CType::BYTE), None),
        }
    }

    pub fn declaration(&self, id: TypeId) -> Declaration<'_> {
        let def = &self.contract[id];
        match &def.body {
            Body::Enum(_) if def.body.fields().next().is_none() => Declaration::Enum,
            Body::Enum(_) => Declaration::TaggedUnion,
            Body::Record(fields) => {
                let is_an_array =
                    |field: &Field| matches!(self.type_of(&field.shape, None), CType::Array(..));
                let content =
                    fields.newtype().filter(|it| !def.facts.recursive && !is_an_array(it));
                content.map_or(Declaration::Struct(fields), Declaration::Typedef)
            }
        }
    }

    /// Returns the members for `fields`, which are those of `holder`, of one of its variants, or of
    /// a packed record.
    pub fn members<'c>(&self, fields: &'c Fields, holder: Option<TypeId>) -> Vec<Member<'c>> {
        let member = |field: &'c Field| Member {
            name: names::field(fields, field),
            c_type: self.type_of(&field.shape, holder),
            field,
        };
        fields.list.iter().map(member).collect()
    }

    /// The type of every field, alias and payload.
    fn written_types(&self) -> Vec<CType> {
        let contract = &*self.contract;
        let of_type = |id: TypeId| {
            contract[id].body.fields().map(move |it| self.type_of(&it.shape, Some(id)))
        };
        let aliases = contract.aliases.iter().map(|alias| self.type_of(&alias.shape, None));
        let payloads = (0..contract.payloads.len()).map(|position| self.type_of_payload(position));
        let records = contract.payloads.iter().filter_map(Payload::record).flat_map(|it| &it.list);
        let records = records.map(|field| self.type_of(&field.shape, None));
        contract
            .type_ids()
            .flat_map(of_type)
            .chain(aliases)
            .chain(payloads)
            .chain(records)
            .collect()
    }

    pub fn payload_needs_arena(&self, payload: &Payload) -> bool {
        match &payload.class {
            Class::Schema(schema) => {
                has_unbounded_collection(&schema.shape)
                    || schema.shape.named_types().any(|id| self.needs_arena[id.0])
            }
            Class::Packed(_) => true,
            Class::Opaque { .. } => false,
        }
    }

    pub fn channel_needs_arena(&self, channel: &Channel) -> bool {
        let header = channel.header.iter().map(|header| &header.payload);
        let messages = channel.messages.iter().map(|message| self.contract.payload_of(message));
        header.chain(messages).any(|payload| self.payload_needs_arena(payload))
    }
}

/// Whether the variants of `def` can be the enumerators of a C `enum`. Each must fit an `int`, which
/// may have only 16 bits, and there must be at least one.
pub fn is_a_c_enum(def: &TypeDef) -> bool {
    let variants = def.body.variants();
    !variants.is_empty() && variants.iter().all(|variant| variant.value.abs() <= i16::MAX.into())
}

/// Whether `shape` has a list, set or map with no bound. Bytes do not count, since they point into
/// the message.
fn has_unbounded_collection(shape: &Shape) -> bool {
    let is_unbounded = |part: &&Shape| matches!(part.form(), Form::Repetition(_, None));
    shape.parts().into_iter().filter(is_unbounded).any(|part| !part.is_slice())
}
