//! Working out which generated Rust types have a lifetime parameter, so that the compatibility
//! checker can report a type that gains one.

use super::memory::Memory;
use crate::contract::{Checked, Shape};
use crate::model;

pub struct Lifetimes<'c> {
    contract: &'c Checked,
    /// The memory layout of the types in a no-alloc crate, which tells which of them borrow from
    /// the message. `None` for a crate with a heap, where only views have lifetimes.
    without_heap: Option<Memory>,
}

impl<'c> Lifetimes<'c> {
    pub fn of(contract: &'c Checked, options: Option<&model::Rust>) -> Self {
        let without_heap =
            (!super::has_heap(options)).then(|| Memory::of(contract, false, Default::default()));
        Self { contract, without_heap }
    }

    pub fn in_shape(&self, shape: &Shape) -> bool {
        self.without_heap.as_ref().is_some_and(|memory| memory.borrows(shape))
    }

    pub fn in_type(&self, name: &str) -> bool {
        let Some(memory) = &self.without_heap else { return false };
        let named = self.contract.type_ids().find(|id| self.contract[*id].item.name == name);
        named.is_some_and(|id| memory.type_borrows(id))
    }
}
