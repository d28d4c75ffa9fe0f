//! A cache of codec plans, which are the steps for reading and writing a type's fields. It saves
//! working them out again for each value.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::codec_plan::{FieldsPlan, TypePlan};
use crate::contract::{Checked, TypeId};

pub struct PlanCache<'c> {
    pub contract: &'c Checked,
    fields: RefCell<BTreeMap<(TypeId, usize), Arc<FieldsPlan<'c>>>>,
}

impl<'c> PlanCache<'c> {
    pub fn new(contract: &'c Checked) -> Self {
        Self { contract, fields: RefCell::default() }
    }

    /// Returns the cached steps for reading and writing the fields of the enum `id`'s variant at
    /// `index`. If `id` is a record, pass 0.
    pub fn fields(&self, id: TypeId, index: usize) -> Arc<FieldsPlan<'c>> {
        let plan = || {
            let plan = TypePlan::new(self.contract, id);
            Arc::new(plan.fields(plan.def.body.group(index)))
        };
        Arc::clone(self.fields.borrow_mut().entry((id, index)).or_insert_with(plan))
    }
}
