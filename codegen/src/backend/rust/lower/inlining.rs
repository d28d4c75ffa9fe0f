//! Choosing the `#[inline]` attribute of each type's reader and writer.
//!
//! Public functions that reach much code, such as `encode_to_slice` and `into_owned`, always have
//! the attribute. Rust then compiles them only in a crate that calls them.

use crate::backend::rust::plan::Inlining;
use crate::contract::{Checked, TypeDef, TypeId};

/// The maximum number of fields in a type that is small enough to inline wherever it is used.
const MAX_INLINED_FIELDS: usize = 6;

/// For each type, how many times the rest of the contract refers to it, such as in a field or a
/// payload.
pub struct MentionCounts(Vec<usize>);

impl MentionCounts {
    pub fn in_contract(contract: &Checked) -> Self {
        let mut counts = vec![0; contract.types.len()];
        for id in contract.written_shapes().flat_map(|(shape, ..)| shape.named_types()) {
            counts[id.0] += 1;
        }
        Self(counts)
    }

    pub fn of(&self, id: TypeId) -> usize {
        self.0[id.0]
    }
}

pub fn of_writer(def: &TypeDef) -> Inlining {
    let is_small = !def.facts.recursive && def.body.fields().count() <= MAX_INLINED_FIELDS;
    if is_small { Inlining::Hinted } else { Inlining::Unmarked }
}

pub fn of_reader(def: &TypeDef, mentions: usize, favours_speed: bool) -> Inlining {
    let is_enum_with_fields = def.body.is_enum() && def.body.fields().next().is_some();
    if favours_speed && is_enum_with_fields && (mentions == 1 || def.facts.recursive) {
        // Without inlining, the reader stores the enum field by field and its caller then copies it
        // whole, which stalls the processor. Inlining adds little code here, because the enum is
        // used in only one place or is recursive.
        Inlining::Forced
    } else if mentions == 1 {
        Inlining::Hinted
    } else {
        of_writer(def)
    }
}
