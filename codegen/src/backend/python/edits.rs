//! Whether a change to a contract may need an edit to Python code that uses the package.

use super::emit::primitive_type;
use super::names;
use crate::backend::scripting::is_same_type;
use crate::compat::{ApiChange, ItemKind, Pair};
use crate::contract::Checked;

pub fn needs_edit(contracts: Pair<&Checked>, change: ApiChange<'_>) -> bool {
    match change {
        ApiChange::Renamed(kind, items) => items
            .map(|item| match kind {
                ItemKind::Type | ItemKind::Variant | ItemKind::Flag => names::type_name(item),
                ItemKind::Field => names::field_name(item),
                ItemKind::Module => names::module(&item.name),
            })
            .differs(),
        ApiChange::Shape(shapes) => !is_same_type(contracts, shapes, primitive_type),
        ApiChange::FieldWidened(shapes) => {
            !is_same_type(Pair::from_fn(|_| contracts.new), shapes, primitive_type)
        }
        ApiChange::FieldAdded { is_optional } => !is_optional,
        // Required fields also go by position, and optional ones only by name.
        ApiChange::OptionalChanged { .. } | ApiChange::FieldsReordered => true,
        // A `match` that covered every case no longer does.
        ApiChange::VariantAdded(_) | ApiChange::MessageAdded => true,
        ApiChange::Restructured | ApiChange::ConstantChanged | ApiChange::DiscriminantChanged => {
            true
        }
        // A type checker refuses an `int` where an `IntFlag` is wanted.
        ApiChange::BitsNamed | ApiChange::UnitsChanged => true,
        // The package has no registries, text forms or server.
        ApiChange::PendingDescribed(_) | ApiChange::LoaderRemoved => false,
        ApiChange::ServerMethodAdded => false,
    }
}
