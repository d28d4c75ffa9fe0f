//! The codec plans that the inspector has used so far, so that it does not plan a type per value.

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

    /// The plan for the variant at `index` of the enum `id`, or with index 0 for the record `id`.
    pub fn fields(&self, id: TypeId, index: usize) -> Arc<FieldsPlan<'c>> {
        let plan = || {
            let plan = TypePlan::new(self.contract, id);
            Arc::new(plan.fields(plan.def.body.group(index)))
        };
        Arc::clone(self.fields.borrow_mut().entry((id, index)).or_insert_with(plan))
    }
}
