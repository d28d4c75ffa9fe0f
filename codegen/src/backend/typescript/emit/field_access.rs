//! The expressions for the fields of a value that is being encoded.

use super::file::File;
use super::literal::literal;
use super::syntax::access;
use crate::backend::scripting::Operand;
use crate::codec_plan::ShapePlan;
use crate::contract::{Checked, Field, Fields, Shape, Style, Value};

/// Returns the JavaScript expression that gets `field` from the object `holder`. If callers may
/// omit the field, the expression falls back to the field's default.
pub fn field_of<'c>(
    file: &File<'_, 'c>,
    holder: &Operand,
    fields: &Fields,
    field: &'c Field,
    is_in_a_variant: bool,
) -> Operand {
    let contract = file.contract;
    let name = &field.item.name;
    if fields.style == Style::Tuple {
        let content = content_of(holder, is_in_a_variant);
        return if fields.newtype().is_some() {
            content
        } else {
            content.part(format!("[{name}]"))
        };
    }
    let value = holder.field(name, access(field, is_in_a_variant));
    let Some(default) = field.may_be_left_out().then(|| contract.default_of_field(field)).flatten()
    else {
        return value;
    };
    if is_null(contract, &field.shape, &default) {
        return value.computed(format!("{value} ?? null"));
    }
    let default = literal(file, &ShapePlan::new(contract, &field.shape), &default);
    // Test for `undefined` instead of using `??`, which would also replace an explicit `null` with
    // the default.
    value.computed(format!("{value} === undefined ? {default} : {value}"))
}

/// Returns the expression for the content of `holder`, a value of a tuple type or tuple variant:
/// `holder` itself for a type, and `holder.value` for a variant.
pub fn content_of(holder: &Operand, is_a_variant: bool) -> Operand {
    if is_a_variant { holder.part(".value") } else { holder.clone() }
}

/// Whether `value` is `null` in JavaScript.
fn is_null(contract: &Checked, shape: &Shape, value: &Value) -> bool {
    match shape.type_id().and_then(|id| contract[id].body.newtype()) {
        Some(content) => value.children().all(|it| is_null(contract, &content.shape, it)),
        None => contract.is_nullable(shape) && !matches!(value, Value::Option(Some(_))),
    }
}
