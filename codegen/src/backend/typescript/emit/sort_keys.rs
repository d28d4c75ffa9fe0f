//! Generating the JavaScript functions that turn a key of a map or set into a sort key: a plain
//! value that the runtime compares to put the entries in order.

use super::field_access::field_of;
use super::file::File;
use super::syntax::{self, array, block, case, string};
use super::types::{TypeUse, Types, may_be_negative};
use crate::backend::scripting::{FunctionTarget, Operand};
use crate::backend::typescript::names::TAG;
use crate::codec_plan::{Encoding, ShapePlan};
use crate::contract::{Body, Fields, TypeDef};

/// Returns the JavaScript expression for the value by which a map or set sorts the expression
/// `key`. `plan` describes the key's shape. `cache` is the variable that holds the reader or writer,
/// which keeps the sort keys of the sets and maps inside keys.
pub fn of<'c>(file: &File<'_, 'c>, plan: &ShapePlan<'c>, key: &str, cache: &str) -> String {
    if plan.primitive().is_some() {
        return key.into();
    }
    let target = FunctionTarget::of(plan);
    let takes_cache = file.context.nested_keys.takes_cache(&target);
    let function = file.qualified("orders", &file.context.orders.name(target));
    if takes_cache { format!("{function}({key}, {cache})") } else { format!("{function}({key})") }
}

pub fn function<'c>(file: &File<'_, 'c>, name: &str, target: &FunctionTarget<'c>) -> String {
    let types = Types { file, type_use: TypeUse::Input };
    let (key, body) = match target {
        FunctionTarget::Type(id) => {
            (types.named(&file.contract[*id].item), of_type(file, &file.contract[*id]))
        }
        FunctionTarget::Shape(plan) => {
            (types.of(plan), of_shape(file, name, plan).map(|key| format!("return {key};")))
        }
        FunctionTarget::Payload(_) => unreachable!("a payload is no key"),
    };
    let (parameters, cache) = match file.context.nested_keys.takes_cache(target) {
        true => ("key, cache", format!(", cache: {}", file.import("SortKeyCache"))),
        false => ("key", String::new()),
    };
    let signature = format!("(key: {key}{cache}) => {}", file.import("Order"));
    match body {
        Some(body) => syntax::function(name, parameters, &signature, &[body]),
        None => syntax::function(name, "", &signature, &["return [];".into()]),
    }
}

/// Returns the expression for the value by which a map or set sorts the variable `key`, whose shape
/// `plan` describes. Returns `None` if the shape has no data to sort by, as with `unit`.
/// `function` is the name of the generated function that returns the expression.
fn of_shape<'c>(file: &File<'_, 'c>, function: &str, plan: &ShapePlan<'c>) -> Option<String> {
    let of = |plan, key: &str| of(file, plan, key, "cache");
    Some(match &plan.encoding {
        Encoding::Unit | Encoding::Pending(_) => return None,
        Encoding::Tuple(parts) if parts.is_empty() => return None,
        Encoding::Primitive(_) | Encoding::Named(_) => of(plan, "key"),
        Encoding::Option { content, is_content_nullable, .. } => {
            format!(
                "key === null ? [] : [{}]",
                of(content, if *is_content_nullable { "key.some" } else { "key" })
            )
        }
        Encoding::Result(cases) => {
            let [ok, err] = cases.each_ref().map(|case| of(case, "key.value"));
            format!("key.{TAG} === \"Ok\" ? [0, {ok}] : [1, {err}]")
        }
        Encoding::Tuple(parts) => {
            array(parts.iter().enumerate().map(|(at, it)| of(it, &format!("key[{at}]"))))
        }
        Encoding::List { holds_bytes: true, .. } => "key".into(),
        Encoding::List { entry, .. } => {
            format!("key.map((entry) => {})", of(entry, "entry"))
        }
        Encoding::Keyed(keyed) => {
            let entry = match &keyed.value {
                Some(value) => array([of(&keyed.key, "entry[0]"), of(value, "entry[1]")]),
                None => of(&keyed.key, "entry"),
            };
            let orders = format!("[...key].map((entry) => {entry})");
            let keys = file.import("keys");
            let order = if keyed.sorts { format!("{keys}.sorted({orders})") } else { orders };
            format!("{keys}.remembered(cache, key, {}, () => {order})", string(function))
        }
    })
}

/// Returns the statement that returns the value by which a map or set sorts the variable `key`, of
/// the type `def`. Returns `None` for a record with no fields or an enum with no variants.
fn of_type<'c>(file: &File<'_, 'c>, def: &'c TypeDef) -> Option<String> {
    let parts = |fields: &'c Fields| {
        fields.list.iter().map(move |field| {
            let value =
                field_of(file, &Operand::variable("key"), fields, field, def.body.is_enum());
            of(file, &ShapePlan::new(file.contract, &field.shape), &value.to_string(), "cache")
        })
    };
    Some(match &def.body {
        Body::Record(_) if def.flags.as_ref().is_some_and(may_be_negative) => {
            "return key >>> 0;".into()
        }
        Body::Record(fields) if fields.list.is_empty() => return None,
        Body::Record(fields) => format!("return {};", array(parts(fields))),
        Body::Enum(variants) if variants.is_empty() => return None,
        Body::Enum(variants) => {
            let cases = variants.iter().map(|variant| {
                let order = array(
                    [variant.case.rank.to_string()].into_iter().chain(parts(&variant.fields)),
                );
                case(&string(&variant.item.name), &[format!("return {order};")])
            });
            let tag = if def.is_plain_enum() { "key".into() } else { format!("key.{TAG}") };
            block(&format!("switch ({tag})"), &cases.collect::<Vec<_>>())
        }
    })
}
