//! Estimating the memory that values take, so that a reader can count it before it builds them.
//!
//! A collection counts all its entries at once, each as the most that one can take apart from the
//! collections and text inside it.

use super::step::{Count, Keyed, Kind, Step};
use crate::contract::{Checked, Field, Fields, Form, Int, Shape, TypeId, Value};

/// What holds a value in an object or a list.
const SLOT: usize = 8;
/// An enum with a variant larger than this counts the one that it finds.
const SMALL_VARIANT: usize = 256;

/// The bytes that a language's values take when they are empty.
#[derive(Debug)]
pub struct Costs {
    /// Integers of up to this many bits take only their slot.
    pub small_int_bits: u32,
    pub number: usize,
    pub text: usize,
    pub bytes: usize,
    /// A record, tuple or list.
    pub object: usize,
    /// What holds the content of a result, or of an option that needs one.
    pub wrapper: usize,
    pub keyed: usize,
    /// What an entry of a set or map adds, while it is sorted too.
    pub keyed_entry: usize,
}

#[derive(Debug)]
pub struct Footprints {
    costs: &'static Costs,
    /// There is none for a type whose reader counts each value itself.
    of_types: Vec<Option<usize>>,
}

impl Footprints {
    pub fn new(contract: &Checked, costs: &'static Costs) -> Self {
        let mut this = Self { costs, of_types: vec![None; contract.types.len()] };
        for &id in contract.groups.iter().flatten().filter(|id| !contract[**id].facts.recursive) {
            let def = &contract[id];
            let sizes = def.body.groups().map(|(_, fields)| this.of_fields(contract, fields));
            let largest = match sizes.max() {
                // These are no objects of their own.
                _ if def.is_plain_enum() || def.is_unit_struct() => 0,
                Some(size) if def.body.newtype().is_some() => size - costs.object - SLOT,
                size => size.unwrap_or(0),
            };
            this.of_types[id.0] =
                Some(largest).filter(|it| !def.body.is_enum() || *it <= SMALL_VARIANT);
        }
        this
    }

    /// What the reader of the type `id` must count when it finds `fields`, if anything.
    pub fn own(&self, contract: &Checked, id: TypeId, fields: &Fields) -> Option<usize> {
        self.of_types[id.0].is_none().then(|| self.of_fields(contract, fields))
    }

    pub fn of_fields(&self, contract: &Checked, fields: &Fields) -> usize {
        let sizes = fields.list.iter().map(|field| self.of(&Step::of(contract, &field.shape)));
        sizes.fold(self.costs.object, usize::saturating_add)
    }

    pub fn of_entry(&self, keyed: &Keyed<'_>) -> usize {
        let parts = [&keyed.key].into_iter().chain(&keyed.value).map(|part| self.of(part));
        parts.fold(self.costs.keyed_entry, usize::saturating_add)
    }

    pub fn of(&self, step: &Step<'_>) -> usize {
        let Costs { small_int_bits, number, text, bytes, object, wrapper, keyed, .. } = *self.costs;
        let array = |entry, length| self.of(entry).saturating_mul(length).saturating_add(object);
        SLOT.saturating_add(match &step.kind {
            Kind::Unit | Kind::Bool | Kind::Pending(_) => 0,
            Kind::Int { held: Int { bits, .. }, .. } if *bits <= small_int_bits => 0,
            Kind::Int { .. } | Kind::F32 | Kind::F64 => number,
            Kind::Char | Kind::String(_) => text,
            Kind::Bytes(Count::Prefixed(_)) => bytes,
            Kind::Bytes(Count::Fixed(length)) => bytes + length,
            Kind::Option { content, is_wrapped: true, .. } => {
                self.of(content).saturating_add(wrapper)
            }
            Kind::Option { content, .. } => self.of(content) - SLOT,
            Kind::Result(cases) => {
                self.of(&cases[0]).max(self.of(&cases[1])).saturating_add(wrapper)
            }
            Kind::Tuple(parts) => {
                parts.iter().map(|it| self.of(it)).fold(object, usize::saturating_add)
            }
            Kind::ShortArray(entry, length) => array(entry, *length),
            Kind::List { entry, count: Count::Fixed(length), .. } => array(entry, *length),
            Kind::List { .. } => object,
            Kind::Keyed(_) => keyed,
            Kind::Named(id) => self.of_types[id.0].unwrap_or(0),
        })
    }

    /// The default of `field`, and what it takes that the footprint of its shape leaves out.
    pub fn filled(&self, contract: &Checked, field: &Field) -> (Value, usize) {
        let default = contract.default_of_field(field).expect("a marked field has a default");
        let size = self.beyond(contract, &field.shape, &default);
        (default, size)
    }

    fn beyond(&self, contract: &Checked, shape: &Shape, value: &Value) -> usize {
        let children = || contract.children_of(shape, value);
        let own = match (shape.form(), value) {
            (_, Value::Bytes(bytes)) => bytes.len(),
            (Form::Named(id), _) => {
                self.own(contract, id, contract[id].body.group_of(value).1).unwrap_or(0)
            }
            (Form::Repetition(..), _) => {
                children().map(|(shape, _)| self.of(&Step::of(contract, shape))).sum()
            }
            _ => 0,
        };
        children()
            .map(|(shape, child)| self.beyond(contract, shape, child))
            .fold(own, usize::saturating_add)
    }
}
