//! Working out what Rust needs of a contract, and the faults that only Rust has.

mod channels;
mod choices;
mod clashes;
mod cost;
mod extra;
mod extras;
mod features;
mod heap;
mod inlining;
mod member_misfits;
mod misfits;
mod ordering;
mod package;
mod planner;
mod portability;
mod recursion_limit;
mod renaming;
mod replacing;
mod shortcuts;
mod stack;
mod substituting;
mod traits;

use std::sync::Arc;

use self::choices::Choices;
use self::extras::Extras;
pub use self::extras::is_non_exhaustive;
use self::ordering::Unsorted;
use self::planner::Planner;
use self::shortcuts::Chooser;
use super::memory::Memory;
use super::names::{self, Namer};
use super::plan::{Package, Plan};
use super::uses::Uses;
use crate::check::{MOVE_TO_A_LIST, SizeLimit};
use crate::contract::{Checked, Form};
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
    original: &Arc<Checked>,
    model: &model::Contract,
    faults: &mut Faults,
) -> Option<Plan> {
    let options = model.rust.as_ref();
    let has_heap = super::has_heap(options);
    if !has_heap {
        heap::refuse(original, faults);
    }
    let has_stand_ins = faults.has_errors();
    let choices = Choices::read(original, options, faults);
    let mut contract = Arc::clone(original);
    renaming::apply(&mut contract, &choices, faults);
    let substitutes = Arc::new(substituting::apply(&mut contract, &choices, has_heap, faults));
    let memory = Memory::of(&contract, has_heap, Arc::clone(&substitutes));
    let limit = if has_heap { SIZE } else { SizeLimit { help: heap::BORROW_INSTEAD, ..SIZE } };
    limit.enforce(&contract, |shape| memory.layout(shape, None).size, faults);
    clashes::refuse(&contract, faults);
    let uses = Uses::of(&contract, options, &substitutes);
    let unsorted = Unsorted::of(original);
    unsorted.refuse_as_keys(original, has_heap, faults);
    let package = package::read(&contract.item, options, &uses, faults);
    let mut extras = Extras::read(&contract, options, &choices, faults);
    // A stand-in for a faulty type may be what an option does not fit.
    if has_stand_ins {
        return None;
    }
    misfits::refuse(&contract, &memory, &unsorted, &package, &extras, faults);
    channels::check(&contract, &substitutes, has_heap, faults);
    member_misfits::refuse(&package, &extras, faults);
    replacing::refuse_misuse(&contract, &substitutes, &package, faults);
    extras.drop_unread_serde(&package.features);
    let has_builders = options.and_then(|rust| rust.builders).unwrap_or(true);
    let chooser =
        Chooser { contract: &contract, substitutes: &substitutes, extras: &extras, has_builders };
    let shortcuts = chooser.choose(&choices, faults);
    if faults.has_errors() {
        return None;
    }
    portability::warn(original, faults);
    let planner = Planner {
        contract: &contract,
        memory: &memory,
        substitutes: &substitutes,
        extras: &extras,
        features: &package.features,
    };
    let mut modules = Namer::default();
    let types = planner.types(&unsorted, shortcuts, &mut modules);
    Some(Plan {
        allowed_lints: allowed_lints(&planner, &package),
        channels: channels::plans(&planner, &types),
        types,
        fields: planner.fields(),
        alias_module: modules.claim("aliases".into()).to_string(),
        payload_trait: names::of_payload_trait(&contract),
        stack_reserve: stack::reserve(&contract, &memory, faults),
        recursion_limit: recursion_limit::needed_for(&contract, &package, faults),
        original: Arc::clone(original),
        package,
        uses,
        has_builders,
        memory,
        substitutes,
        contract,
    })
}

/// The lints that the contract's own options or results would trip inside the crate.
fn allowed_lints(planner: &Planner<'_>, package: &Package) -> Vec<&'static str> {
    let Planner { contract, memory, substitutes, extras, .. } = planner;
    let all = || extras.all().chain(extras.of_members().map(|(_, extra)| extra));
    let has_other_cfg = all().any(|extra| misfits::has_outside_condition(extra, package));
    let has_boxes = substitutes.list.iter().any(|it| it.replacement().is_none());
    let lints = [
        ("deprecated", all().any(|extra| extra.is("deprecated"))),
        ("unexpected_cfgs", has_other_cfg && !package.is_module),
        ("clippy::result_large_err", has_large_err(contract, memory)),
        ("clippy::box_default", has_boxes),
        ("clippy::box_collection", has_boxes && !package.is_module),
    ];
    let lints = renaming::casing_lints(contract).into_iter().chain(lints);
    lints.filter_map(|(lint, is_tripped)| is_tripped.then_some(lint)).collect()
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
