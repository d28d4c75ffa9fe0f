//! Generating the Python functions that turn a key of a map or set into a sort key: a plain value
//! that the runtime compares to put the entries in order.

use super::annotations::Annotations;
use super::file::File;
use super::inline::inlined;
use super::syntax::{self, TopLevel, block, call, string, tuple};
use crate::backend::python::names;
use crate::backend::scripting::FunctionTarget;
use crate::codec_plan::{Encoding, Primitive, ShapePlan};
use crate::contract::{Body, Fields, Style, TypeDef};

/// Returns the Python expression for the value by which a map or set sorts the expression `key`.
/// `plan` describes the key's shape. `cache` is the expression for the table that keeps the sort keys
/// of the sets and maps inside keys.
pub fn of<'c>(file: &File<'_, 'c>, plan: &ShapePlan<'c>, key: &str, cache: &str) -> String {
    let plan = inlined(file.contract, plan);
    match plan.encoding {
        Encoding::Unit => "()".into(),
        _ if is_its_own_sort_key(file, &plan) => key.into(),
        // A key that is a byte string may be a `memoryview`, which Python cannot order, so convert
        // it to `bytes`.
        Encoding::Primitive(_) | Encoding::List { holds_bytes: true, .. } => {
            format!("bytes({key})")
        }
        _ => {
            let target = FunctionTarget::of(&plan);
            let takes_cache = file.context.nested_keys.takes_cache(&target);
            let function = file.qualified("_orders", &file.context.orders.name(target));
            if takes_cache {
                format!("{function}({key}, {cache})")
            } else {
                format!("{function}({key})")
            }
        }
    }
}

fn is_its_own_sort_key<'c>(file: &File<'_, 'c>, plan: &ShapePlan<'c>) -> bool {
    inlined(file.contract, plan).primitive().is_some_and(|it| !matches!(it, Primitive::Bytes(_)))
}

/// Returns the Python expression that lists the sort key of each entry in the collection held by
/// the variable `key`. `entry` describes the shape of the entries.
fn of_each<'c>(file: &File<'_, 'c>, entry: &ShapePlan<'c>) -> String {
    if is_its_own_sort_key(file, entry) {
        return "list(key)".into();
    }
    format!("[{} for entry in key]", of(file, entry, "entry", "cache"))
}

pub fn function<'c>(file: &File<'_, 'c>, name: &str, target: &FunctionTarget<'c>) -> Vec<TopLevel> {
    let annotations = Annotations::new(file);
    let (key, body) = match target {
        // For an enum with fields, annotate the key as `object` and not as the union of the
        // variants' classes. Mypy takes minutes to narrow a long union case by case.
        FunctionTarget::Type(id)
            if file.contract[*id].body.is_enum() && !file.contract[*id].is_plain_enum() =>
        {
            ("object".into(), of_type(file, &file.contract[*id]))
        }
        FunctionTarget::Type(id) => {
            (annotations.named(&file.contract[*id].item), of_type(file, &file.contract[*id]))
        }
        FunctionTarget::Shape(plan) => {
            (annotations.of(plan), vec![format!("return {}", of_shape(file, name, plan))])
        }
        FunctionTarget::Payload(_) => unreachable!("a payload is no key"),
    };
    let mut parameters = format!("key: {key}");
    if file.context.nested_keys.takes_cache(target) {
        parameters += &format!(", cache: {}", file.runtime("SortKeys"));
    }
    vec![syntax::function(name, &parameters, &file.runtime("Order"), &body)]
}

/// Returns the expression for the sort key of the variable `key`. `function` is the name of the
/// generated function that returns it.
fn of_shape<'c>(file: &File<'_, 'c>, function: &str, plan: &ShapePlan<'c>) -> String {
    let of = |plan, key: &str| of(file, plan, key, "cache");
    match &plan.encoding {
        Encoding::Option { content, is_content_nullable, .. } => {
            format!(
                "() if key is None else ({},)",
                of(content, if *is_content_nullable { "key.value" } else { "key" })
            )
        }
        Encoding::Result(cases) => {
            let [ok, err] = cases.each_ref().map(|case| of(case, "key.value"));
            format!("(0, {ok}) if isinstance(key, {}) else (1, {err})", file.runtime("Ok"))
        }
        Encoding::Tuple(parts) => {
            tuple(parts.iter().enumerate().map(|(at, it)| of(it, &format!("key[{at}]"))))
        }
        Encoding::List { entry, .. } => of_each(file, entry),
        Encoding::Keyed(keyed) => {
            let order = match &keyed.value {
                Some(value) => {
                    let entries = if file.lowered.is_native(keyed) { "key.items()" } else { "key" };
                    let pair = tuple([of(&keyed.key, "entry[0]"), of(value, "entry[1]")]);
                    let pairs = format!("{pair} for entry in {entries}");
                    if keyed.sorts { format!("sorted({pairs})") } else { format!("[{pairs}]") }
                }
                None if !keyed.sorts => of_each(file, &keyed.key),
                None if is_its_own_sort_key(file, &keyed.key) => "sorted(key)".into(),
                None => format!("sorted({} for entry in key)", of(&keyed.key, "entry")),
            };
            let arguments =
                ["cache".into(), "key".into(), string(function), format!("lambda: {order}")];
            call(&file.runtime("remembered"), arguments)
        }
        Encoding::Primitive(_) | Encoding::Named(_) => of(plan, "key"),
        Encoding::Unit | Encoding::Pending(_) => "()".into(),
    }
}

fn of_type<'c>(file: &File<'_, 'c>, def: &'c TypeDef) -> Vec<String> {
    let parts = |fields: &'c Fields| {
        fields.list.iter().map(move |field| {
            let value = match fields.style {
                _ if def.body.is_enum() => format!("key.{}", names::attribute(fields, field)),
                Style::Tuple if fields.newtype().is_some() => "key".into(),
                Style::Tuple => format!("key[{}]", field.item.name),
                Style::Struct | Style::Unit => format!("key.{}", names::attribute(fields, field)),
            };
            of(file, &ShapePlan::new(file.contract, &field.shape), &value, "cache")
        })
    };
    match &def.body {
        Body::Record(fields) => vec![format!("return {}", tuple(parts(fields)))],
        Body::Enum(_) if def.is_plain_enum() => vec!["return key.value".into()],
        Body::Enum(variants) => {
            let cases = variants.iter().map(|variant| {
                let order = tuple(
                    [variant.case.rank.to_string()].into_iter().chain(parts(&variant.fields)),
                );
                let class = Annotations::new(file).variant(&def.item, variant);
                block(&format!("case {class}()"), &[format!("return {order}")])
            });
            vec![block("match key", &cases.collect::<Vec<_>>())]
        }
    }
}
