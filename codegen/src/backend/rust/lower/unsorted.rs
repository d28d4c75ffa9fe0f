//! The comparison traits that a type loses by holding a bounded map or set, which is not sorted.

use crate::backend::rust::special_shapes::{is_set_as_map, is_unsorted};
use crate::contract::{Checked, Shape, TypeId};
use crate::diagnostic::Faults;

/// For each type, whether it holds a bounded map or set at any depth.
pub struct UnsortedHolders {
    map_or_set: Vec<bool>,
    index_set: Vec<bool>,
}

pub fn is_index_set(shape: &Shape) -> bool {
    is_unsorted(shape) && shape.is_set() && !is_set_as_map(shape)
}

impl UnsortedHolders {
    pub fn of(contract: &Checked) -> Self {
        let holding = |test: fn(&Shape) -> bool| {
            contract.leading_to(&contract.groups, |id| {
                contract[id].body.fields().flat_map(|field| field.shape.parts()).any(test)
            })
        };
        Self { map_or_set: holding(is_unsorted), index_set: holding(is_index_set) }
    }

    /// Whether the type `id` holds a bounded map or set, and so cannot be `PartialOrd`, `Ord` or
    /// `Hash`.
    pub fn lacks_ord(&self, id: TypeId) -> bool {
        self.map_or_set[id.0]
    }

    /// Whether the type `id` holds a `heapless` set, which is not `Eq`.
    pub fn lacks_eq(&self, id: TypeId) -> bool {
        self.index_set[id.0]
    }

    pub fn refuse_as_keys(&self, contract: &Checked, has_heap: bool, faults: &mut Faults) {
        let holds_one = |key: &&Shape| {
            key.parts().into_iter().any(is_unsorted)
                || key.named_types().any(|id| self.lacks_ord(id))
        };
        for (shape, span, _) in contract.written_shapes() {
            if let Some(key) = shape.own_parts().into_iter().filter_map(Shape::key).find(holds_one)
            {
                let key = contract.spell(key);
                let message =
                    format!("`{key}` cannot be a key in Rust: a bounded map or set has no order");
                let or_else = if has_heap { ", or drop its bound" } else { "" };
                faults
                    .error(span, message)
                    .help(format!("use a bounded `list` in its place{or_else}"));
            }
        }
    }
}
