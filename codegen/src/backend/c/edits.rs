//! Whether a change to a contract may need an edit to C code that uses the output.

use super::c_type::CType;
use super::names;
use crate::compat::{ApiChange, ItemKind, Pair};
use crate::contract::Shape;

pub fn needs_edit(change: ApiChange<'_>) -> bool {
    match change {
        ApiChange::Renamed(kind, items) => items
            .map(|item| match kind {
                ItemKind::Type | ItemKind::Flag => names::upper_camel(item),
                ItemKind::Variant => names::upper_camel(item) + &names::member(item),
                ItemKind::Field => names::member(item),
                ItemKind::Module => names::snake(item),
            })
            .differs(),
        ApiChange::Shape(shapes) | ApiChange::FieldWidened(shapes) => !is_same_type(shapes),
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
        // The struct of a shape that holds the integer, such as `motor_option_u8`, gets another name.
        ApiChange::BitsNamed => true,
        // A variant that loses its only optional field also loses its initializer.
        ApiChange::OptionalChanged { is_optional } => !is_optional,
        // The output has no registries or text forms.
        ApiChange::LoaderRemoved => false,
    }
}

/// Whether two shapes are one C type, as `u32` and `nonzero<u32le>` are. A newtype does not count,
/// although it is a `typedef`, since its name is part of the name of each shape that holds it.
fn is_same_type(shapes: Pair<&Shape>) -> bool {
    match shapes.map(Shape::int).both() {
        Some(ints) => !ints.map(CType::of_int).differs(),
        None => {
            shapes.old.is_bytes() && shapes.new.is_bytes() && !shapes.map(Shape::bound).differs()
        }
    }
}
