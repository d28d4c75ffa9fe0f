//! Estimating the memory that decoded JavaScript and Python values take, so that a reader can check
//! its memory limit before it builds them.
//!
//! A reader counts all entries of a collection as soon as it knows their number, each at the
//! largest size that an entry can have. Collections and strings inside an entry are counted later,
//! when they are read.

use crate::codec_plan::{Count, Encoding, KeyedPlan, Primitive, ShapePlan};
use crate::contract::{Checked, Fields, Form, Shape, TypeId, Value};

/// The size in bytes of a pointer from a JavaScript or Python object or list to a value that it
/// holds.
const REFERENCE: usize = 8;
/// The largest variant size, in bytes of memory, for which all values of an enum get one estimate:
/// that of its largest variant. If a variant is larger than this, the enum's reader instead counts
/// the variant that it actually reads against the memory limit.
const SMALL_VARIANT: usize = 256;

/// The bytes of memory that each kind of value takes in the target language, not counting its
/// contents.
#[derive(Debug)]
pub struct BaseSizes {
    /// Integers of up to this many bits need no object of their own.
    pub small_int_bits: u32,
    pub number: usize,
    /// The bytes of memory that a value of flags takes, beyond those of its integer.
    pub flags: usize,
    pub text: usize,
    pub bytes: usize,
    /// The bytes of memory that an empty record, tuple or list takes.
    pub object: usize,
    /// The bytes of memory for the object that wraps the content of a result, or of a nested
    /// option.
    pub wrapper: usize,
    /// The bytes of memory that an empty set or map takes.
    pub keyed: usize,
    /// The bytes of memory that one entry adds to a set or map, including the memory for sorting
    /// it.
    pub keyed_entry: usize,
}

/// The estimated bytes of memory that the values of a contract take in one language.
#[derive(Debug)]
pub struct Footprints {
    base: &'static BaseSizes,
    /// The estimated bytes of memory for one value of each type, indexed by [`TypeId`]. An entry is
    /// `None` if the type's own reader counts each value against the memory limit, so that the
    /// value's container does not.
    of_types: Vec<Option<usize>>,
}

/// Returns the text of the comment for a generated call that counts `size` bytes against the memory
/// limit. `what` is the subject of its sentence, such as `Each entry`.
pub fn explain_charge(what: &str, size: usize) -> String {
    format!("{what} counts as {size} bytes towards the memory limit.")
}

impl Footprints {
    pub fn new(contract: &Checked, base: &'static BaseSizes) -> Self {
        let mut this = Self { base, of_types: vec![None; contract.types.len()] };
        for &id in contract.groups.iter().flatten().filter(|id| !contract[**id].facts.recursive) {
            let def = &contract[id];
            let sizes = def.body.groups().map(|(_, fields)| this.of_fields(contract, fields));
            let largest = match sizes.max() {
                // A fieldless enum, a unit struct or a newtype allocates no object of its own in
                // JavaScript or Python.
                _ if def.is_plain_enum() || def.is_unit_struct() => 0,
                Some(size) if def.flags.is_some() => size - base.object - REFERENCE + base.flags,
                Some(size) if def.body.newtype().is_some() => size - base.object - REFERENCE,
                size => size.unwrap_or(0),
            };
            this.of_types[id.0] =
                Some(largest).filter(|it| !def.body.is_enum() || *it <= SMALL_VARIANT);
        }
        this
    }

    /// Returns the bytes that the reader of the type `id` must count against the memory limit for a
    /// record or variant with `fields`. Returns `None` if the value's container has counted them
    /// already.
    pub fn counted_by_reader(
        &self,
        contract: &Checked,
        id: TypeId,
        fields: &Fields,
    ) -> Option<usize> {
        self.of_types[id.0].is_none().then(|| self.of_fields(contract, fields))
    }

    pub fn of_fields(&self, contract: &Checked, fields: &Fields) -> usize {
        let sizes = fields.list.iter().map(|it| self.of(&ShapePlan::new(contract, &it.shape)));
        sizes.fold(self.base.object, usize::saturating_add)
    }

    pub fn of_entry(&self, keyed: &KeyedPlan<'_>) -> usize {
        let parts = [&keyed.key].into_iter().chain(&keyed.value).map(|part| self.of(part));
        parts.fold(self.base.keyed_entry, usize::saturating_add)
    }

    pub fn of(&self, plan: &ShapePlan<'_>) -> usize {
        let BaseSizes { object, wrapper, keyed, .. } = *self.base;
        REFERENCE.saturating_add(match &plan.encoding {
            Encoding::Unit | Encoding::Pending(_) => 0,
            Encoding::Primitive(primitive) => self.of_primitive(*primitive),
            Encoding::Option { content, is_content_nullable: true, .. } => {
                self.of(content).saturating_add(wrapper)
            }
            Encoding::Option { content, .. } => self.of(content) - REFERENCE,
            Encoding::Result(cases) => {
                self.of(&cases[0]).max(self.of(&cases[1])).saturating_add(wrapper)
            }
            Encoding::Tuple(parts) => {
                parts.iter().map(|it| self.of(it)).fold(object, usize::saturating_add)
            }
            Encoding::List { entry, count: Count::Fixed(length), .. } => {
                self.of(entry).saturating_mul(*length).saturating_add(object)
            }
            Encoding::List { .. } => object,
            Encoding::Keyed(_) => keyed,
            Encoding::Named(id) => self.of_types[id.0].unwrap_or(0),
        })
    }

    fn of_primitive(&self, primitive: Primitive) -> usize {
        match primitive {
            Primitive::Bool => 0,
            Primitive::Int { held, .. } if held.bits <= self.base.small_int_bits => 0,
            Primitive::Int { .. } | Primitive::F32 | Primitive::F64 => self.base.number,
            Primitive::Char | Primitive::String(_) => self.base.text,
            Primitive::Bytes(Count::Prefixed(_)) => self.base.bytes,
            Primitive::Bytes(Count::Fixed(length)) => self.base.bytes + length,
        }
    }

    /// Returns the bytes of memory that the default `value` takes beyond the fixed estimate for any
    /// value of `shape`, such as the entries of its lists.
    pub fn of_default(&self, contract: &Checked, shape: &Shape, value: &Value) -> usize {
        let children = || contract.children_of(shape, value);
        let own = match (shape.form(), value) {
            (_, Value::Bytes(bytes)) => bytes.len(),
            (Form::Named(id), _) => {
                let (_, fields) = contract[id].body.group_of(value);
                self.counted_by_reader(contract, id, fields).unwrap_or(0)
            }
            (Form::Repetition(..), _) => {
                children().map(|(shape, _)| self.of(&ShapePlan::new(contract, shape))).sum()
            }
            _ => 0,
        };
        children()
            .map(|(shape, child)| self.of_default(contract, shape, child))
            .fold(own, usize::saturating_add)
    }
}
