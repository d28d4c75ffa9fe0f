//! Defaults as expressions. Each makes a value of its own, which its caller may change.

use super::annotations::Annotations;
use super::file::File;
use super::syntax::{self, boolean, braces, bytes, call, list, string, tuple};
use crate::backend::python::names;
use crate::backend::scripting::{Count, Job, Kind, Step};
use crate::contract::{RESULT_CASES, Style, TypeId, Value};

pub fn function<'c>(file: &File<'_, 'c>, name: &str, job: &Job<'c>) -> String {
    let Job::Type(id) = job else { unreachable!("only a type has such a function") };
    let def = &file.contract[*id];
    let value = of_type(file, *id, def.default.as_ref().expect("a value was found equal to it"));
    syntax::function(
        name,
        "",
        &Annotations::new(file).named(&def.item),
        &[format!("return {value}")],
    )
}

pub fn literal<'c>(file: &File<'_, 'c>, step: &Step<'c>, value: &Value) -> String {
    let parts = || Vec::from_iter(step.parts_of(value).map(|(step, it)| literal(file, step, it)));
    match (&step.kind, value) {
        (_, Value::Unsigned(number)) => number.to_string(),
        (_, Value::Signed(number)) => number.to_string(),
        (_, Value::Bool(value)) => boolean(*value).into(),
        (_, Value::F32(bits)) => float(f32::from_bits(*bits).into())
            .unwrap_or_else(|| format!("{}({bits:#X})", file.runtime("f32_nan_of_bits"))),
        (_, Value::F64(bits)) => float(f64::from_bits(*bits))
            .unwrap_or_else(|| format!("{}({bits:#X})", file.runtime("f64_of_bits"))),
        (_, Value::Char(character)) => string(&character.to_string()),
        (_, Value::String(text)) => string(text),
        (Kind::Bytes(_), _) => match value.to_byte_list() {
            zeros if zeros.len() > 1 && zeros.iter().all(|it| *it == 0) => {
                format!("bytes({})", zeros.len())
            }
            other => bytes(&other),
        },
        (Kind::Option { is_wrapped, .. }, _) => match parts().pop() {
            Some(content) if *is_wrapped => call(&file.runtime("Some"), [content]),
            content => content.unwrap_or_else(|| "None".into()),
        },
        (Kind::Result(_), _) => call(&file.runtime(RESULT_CASES[value.case()]), parts()),
        (Kind::List { entry, .. }, _) if let ([each], length @ 2..) = value.repeated_items() => {
            format!("tuple({} for _ in range({length}))", literal(file, entry, each))
        }
        (Kind::List { count: Count::Prefixed(_), .. }, _) => list(parts()),
        (Kind::List { .. } | Kind::ShortArray(..) | Kind::Tuple(_), _) => tuple(parts()),
        (Kind::Keyed(keyed), _) => {
            let parts = parts();
            match (file.plan.is_native(keyed), &keyed.value) {
                (true, Some(_)) => braces(parts.chunks(2).map(|pair| pair.join(": "))),
                (true, None) if parts.is_empty() => "set()".into(),
                (true, None) => braces(parts),
                (false, Some(_)) => list(parts.chunks(2).map(|pair| tuple(pair.to_vec()))),
                (false, None) => list(parts),
            }
        }
        (Kind::Named(id), _) => match Job::of_default(file.contract, *id, value) {
            Some(job) => file.qualified("types", &file.codec.defaults.name(job)) + "()",
            None => of_type(file, *id, value),
        },
        _ => "None".into(),
    }
}

pub fn of_type(file: &File<'_, '_>, id: TypeId, value: &Value) -> String {
    let def = &file.contract[id];
    let annotations = Annotations::new(file);
    let (variant, fields) = def.body.group_of(value);
    let parts = fields.list.iter().zip(value.children());
    let mut parts =
        parts.map(|(field, it)| (field, literal(file, &Step::of(file.contract, &field.shape), it)));
    let class = match (variant, fields.style) {
        (Some(variant), _) if def.is_plain_enum() => {
            return format!("{}.{}", annotations.named(&def.item), names::type_name(&variant.item));
        }
        (Some(variant), _) => annotations.variant(&def.item, variant),
        (None, Style::Struct) => annotations.named(&def.item),
        (None, Style::Tuple) if fields.newtype().is_none() => {
            return tuple(parts.map(|(_, part)| part));
        }
        (None, _) => return parts.next().map_or("None".into(), |(_, only)| only),
    };
    let argument = |(field, part)| match fields.style {
        Style::Struct => format!("{}={part}", names::attribute(fields, field)),
        Style::Tuple | Style::Unit => part,
    };
    call(&class, parts.map(argument))
}

/// There is none for a NaN, which is given by its bits.
fn float(number: f64) -> Option<String> {
    let digits = format!("{number:?}");
    (!number.is_nan())
        .then(|| if number.is_finite() { digits } else { format!("float(\"{digits}\")") })
}
