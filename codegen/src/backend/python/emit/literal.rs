//! Printing default values as Python expressions. Each expression builds a new value, so the
//! generated package's user can safely modify the result.

use std::fmt;

use super::annotations::Annotations;
use super::file::File;
use super::syntax::{self, TopLevel, boolean, braces, bytes, call, list, string, tuple};
use crate::backend::python::names;
use crate::backend::scripting::{FunctionTarget, is_short_array};
use crate::codec_plan::{Count, Encoding, ShapePlan};
use crate::contract::{Flags, RESULT_CASES, Style, TypeId, Value};

pub fn function<'c>(file: &File<'_, 'c>, name: &str, target: &FunctionTarget<'c>) -> TopLevel {
    let FunctionTarget::Type(id) = target else { unreachable!("only a type has such a function") };
    let def = &file.contract[*id];
    let value = of_type(file, *id, def.default.as_ref().expect("a value was found equal to it"));
    syntax::function(
        name,
        "",
        &Annotations::new(file).named(&def.item),
        &[format!("return {value}")],
    )
}

/// A value as a Python expression. It displays as its source text.
pub enum Literal {
    /// A number, string, `None` or member of an `Enum`. It is immutable, so all instances of a
    /// class can share it as a default.
    Constant(String),
    EmptyList,
    EmptyDict,
    /// An expression that must be evaluated anew for each use as a default, because its value may
    /// be mutable, or its class may be defined later in the module.
    Built(String),
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Constant(text) | Self::Built(text) => text,
            Self::EmptyList => "[]",
            Self::EmptyDict => "{}",
        })
    }
}

pub fn literal<'c>(file: &File<'_, 'c>, plan: &ShapePlan<'c>, value: &Value) -> Literal {
    let mut literals = plan.parts_of(value).map(|(plan, part)| literal(file, plan, part));
    let mut parts = || Vec::from_iter(literals.by_ref().map(|part| part.to_string()));
    let is_empty = value.children().next().is_none();
    Literal::Built(match &plan.encoding {
        Encoding::Unit | Encoding::Pending(_) => return none(),
        Encoding::Primitive(_) => return primitive(file, value),
        Encoding::Option { is_content_nullable: true, .. } if !is_empty => {
            call(&file.runtime("Some"), parts())
        }
        Encoding::Option { .. } => return literals.next().unwrap_or_else(none),
        Encoding::Result(_) => call(&file.runtime(RESULT_CASES[value.case()]), parts()),
        Encoding::List { entry, .. }
            if !is_short_array(plan)
                && let ([each], length @ 2..) = value.repeated_items() =>
        {
            format!("tuple({} for _ in range({length}))", literal(file, entry, each))
        }
        Encoding::List { count: Count::Prefixed(_), .. } if is_empty => return Literal::EmptyList,
        Encoding::List { count: Count::Prefixed(_), .. } => list(parts()),
        Encoding::List { .. } | Encoding::Tuple(_) => tuple(parts()),
        Encoding::Keyed(keyed) => match (file.lowered.is_native(keyed), &keyed.value) {
            (true, Some(_)) if is_empty => return Literal::EmptyDict,
            (true, Some(_)) => braces(parts().chunks(2).map(|pair| pair.join(": "))),
            (true, None) if is_empty => "set()".into(),
            (true, None) => braces(parts()),
            (false, _) if is_empty => return Literal::EmptyList,
            (false, Some(_)) => list(parts().chunks(2).map(|pair| tuple(pair.to_vec()))),
            (false, None) => list(parts()),
        },
        Encoding::Named(id) => match FunctionTarget::of_default(file.contract, *id, value) {
            Some(target) => file.qualified("types", &file.context.defaults.name(target)) + "()",
            None => return of_type(file, *id, value),
        },
    })
}

pub fn of_type(file: &File<'_, '_>, id: TypeId, value: &Value) -> Literal {
    let def = &file.contract[id];
    let annotations = Annotations::new(file);
    if let Some(flags) = &def.flags {
        return of_flags(&annotations.named(&def.item), flags, value.flag_bits());
    }
    let (variant, fields) = def.body.group_of(value);
    let mut parts = fields.list.iter().zip(value.children()).map(|(field, part)| {
        (field, literal(file, &ShapePlan::new(file.contract, &field.shape), part))
    });
    let class = match (variant, fields.style) {
        (Some(variant), _) if def.is_plain_enum() => {
            let member = names::type_name(&variant.item);
            return Literal::Constant(format!("{}.{member}", annotations.named(&def.item)));
        }
        (Some(variant), _) => annotations.variant(&def.item, variant),
        (None, Style::Struct) => annotations.named(&def.item),
        (None, Style::Tuple) if fields.newtype().is_none() => {
            return Literal::Built(tuple(parts.map(|(_, part)| part.to_string())));
        }
        (None, _) => return parts.next().map_or_else(none, |(_, only)| only),
    };
    let arguments = parts.map(|(field, part)| match fields.style {
        Style::Struct => format!("{}={part}", names::attribute(fields, field)),
        Style::Tuple | Style::Unit => part.to_string(),
    });
    Literal::Built(call(&class, arguments))
}

fn of_flags(class: &str, flags: &Flags, bits: u128) -> Literal {
    let (named, unnamed) = flags.split(bits);
    let named = named.map(|flag| format!("{class}.{}", names::type_name(&flag.item)));
    let rest = (unnamed != 0 || bits == 0).then(|| format!("{class}({unnamed})"));
    Literal::Constant(named.chain(rest).collect::<Vec<_>>().join(" | "))
}

fn none() -> Literal {
    Literal::Constant("None".into())
}

fn primitive(file: &File<'_, '_>, value: &Value) -> Literal {
    let of_bits =
        |function, bits: u64| Literal::Built(format!("{}({bits:#X})", file.runtime(function)));
    Literal::Constant(match value {
        Value::Unsigned(number) => number.to_string(),
        Value::Signed(number) => number.to_string(),
        Value::Bool(value) => boolean(*value).into(),
        Value::F32(bits) if f32::from_bits(*bits).is_nan() => {
            return of_bits("f32_nan_of_bits", (*bits).into());
        }
        Value::F64(bits) if f64::from_bits(*bits).is_nan() => return of_bits("f64_of_bits", *bits),
        Value::F32(bits) => return float(f32::from_bits(*bits).into()),
        Value::F64(bits) => return float(f64::from_bits(*bits)),
        Value::Char(character) => string(&character.to_string()),
        Value::String(text) => string(text),
        // The shape is a primitive, so a compound value can only be a byte string: `bytes`, or a
        // list or array of `u8`.
        Value::Bytes(_) | Value::Seq(_) | Value::Option(_) | Value::Map(_) | Value::Variant(..) => {
            match value.to_byte_list() {
                zeros if zeros.len() > 1 && zeros.iter().all(|it| *it == 0) => {
                    return Literal::Built(format!("bytes({})", zeros.len()));
                }
                other => bytes(&other),
            }
        }
    })
}

fn float(number: f64) -> Literal {
    match number.is_finite() {
        true => Literal::Constant(format!("{number:?}")),
        false => Literal::Built(format!("float(\"{number:?}\")")),
    }
}
