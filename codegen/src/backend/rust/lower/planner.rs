//! Deciding how each type and field is generated in Rust, such as its derives, constructors and
//! inlining. This runs only for a contract that has no errors.

use std::collections::HashMap;

use super::default_cost;
use super::derives::{self, DefaultImpls, InferredTraits};
use super::extras::Extras;
use super::inlining::{self, MentionCounts};
use super::omitted::Omitted;
use super::unsorted::UnsortedHolders;
use crate::backend::rust::memory::Memory;
use crate::backend::rust::names::{self, Namer};
use crate::backend::rust::plan::{
    Constructors, Features, LoweredField, LoweredType, MemberAttributes,
};
use crate::backend::rust::substitutes::Substitutes;
use crate::codec_plan::{IfAbsent, TypePlan};
use crate::contract::{Checked, FieldId, Item};
use crate::model::Trait;

pub struct Planner<'a> {
    pub contract: &'a Checked,
    pub memory: &'a Memory,
    pub substitutes: &'a Substitutes,
    pub extras: &'a Extras,
    pub omitted: &'a Omitted,
    pub features: &'a Features,
}

impl Planner<'_> {
    pub fn types(
        &self,
        unsorted: &UnsortedHolders,
        constructors: Vec<Constructors>,
        modules: &mut Namer,
    ) -> Vec<LoweredType> {
        let Self { contract, memory, features, .. } = *self;
        let mentions = MentionCounts::in_contract(contract);
        let [lacks_eq, lacks_ord, lacks_hash] =
            [Trait::Eq, Trait::Ord, Trait::Hash].map(|wanted| self.replacements_lack(wanted));
        let plans = contract.type_ids().zip(constructors).map(|(id, constructors)| {
            let def = &contract[id];
            let extras = self.extras.of(id);
            let derives_default = self.default_impls().is_derived(id);
            let is_eq = !def.facts.unordered && !unsorted.lacks_eq(id) && !lacks_eq[id.0];
            let is_sorted = !def.facts.unordered && !unsorted.lacks_ord(id);
            let inferred = InferredTraits {
                is_copy: !memory.type_owns(id),
                derives_default,
                is_eq,
                is_ord: is_sorted && is_eq && !lacks_ord[id.0],
                is_hash: is_sorted && !lacks_hash[id.0],
            };
            let mut owned = derives::of_owned(&def.item, inferred, &extras, features);
            // Flags get a written-out `Debug`, which shows their names.
            owned.derives.retain(|derive| derive != "Debug" || def.flags.is_none());
            // With the feature off, a derive of the user's may still read the type's serde options.
            let has_own_form =
                features.may_be_on("serde") && (def.flags.is_some() || def.fallback.is_some());
            LoweredType {
                module: modules.claim(names::module_of_type(&def.item.name)).to_string(),
                owned,
                view: derives::of_view(&def.item, inferred, &extras, features),
                derives_default,
                derives_serde: def.value_tag().is_none() && !has_own_form,
                omitted: self.omitted.of(id).into(),
                reader: inlining::of_reader(def, mentions.of(id), memory.has_heap),
                writer: inlining::of_writer(def),
                variants: def.body.variants().iter().map(|it| self.attributes(&it.item)).collect(),
                constructors,
            }
        });
        plans.collect()
    }

    pub fn fields(&self) -> HashMap<FieldId, LoweredField> {
        let Self { contract, memory, .. } = *self;
        let mut plans = HashMap::new();
        for holder in contract.type_ids() {
            let codec = TypePlan::new(contract, holder);
            let slots = codec.def.body.groups().flat_map(|(_, fields)| codec.fields(fields).slots);
            // A field whose type changed between format versions, such as from `u8` to `u16`, has a
            // slot (a position in the bytes) for each type. Visit only the last, since that is
            // where a reader applies the default.
            for slot in slots.filter(|slot| !matches!(slot.if_absent, IfAbsent::AwaitLaterSlot)) {
                let plan = LoweredField {
                    has_plain_default: self.default_impls().fits_field(slot.field),
                    default_charge: default_cost::of_default(contract, memory, &slot, holder)
                        .charge,
                    attributes: self.attributes(&slot.field.item),
                };
                plans.insert(slot.field.id, plan);
            }
        }
        plans
    }

    fn default_impls(&self) -> DefaultImpls<'_> {
        let Self { contract, substitutes, omitted, .. } = *self;
        DefaultImpls { contract, substitutes, omitted }
    }

    fn attributes(&self, member: &Item) -> MemberAttributes {
        derives::of_member(member, &self.extras.of_member(member), self.features)
    }

    /// Returns, for each type, whether it holds a user's type (from a `replace` option) that lacks
    /// the trait `wanted`. The user lists the traits of such a type in the `implements` option.
    fn replacements_lack(&self, wanted: Trait) -> Vec<bool> {
        self.contract.leading_to(&self.contract.groups, |id| {
            let shapes = self.contract[id].body.fields().map(|field| &field.shape);
            let mut replacements = shapes.flat_map(|shape| self.substitutes.replacements_in(shape));
            replacements.any(|replacement| !replacement.implements.contains(&wanted))
        })
    }
}
