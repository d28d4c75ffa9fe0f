//! Finding the keys that hold a set or map of their own.
//!
//! The sort key of such a key includes the sort key of the inner set or map. Generated code builds
//! that once for each message, so its sort key functions take a cache as a second parameter.

use super::functions::FunctionTarget;
use crate::contract::{Checked, Shape};

/// For each type, indexed by `TypeId`, whether it holds a set or map at any depth.
pub struct NestedKeys(Vec<bool>);

impl NestedKeys {
    pub fn new(contract: &Checked) -> Self {
        Self(contract.leading_to(&contract.groups, |id| {
            contract[id].body.fields().any(|field| has_a_set_or_map(&field.shape))
        }))
    }

    /// Whether the sort key function of `target` takes the cache.
    pub fn takes_cache(&self, target: &FunctionTarget<'_>) -> bool {
        match target {
            FunctionTarget::Type(id) => self.0[id.0],
            FunctionTarget::Shape(plan) => {
                has_a_set_or_map(plan.shape) || plan.shape.named_types().any(|id| self.0[id.0])
            }
            FunctionTarget::Payload(_) => false,
        }
    }
}

fn has_a_set_or_map(shape: &Shape) -> bool {
    shape.parts().iter().any(|part| part.key().is_some())
}
