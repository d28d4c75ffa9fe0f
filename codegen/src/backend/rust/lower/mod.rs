//! Turning a checked contract into a [`CratePlan`], which holds every decision about the generated
//! crate, and reporting the errors and warnings that apply only to Rust.

mod apply_substitutes;
mod byte_orders;
mod channels;
mod clashes;
mod constructors;
mod default_cost;
mod derives;
mod extras;
mod features;
mod included;
mod inlining;
mod no_alloc;
mod omitted;
mod package;
mod planner;
mod portability;
mod recursion_limit;
mod renaming;
mod replace_option;
mod replacement_lifetimes;
mod stack;
mod type_options;
mod unsorted;

use std::path::Path;
use std::sync::Arc;

use self::constructors::ConstructorChooser;
pub use self::extras::is_non_exhaustive;
use self::extras::{Extras, check_on_members, check_on_types};
use self::omitted::Omitted;
use self::planner::Planner;
use self::type_options::TypeOptions;
use self::unsorted::UnsortedHolders;
use super::memory::Memory;
use super::names::{self, Namer};
use super::plan::{CratePlan, Package};
use super::requirements::Requirements;
use super::substitutes::Substitute;
use crate::check::{MOVE_TO_A_LIST, SizeLimit};
use crate::contract::{Checked, Form};
use crate::diagnostic::Faults;
use crate::model;

/// The maximum size of a value in memory, which is limited because readers hold values on the
/// stack.
const SIZE_LIMIT: SizeLimit = SizeLimit {
    plain: 64 << 10,
    recursive: 2 << 10,
    unit: "bytes in memory",
    help: MOVE_TO_A_LIST,
};

/// Makes every decision about the generated crate, and adds the errors and warnings that apply only
/// to Rust to `faults`. Returns `None` if `faults` then has any error, including one from checking
/// the contract. `path` is the contract's file, beside which any included files lie.
pub fn lower(
    path: &Path,
    original: &Arc<Checked>,
    model: &model::Contract,
    faults: &mut Faults,
) -> Option<CratePlan> {
    let plan = lower_with_options(original, model.rust.as_ref(), faults);
    let included = included::read(path, model.rust.as_ref(), faults);
    Some(CratePlan { included, ..plan? }).filter(|_| !faults.has_errors())
}

/// Like [`lower`], but takes just the contract's `rust` key, and reads no included file.
pub fn lower_with_options(
    original: &Arc<Checked>,
    options: Option<&model::Rust>,
    faults: &mut Faults,
) -> Option<CratePlan> {
    let has_heap = super::has_heap(options);
    if !has_heap {
        no_alloc::refuse(original, faults);
    }
    let has_placeholders = faults.has_errors();
    let type_options = TypeOptions::read(original, options, faults);
    let mut contract = Arc::clone(original);
    renaming::apply(&mut contract, &type_options, faults);
    let mut substitutes = apply_substitutes::apply(&mut contract, &type_options, has_heap, faults);
    byte_orders::apply(&mut contract, &mut substitutes);
    let substitutes = Arc::new(substitutes);
    let memory = Memory::of(&contract, has_heap, Arc::clone(&substitutes));
    let limit = if has_heap {
        SIZE_LIMIT
    } else {
        SizeLimit { help: no_alloc::BORROW_INSTEAD, ..SIZE_LIMIT }
    };
    limit.enforce(&contract, |shape| memory.layout(shape, None).size, faults);
    clashes::refuse(&contract, faults);
    let requires = Requirements::of(&contract, options, &substitutes);
    let unsorted = UnsortedHolders::of(original);
    unsorted.refuse_as_keys(original, has_heap, faults);
    let package = package::read(&contract.item, options, &requires, faults);
    let mut extras = Extras::read(&contract, options, &type_options, faults);
    // Stop here if the contract already had errors, since a faulty type has been replaced by a
    // placeholder. Checking the type's options against the placeholder would give misleading
    // errors.
    if has_placeholders {
        return None;
    }
    check_on_types::refuse(&contract, &memory, &unsorted, &package, &extras, faults);
    channels::check(&contract, &substitutes, has_heap, faults);
    check_on_members::refuse(&package, &extras, faults);
    replace_option::refuse_misuse(&contract, &substitutes, &package, faults);
    extras.drop_unread_serde(&package.features);
    let has_builders = options.and_then(|rust| rust.builders).unwrap_or(true);
    let chooser = ConstructorChooser {
        contract: &contract,
        substitutes: &substitutes,
        extras: &extras,
        has_builders,
    };
    let constructors = chooser.choose(&type_options, faults);
    let omitted = Omitted::read(&contract, &type_options, faults);
    if faults.has_errors() {
        return None;
    }
    portability::warn(original, faults);
    let planner = Planner {
        contract: &contract,
        memory: &memory,
        substitutes: &substitutes,
        extras: &extras,
        omitted: &omitted,
        features: &package.features,
    };
    let mut modules = Namer::default();
    let types = planner.types(&unsorted, constructors, &mut modules);
    Some(CratePlan {
        allowed_lints: allowed_lints(&planner, &package),
        derives_of_every_type: extras.derives_of_every_type(),
        channels: channels::plans(&planner, &types),
        types,
        fields: planner.fields(),
        alias_module: modules.claim("aliases".into()).to_string(),
        payload_trait: names::of_payload_trait(&contract),
        stack_reserve: stack::reserve(&contract, &memory, faults),
        recursion_limit: recursion_limit::needed_for(&contract, &package, faults),
        included: Vec::new(),
        original: Arc::clone(original),
        package,
        requires,
        has_builders,
        memory,
        substitutes,
        contract,
    })
}

/// Returns the lints that the generated crate must allow, because the contract's options or shapes
/// trip them.
fn allowed_lints(planner: &Planner<'_>, package: &Package) -> Vec<&'static str> {
    let Planner { contract, memory, substitutes, extras, .. } = planner;
    let all = || extras.all().chain(extras.of_members().map(|(_, extra)| extra));
    let has_other_cfg = all().any(|extra| check_on_types::has_outside_condition(extra, package));
    let has_boxes = substitutes.list.iter().any(Substitute::is_box);
    let has_deprecations = contract.items().any(|item| item.deprecated.is_some());
    let lints = [
        ("deprecated", has_deprecations || all().any(|extra| extra.is("deprecated"))),
        ("unexpected_cfgs", has_other_cfg && !package.is_module),
        ("clippy::result_large_err", has_large_err(contract, memory)),
        ("clippy::box_default", has_boxes),
        ("clippy::box_collection", has_boxes && !package.is_module),
    ];
    let lints = renaming::casing_lints(contract).into_iter().chain(lints);
    lints.filter_map(|(lint, is_tripped)| is_tripped.then_some(lint)).collect()
}

/// Whether a `result` in the contract has an error type large enough to trip
/// `clippy::result_large_err`, in serde's derive or in a function that builds a default.
fn has_large_err(contract: &Checked, memory: &Memory) -> bool {
    const CLIPPY_THRESHOLD: usize = 128;
    let mut parts = contract.written_shapes().flat_map(|(shape, ..)| shape.parts());
    parts.any(|part| match (part.form(), &part.children()[..]) {
        (Form::Sum(_), [_, err]) => memory.layout(err, None).size >= CLIPPY_THRESHOLD,
        _ => false,
    })
}
