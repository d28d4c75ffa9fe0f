//! Whether a change to a contract may need an edit to TypeScript code that uses the package.

use super::emit::{is_128_bits, primitive_type};
use super::names;
use crate::backend::scripting::is_same_type;
use crate::codec_plan::{Primitive, ShapePlan};
use crate::compat::{ApiChange, ItemKind, Pair};
use crate::contract::{Checked, Shape};

pub fn needs_edit(contracts: Pair<&Checked>, change: ApiChange<'_>) -> bool {
    let is_same = |contracts: Pair<&Checked>, shapes| {
        is_same_type(contracts, shapes, kind_of_value)
            || (is_same_type(contracts, shapes, primitive_type)
                && !has_128_bit_key(contracts.old)
                && !has_128_bit_key(contracts.new))
    };
    match change {
        ApiChange::Renamed(kind, items) => items
            .map(|item| match kind {
                ItemKind::Type | ItemKind::Flag => names::type_name(item),
                // Properties and tags keep the contract's spelling.
                ItemKind::Field | ItemKind::Variant => item.name.clone(),
                ItemKind::Module => names::module(&item.name),
            })
            .differs(),
        ApiChange::Shape(shapes) => !is_same(contracts, shapes),
        ApiChange::FieldWidened(shapes) => !is_same(Pair::from_fn(|_| contracts.new), shapes),
        ApiChange::FieldAdded { is_optional } | ApiChange::OptionalChanged { is_optional } => {
            !is_optional
        }
        // A `switch` that covered every tag no longer does.
        ApiChange::VariantAdded(_) | ApiChange::MessageAdded => true,
        ApiChange::Restructured | ApiChange::ConstantChanged | ApiChange::UnitsChanged => true,
        // Flags are still a number.
        ApiChange::BitsNamed => false,
        // The package has no server.
        ApiChange::ServerMethodAdded => false,
        // Values go by name, and the package has no discriminants, registries or text forms.
        ApiChange::FieldsReordered | ApiChange::DiscriminantChanged => false,
        ApiChange::PendingDescribed(_) | ApiChange::LoaderRemoved => false,
    }
}

/// A 128-bit integer is a `bigint` like a 64-bit one, but a map whose key it is has another type.
fn kind_of_value(primitive: Primitive) -> &'static str {
    if is_128_bits(primitive) { "128-bit bigint" } else { primitive_type(primitive) }
}

/// A change does not say whether its shape is a key, so this asks the whole contract.
fn has_128_bit_key(contract: &Checked) -> bool {
    let keys =
        contract.written_shapes().flat_map(|(shape, ..)| shape.parts()).filter_map(Shape::key);
    keys.filter_map(|key| ShapePlan::new(contract, contract.unwrapped(key)).primitive())
        .any(is_128_bits)
}
