//! The functions that turn a key into what the runtime sorts it by.

use super::file::File;
use super::members::field_of;
use super::syntax::{self, array, block, case, string};
use super::types::{Side, Types};
use crate::backend::scripting::{Job, Kind, Step};
use crate::backend::typescript::names::TAG;
use crate::contract::{Body, Fields, TypeDef};

/// The order of the value `key`.
pub fn of<'c>(file: &File<'_, 'c>, step: &Step<'c>, key: &str) -> String {
    if step.is_leaf() {
        return key.into();
    }
    format!("{}({key})", file.qualified("orders", &file.codec.orders.name(Job::of(step))))
}

pub fn function<'c>(file: &File<'_, 'c>, name: &str, job: &Job<'c>) -> String {
    let types = Types { file, side: Side::Input };
    let (key, body) = match job {
        Job::Type(id) => {
            (types.named(&file.contract[*id].item), of_type(file, &file.contract[*id]))
        }
        Job::Shape(step) => (types.of(step), format!("return {};", of_shape(file, step))),
        Job::Payload(_) => unreachable!("a payload is no key"),
    };
    // All values of a shape that holds nothing are equal.
    let parameter = if body == "return [];" { "" } else { "key" };
    syntax::function(name, parameter, &format!("(key: {key}) => {}", file.import("Order")), &[body])
}

fn of_shape<'c>(file: &File<'_, 'c>, step: &Step<'c>) -> String {
    let of = |step, key: &str| of(file, step, key);
    match &step.kind {
        Kind::Option { content, is_wrapped, .. } => {
            format!(
                "key === null ? [] : [{}]",
                of(content, if *is_wrapped { "key.some" } else { "key" })
            )
        }
        Kind::Result(cases) => {
            let [ok, err] = cases.each_ref().map(|case| of(case, "key.value"));
            format!("key.{TAG} === \"Ok\" ? [0, {ok}] : [1, {err}]")
        }
        Kind::Tuple(parts) => {
            array(parts.iter().enumerate().map(|(at, it)| of(it, &format!("key[{at}]"))))
        }
        Kind::List { holds_bytes: true, .. } => "key".into(),
        Kind::List { entry, .. } | Kind::ShortArray(entry, _) => {
            format!("key.map((entry) => {})", of(entry, "entry"))
        }
        Kind::Keyed(keyed) => {
            let entry = match &keyed.value {
                Some(value) => array([of(&keyed.key, "entry[0]"), of(value, "entry[1]")]),
                None => of(&keyed.key, "entry"),
            };
            let orders = format!("[...key].map((entry) => {entry})");
            if keyed.sorts { format!("{}.sorted({orders})", file.import("keys")) } else { orders }
        }
        _ => "[]".into(),
    }
}

fn of_type<'c>(file: &File<'_, 'c>, def: &'c TypeDef) -> String {
    let parts = |fields: &'c Fields| {
        fields.list.iter().map(move |field| {
            let value = field_of(file, "key", fields, field, def.body.is_enum());
            of(file, &Step::of(file.contract, &field.shape), &value)
        })
    };
    match &def.body {
        Body::Record(fields) => format!("return {};", array(parts(fields))),
        Body::Enum(variants) if variants.is_empty() => "return [];".into(),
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
    }
}
