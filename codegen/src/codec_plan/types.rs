//! How to read and write a named type: a struct, tuple type or enum.

use super::fields::FieldsPlan;
use crate::contract::{Checked, Fields, Int, TypeDef, TypeId};

/// How to read and write a struct, tuple type or enum.
#[derive(Clone, Copy)]
pub struct TypePlan<'c> {
    contract: &'c Checked,
    pub id: TypeId,
    pub def: &'c TypeDef,
    /// Whether each value of the type counts as one level towards the decoder's limit on nesting
    /// depth. This is true for recursive types.
    pub counts_depth: bool,
    /// How the tag that selects an enum's variant is encoded. It is unused for a struct or tuple
    /// type.
    pub tag: TagPlan,
    /// The index of the variant that a reader returns for an unknown tag, in place of an error. A tag
    /// is unknown if no variant of the message's format has it. A malformed integer is still an error.
    pub fallback: Option<usize>,
}

/// The integer that says which variant of an enum follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TagPlan {
    /// The enum's tag is the variant's index, encoded as a `u32` varint.
    Index,
    /// The enum's tag is the `value` that the contract gives the variant, encoded as this integer
    /// type: the enum's `repr`.
    Value(Int),
}

impl<'c> TypePlan<'c> {
    pub fn new(contract: &'c Checked, id: TypeId) -> Self {
        let def = &contract[id];
        let tag = def.value_tag().map_or(TagPlan::Index, TagPlan::Value);
        Self { contract, id, def, counts_depth: def.facts.recursive, tag, fallback: def.fallback }
    }

    /// Returns how to read and write `fields`, which must belong to this type or to one of its
    /// variants.
    pub fn fields(self, fields: &'c Fields) -> FieldsPlan<'c> {
        FieldsPlan::new(self.contract, fields, self.def.envelope)
    }
}

impl TagPlan {
    pub fn int(self) -> Int {
        match self {
            Self::Index => Int::U32,
            Self::Value(int) => int,
        }
    }
}
