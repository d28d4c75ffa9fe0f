//! A cache of codec plans, which are the steps for reading and writing a type's fields. It saves
//! working them out again for each value.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::codec_plan::{FieldsPlan, TypePlan};
use crate::contract::{Checked, TypeId};

/// The plan of every record and variant of a contract, by type and then by variant. Making it pays
/// off when many large messages are read.
pub struct AllPlans<'c>(Vec<Vec<Arc<FieldsPlan<'c>>>>);

impl<'c> AllPlans<'c> {
    pub fn new(contract: &'c Checked) -> Self {
        let of_type = |id| {
            let plan = TypePlan::new(contract, id);
            plan.def.body.groups().map(|(_, fields)| Arc::new(plan.fields(fields))).collect()
        };
        Self(contract.type_ids().map(of_type).collect())
    }
}

pub struct PlanCache<'c> {
    pub contract: &'c Checked,
    all: Option<&'c AllPlans<'c>>,
    fields: RefCell<BTreeMap<(TypeId, usize), Arc<FieldsPlan<'c>>>>,
}

impl<'c> PlanCache<'c> {
    pub fn new(contract: &'c Checked) -> Self {
        Self::with(contract, None)
    }

    /// Creates a cache that takes its plans from `all`, if that is given.
    pub fn with(contract: &'c Checked, all: Option<&'c AllPlans<'c>>) -> Self {
        Self { contract, all, fields: RefCell::default() }
    }

    /// Returns the cached steps for reading and writing the fields of the enum `id`'s variant at
    /// `index`. If `id` is a record, pass 0.
    pub fn fields(&self, id: TypeId, index: usize) -> Arc<FieldsPlan<'c>> {
        if let Some(plan) = self.all.and_then(|all| all.0.get(id.0)?.get(index)) {
            return Arc::clone(plan);
        }
        let plan = || {
            let plan = TypePlan::new(self.contract, id);
            Arc::new(plan.fields(plan.def.body.group(index)))
        };
        Arc::clone(self.fields.borrow_mut().entry((id, index)).or_insert_with(plan))
    }
}
