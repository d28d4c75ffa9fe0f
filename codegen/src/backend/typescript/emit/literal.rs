//! Printing default values as JavaScript expressions. Each expression builds a new value, so the
//! generated package's user can safely modify the result.

use super::file::File;
use super::syntax::{self, array, construct, integer, object, string};
use super::types::{TypeUse, Types, is_native_key};
use crate::backend::scripting::{FunctionTarget, is_short_array};
use crate::codec_plan::{Encoding, Primitive, ShapePlan};
use crate::contract::{Field, RESULT_CASES, TypeDef, TypeId, Value, Variant};

pub fn function<'c>(file: &File<'_, 'c>, name: &str, target: &FunctionTarget<'c>) -> String {
    let FunctionTarget::Type(id) = target else { unreachable!("only a type has such a function") };
    let def = &file.contract[*id];
    let types = Types { file, type_use: TypeUse::Decoded };
    let value = of_type(file, *id, def.default.as_ref().expect("a value was found equal to it"));
    syntax::function(
        name,
        "",
        &format!("() => {}", types.named(&def.item)),
        &[format!("return {value};")],
    )
}

pub fn default_of<'c>(file: &File<'_, 'c>, field: &'c Field) -> Option<String> {
    Some(literal(
        file,
        &ShapePlan::new(file.contract, &field.shape),
        &file.contract.default_of_field(field)?,
    ))
}

pub fn literal<'c>(file: &File<'_, 'c>, plan: &ShapePlan<'c>, value: &Value) -> String {
    let parts = || Vec::from_iter(plan.parts_of(value).map(|(plan, it)| literal(file, plan, it)));
    match (&plan.encoding, value) {
        (Encoding::Primitive(Primitive::Int { held, .. }), Value::Unsigned(number)) => {
            integer(number, *held)
        }
        (Encoding::Primitive(Primitive::Int { held, .. }), Value::Signed(number)) => {
            integer(number, *held)
        }
        (_, Value::Bool(value)) => value.to_string(),
        (_, Value::F32(bits)) if f32::from_bits(*bits).is_nan() => {
            format!("{}({bits:#x})", file.import("nanOfBits"))
        }
        (_, Value::F64(bits)) if f64::from_bits(*bits).is_nan() => {
            format!("{}({bits:#x}n)", file.import("f64OfBits"))
        }
        (_, Value::F32(bits)) => float(f32::from_bits(*bits).into()),
        (_, Value::F64(bits)) => float(f64::from_bits(*bits)),
        (_, Value::Char(character)) => string(&character.to_string()),
        (_, Value::String(text)) => string(text),
        (Encoding::Primitive(_), _) => match value.to_byte_list() {
            bytes if bytes.iter().all(|byte| *byte == 0) => {
                format!("new Uint8Array({})", bytes.len())
            }
            bytes => format!("new Uint8Array({bytes:?})"),
        },
        (Encoding::Option { is_content_nullable, .. }, _) => match parts().pop() {
            Some(content) if *is_content_nullable => object([format!("some: {content}")]),
            content => content.unwrap_or_else(|| "null".into()),
        },
        (Encoding::Result(_), _) => {
            let tag = string(RESULT_CASES[value.case()]);
            let content = parts();
            object([format!("tag: {tag}"), format!("value: {}", content.concat())])
        }
        (Encoding::List { entry, .. }, _)
            if !is_short_array(plan)
                && let ([each], length @ 2..) = value.repeated_items() =>
        {
            let list = Types { file, type_use: TypeUse::Decoded }.list_or_array(plan, entry);
            let each = literal(file, entry, each);
            format!("/** @type {{{list}}} */ (Array.from({{ length: {length} }}, () => ({each})))")
        }
        (Encoding::List { .. } | Encoding::Tuple(_), _) => array(parts()),
        (Encoding::Keyed(keyed), _) => {
            let (kind, entries) = match &keyed.value {
                Some(_) => ("Map", parts().chunks(2).map(|it| array(it.to_vec())).collect()),
                None => ("Set", parts()),
            };
            match is_native_key(file.contract, &keyed.key) {
                true if entries.is_empty() => format!("new {kind}()"),
                true => format!("new {kind}({})", array(entries)),
                false => array(entries),
            }
        }
        (Encoding::Named(id), _) => match FunctionTarget::of_default(file.contract, *id, value) {
            Some(target) => file.qualified("defaults", &file.context.defaults.name(target)) + "()",
            None => of_type(file, *id, value),
        },
        (Encoding::Unit | Encoding::Pending(_), _) => "null".into(),
    }
}

fn of_type(file: &File<'_, '_>, id: TypeId, value: &Value) -> String {
    let def = &file.contract[id];
    let (variant, fields) = def.body.group_of(value);
    let parts = fields.list.iter().zip(value.children());
    let parts = parts
        .map(|(field, part)| literal(file, &ShapePlan::new(file.contract, &field.shape), part));
    match variant {
        Some(variant) => of_variant(def, variant, parts.collect()),
        None => construct(None, fields, parts.collect()),
    }
}

pub fn of_variant(def: &TypeDef, variant: &Variant, parts: Vec<String>) -> String {
    if def.is_plain_enum() {
        return string(&variant.item.name);
    }
    construct(Some(&variant.item.name), &variant.fields, parts)
}

fn float(number: f64) -> String {
    match number {
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "-Infinity".into(),
        _ => format!("{number:?}"),
    }
}
