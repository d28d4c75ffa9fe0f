//! Whether a change to a contract may need an edit to C code that uses the output.

use super::names;
use crate::compat::{ApiChange, ItemKind, Pair};
use crate::contract::{Checked, IntKind, Shape};

pub fn needs_edit(contracts: Pair<&Checked>, change: ApiChange<'_>) -> bool {
    match change {
        ApiChange::Renamed(kind, items) => items
            .map(|item| match kind {
                ItemKind::Type | ItemKind::Flag => names::upper_camel(item),
                ItemKind::Variant => names::upper_camel(item) + &names::member(item),
                ItemKind::Field => names::member(item),
                ItemKind::Module => names::snake(item),
            })
            .differs(),
        ApiChange::Shape(shapes) => !is_same_type(contracts, shapes),
        ApiChange::FieldWidened(shapes) => !is_same_type(Pair::from_fn(|_| contracts.new), shapes),
        // Code that fills a struct member by member would leave the new member unset, and an
        // initializer without designators goes by position.
        ApiChange::FieldAdded { .. } | ApiChange::FieldsReordered => true,
        // A `switch` that covered every tag no longer does.
        ApiChange::VariantAdded(_) | ApiChange::MessageAdded | ApiChange::ServerMethodAdded => true,
        ApiChange::Restructured | ApiChange::ConstantChanged | ApiChange::DiscriminantChanged => {
            true
        }
        // The new shape may need an arena, and `decode` then becomes `decode_in`.
        ApiChange::PendingDescribed(_) | ApiChange::UnitsChanged => true,
        // Flags are a typedef of their integer, and the output has no registries or text forms.
        ApiChange::BitsNamed | ApiChange::OptionalChanged { .. } | ApiChange::LoaderRemoved => {
            false
        }
    }
}

/// Whether two shapes are one C type, as `u32` and `nonzero<u32le>` are, or a number and a newtype
/// of it.
fn is_same_type(contracts: Pair<&Checked>, shapes: Pair<&Shape>) -> bool {
    let shapes = Pair::from_fn(|side| contracts[side].unwrapped(shapes[side]));
    match shapes.map(Shape::int).both() {
        Some(ints) => !ints.map(|int| (int.usual(), int.kind == IntKind::Size)).differs(),
        None => {
            shapes.old.is_bytes() && shapes.new.is_bytes() && !shapes.map(Shape::bound).differs()
        }
    }
}
