//! The plan of each type and field of a contract that has no fault.

use std::collections::HashMap;

use super::cost;
use super::extras::Extras;
use super::inlining::{self, Mentions};
use super::ordering::Unsorted;
use super::traits::{self, Inferred};
use crate::backend::rust::memory::Memory;
use crate::backend::rust::names::{self, Namer};
use crate::backend::rust::plan::{Features, FieldPlan, MemberAttributes, Shortcuts, TypePlan};
use crate::backend::rust::substitutes::Substitutes;
use crate::codec_plan::{self, IfAbsent};
use crate::contract::{Checked, FieldId, Item};
use crate::model::Trait;

pub struct Planner<'a> {
    pub contract: &'a Checked,
    pub memory: &'a Memory,
    pub substitutes: &'a Substitutes,
    pub extras: &'a Extras,
    pub features: &'a Features,
}

impl Planner<'_> {
    pub fn types(
        &self,
        unsorted: &Unsorted,
        shortcuts: Vec<Shortcuts>,
        modules: &mut Namer,
    ) -> Vec<TypePlan> {
        let Self { contract, memory, substitutes, features, .. } = *self;
        let mentions = Mentions::in_contract(contract);
        let [lacks_eq, lacks_ord, lacks_hash] =
            [Trait::Eq, Trait::Ord, Trait::Hash].map(|wanted| self.replacements_lack(wanted));
        let plans = contract.type_ids().zip(shortcuts).map(|(id, shortcuts)| {
            let def = &contract[id];
            let extras = self.extras.of(id);
            let derives_default = traits::derives_default(contract, substitutes, id);
            let is_eq = !def.facts.unordered && !unsorted.lacks_eq(id) && !lacks_eq[id.0];
            let is_sorted = !def.facts.unordered && !unsorted.lacks_ord(id);
            let inferred = Inferred {
                is_copy: !memory.type_owns(id),
                derives_default,
                is_eq,
                is_ord: is_sorted && is_eq && !lacks_ord[id.0],
                is_hash: is_sorted && !lacks_hash[id.0],
            };
            TypePlan {
                module: modules.claim(names::module_of_type(&def.item.name)).to_string(),
                owned: traits::of_owned(inferred, &extras, features),
                view: traits::of_view(inferred, &extras, features),
                derives_default,
                reader: inlining::of_reader(def, mentions.of(id), memory.has_heap),
                writer: inlining::of_writer(def),
                variants: def.body.variants().iter().map(|it| self.attributes(&it.item)).collect(),
                shortcuts,
            }
        });
        plans.collect()
    }

    pub fn fields(&self) -> HashMap<FieldId, FieldPlan> {
        let Self { contract, memory, substitutes, .. } = *self;
        let mut plans = HashMap::new();
        for holder in contract.type_ids() {
            let codec = codec_plan::TypePlan::new(contract, holder);
            let slots = codec.def.body.groups().flat_map(|(_, fields)| codec.fields(fields).slots);
            // Only a field's last slot can have its default.
            for slot in slots.filter(|slot| !matches!(slot.if_absent, IfAbsent::AwaitLaterSlot)) {
                let plan = FieldPlan {
                    has_plain_default: traits::has_plain_default(contract, substitutes, slot.field),
                    default_charge: cost::of_default(contract, memory, &slot, holder).charge,
                    attributes: self.attributes(&slot.field.item),
                };
                plans.insert(slot.field.id, plan);
            }
        }
        plans
    }

    fn attributes(&self, member: &Item) -> MemberAttributes {
        traits::of_member(&self.extras.of_member(member), self.features)
    }

    /// For each type, whether it holds a type of the user's that is not said to have `wanted`.
    fn replacements_lack(&self, wanted: Trait) -> Vec<bool> {
        self.contract.leading_to(&self.contract.groups, |id| {
            let shapes = self.contract[id].body.fields().map(|field| &field.shape);
            let mut replacements = shapes.flat_map(|shape| self.substitutes.replacements_in(shape));
            replacements.any(|replacement| !replacement.implements.contains(&wanted))
        })
    }
}
