//! Working out what Rust needs of a contract, and the faults that only Rust has.

mod clashes;
mod cost;
mod extra;
mod extras;
mod features;
mod heap;
mod inlining;
mod misfits;
mod ordering;
mod package;
mod portability;
mod recursion_limit;
mod stack;
mod traits;

use std::sync::Arc;

use self::extras::Extras;
pub use self::extras::is_non_exhaustive;
use self::inlining::Mentions;
use self::ordering::Unsorted;
use self::traits::Inferred;
use super::memory::Memory;
use super::names::{self, Namer};
use super::plan::{Features, FieldPlan, Package, Plan, TypePlan};
use super::uses::Uses;
use crate::check::{MOVE_TO_A_LIST, SizeLimit};
use crate::contract::{Checked, FieldId, Form, TypeId};
use crate::diagnostic::Faults;
use crate::model;

/// Readers hold values on the stack.
const SIZE: SizeLimit = SizeLimit {
    plain: 64 << 10,
    recursive: 2 << 10,
    unit: "bytes in memory",
    help: MOVE_TO_A_LIST,
};

/// Adds Rust's faults to those of the check stage, and returns a plan if neither found an error.
pub fn lower(
    contract: &Arc<Checked>,
    model: &model::Contract,
    faults: &mut Faults,
) -> Option<Plan> {
    let options = model.rust.as_ref();
    let has_heap = super::has_heap(options);
    let memory = Memory::of(contract, has_heap);
    if !has_heap {
        heap::refuse(contract, faults);
    }
    let has_stand_ins = faults.has_errors();
    let limit = if has_heap { SIZE } else { SizeLimit { help: heap::BORROW_INSTEAD, ..SIZE } };
    limit.enforce(contract, |shape| memory.layout(shape, None).size, faults);
    clashes::refuse(contract, faults);
    let (uses, unsorted) = (Uses::of(contract, has_heap), Unsorted::of(contract));
    unsorted.refuse_as_keys(contract, has_heap, faults);
    let package = package::read(&contract.item, options, &uses, faults);
    let extras = Extras::read(contract, options, faults);
    // A stand-in for a faulty type may be what an extra does not fit.
    if !has_stand_ins {
        misfits::refuse(contract, &memory, &unsorted, &package, &extras, faults);
    }
    if faults.has_errors() {
        return None;
    }
    portability::warn(contract, faults);
    let mut modules = Namer::default();
    Some(Plan {
        allowed_lints: allowed_lints(&extras, &package, has_large_err(contract, &memory)),
        types: plan_types(contract, &memory, &unsorted, &extras, &package.features, &mut modules),
        recursion_limit: recursion_limit::needed_for(contract, &package, faults),
        package,
        uses,
        has_builders: options.and_then(|rust| rust.builders).unwrap_or(true),
        alias_module: modules.claim("aliases".into()).to_string(),
        fields: contract.type_ids().flat_map(|id| plan_fields(contract, &memory, id)).collect(),
        payload_trait: names::of_payload_trait(contract),
        stack_reserve: stack::reserve(contract, &memory, faults),
        memory,
        contract: Arc::clone(contract),
    })
}

/// The lints that the contract's own attributes or results would trip inside the crate.
fn allowed_lints(extras: &Extras, package: &Package, has_large_err: bool) -> Vec<&'static str> {
    let has_deprecated = extras.all().any(|extra| extra.is("deprecated"));
    let has_other_cfg = extras.all().any(|extra| misfits::has_outside_condition(extra, package));
    let lints = [
        ("deprecated", has_deprecated),
        ("unexpected_cfgs", has_other_cfg && !package.is_module),
        ("clippy::result_large_err", has_large_err),
    ];
    lints.into_iter().filter_map(|(lint, is_tripped)| is_tripped.then_some(lint)).collect()
}

/// Serde's derive, and whatever builds a default, would return such a result.
fn has_large_err(contract: &Checked, memory: &Memory) -> bool {
    const CLIPPY_THRESHOLD: usize = 128;
    let mut parts = contract.written_shapes().flat_map(|(shape, ..)| shape.parts());
    parts.any(|part| match (part.form(), &part.children()[..]) {
        (Form::Sum(_), [_, err]) => memory.layout(err, None).size >= CLIPPY_THRESHOLD,
        _ => false,
    })
}

fn plan_types(
    contract: &Checked,
    memory: &Memory,
    unsorted: &Unsorted,
    extras: &Extras,
    features: &Features,
    modules: &mut Namer,
) -> Vec<TypePlan> {
    let mentions = Mentions::in_contract(contract);
    let plans = contract.type_ids().map(|id| {
        let (def, derives_default) = (&contract[id], traits::derives_default(contract, id));
        let extras = extras.of(id);
        let inferred = Inferred {
            is_copy: !memory.type_owns(id),
            derives_default,
            is_eq: !def.facts.unordered && !unsorted.lacks_eq(id),
            is_ord: !def.facts.unordered && !unsorted.lacks_ord(id),
        };
        TypePlan {
            module: modules.claim(names::module_of_type(&def.item.name)).to_string(),
            owned: traits::of_owned(inferred, &extras, features),
            view: traits::of_view(inferred, &extras, features),
            derives_default,
            reader: inlining::of_reader(def, mentions.of(id), memory.has_heap),
            writer: inlining::of_writer(def),
        }
    });
    plans.collect()
}

fn plan_fields(
    contract: &Checked,
    memory: &Memory,
    holder: TypeId,
) -> impl Iterator<Item = (FieldId, FieldPlan)> {
    contract[holder].body.fields().map(move |field| {
        let plan = FieldPlan {
            has_plain_default: traits::has_plain_default(contract, field),
            default_charge: cost::of_filling_in(contract, memory, field, holder).charge,
        };
        (field.id, plan)
    })
}
