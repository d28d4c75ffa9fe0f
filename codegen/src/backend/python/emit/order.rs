//! The functions that turn a key into what the runtime sorts it by.

use super::annotations::Annotations;
use super::file::File;
use super::inline::inlined;
use super::syntax::{self, block, tuple};
use crate::backend::python::names;
use crate::backend::scripting::{Job, Kind, Step};
use crate::contract::{Body, Fields, Style, TypeDef};

/// The order of the value `key`.
pub fn of<'c>(file: &File<'_, 'c>, step: &Step<'c>, key: &str) -> String {
    let step = inlined(file.contract, step);
    match step.kind {
        Kind::Unit => "()".into(),
        // A `memoryview` has no order.
        Kind::Bytes(_) | Kind::List { holds_bytes: true, .. } => format!("bytes({key})"),
        _ if step.is_leaf() => key.into(),
        _ => {
            format!("{}({key})", file.qualified("_orders", &file.codec.orders.name(Job::of(&step))))
        }
    }
}

/// The list of `order`, which speaks of `entry`, for each of `entries`.
fn of_each(order: &str, entries: &str) -> String {
    if order == "entry" {
        format!("list({entries})")
    } else {
        format!("[{order} for entry in {entries}]")
    }
}

pub fn function<'c>(file: &File<'_, 'c>, name: &str, job: &Job<'c>) -> String {
    let annotations = Annotations::new(file);
    let (key, body) = match job {
        // mypy takes minutes to narrow a long union case by case.
        Job::Type(id)
            if file.contract[*id].body.is_enum() && !file.contract[*id].is_plain_enum() =>
        {
            ("object".into(), of_type(file, &file.contract[*id]))
        }
        Job::Type(id) => {
            (annotations.named(&file.contract[*id].item), of_type(file, &file.contract[*id]))
        }
        Job::Shape(step) => {
            (annotations.of(step), vec![format!("return {}", of_shape(file, step))])
        }
        Job::Payload(_) => unreachable!("a payload is no key"),
    };
    syntax::function(name, &format!("key: {key}"), &file.runtime("Order"), &body)
}

fn of_shape<'c>(file: &File<'_, 'c>, step: &Step<'c>) -> String {
    let of = |step, key: &str| of(file, step, key);
    match &step.kind {
        Kind::Option { content, is_wrapped, .. } => {
            format!(
                "() if key is None else ({},)",
                of(content, if *is_wrapped { "key.value" } else { "key" })
            )
        }
        Kind::Result(cases) => {
            let [ok, err] = cases.each_ref().map(|case| of(case, "key.value"));
            format!("(0, {ok}) if isinstance(key, {}) else (1, {err})", file.runtime("Ok"))
        }
        Kind::Tuple(parts) => {
            tuple(parts.iter().enumerate().map(|(at, it)| of(it, &format!("key[{at}]"))))
        }
        Kind::List { entry, .. } | Kind::ShortArray(entry, _) => {
            of_each(&of(entry, "entry"), "key")
        }
        Kind::Keyed(keyed) => {
            let (entry, entries) = match &keyed.value {
                Some(value) => {
                    let entries = if file.plan.is_native(keyed) { "key.items()" } else { "key" };
                    (tuple([of(&keyed.key, "entry[0]"), of(value, "entry[1]")]), entries)
                }
                None => (of(&keyed.key, "entry"), "key"),
            };
            match keyed.sorts {
                true if entry == "entry" => format!("sorted({entries})"),
                true => format!("sorted({entry} for entry in {entries})"),
                false => of_each(&entry, entries),
            }
        }
        _ => "()".into(),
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
            of(file, &Step::of(file.contract, &field.shape), &value)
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
