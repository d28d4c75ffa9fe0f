//! Defining the constants of enums and flags.

use super::comments::documented;
use super::context::Context;
use super::syntax::{self, block, number};
use crate::backend::c::c_type::CType;
use crate::backend::c::memory::is_a_c_enum;
use crate::contract::{Int, TypeDef, Value, Variant};

/// Returns the type `name`, which has a constant for each variant of `def`. `attribute` follows the
/// type's name.
pub fn define(context: &Context<'_>, def: &TypeDef, name: &str, attribute: &str) -> String {
    let variants = def.body.variants();
    let constant = |variant: &Variant| context.prefix.of_case(&def.item, &variant.item);
    let doc = |variant: &Variant| {
        let mut paragraphs = context.paragraphs(&variant.item, None);
        paragraphs.extend(variant.formats.added_in.map(|it| format!("Added in format {it}.")));
        paragraphs
    };
    if !is_a_c_enum(def) {
        let int = def.repr.map_or(CType::Unit, |repr| CType::of_int(repr.int));
        let macros = variants.iter().map(|variant| {
            let value = format!("(({name}){})", number(variant.value));
            documented(&doc(variant), &syntax::define(&constant(variant), &value))
        });
        let typedef = format!("typedef {}{attribute};", context.declare(&int, name));
        return macros.fold(typedef, |text, next| text + "\n" + &next);
    }
    let enumerators = variants.iter().map(|variant| {
        let attribute = context.deprecation(&variant.item);
        documented(&doc(variant), &format!("{}{attribute} = {}", constant(variant), variant.value))
    });
    typedef_enum(name, enumerators, attribute)
}

pub fn typedef_enum(
    name: &str,
    enumerators: impl Iterator<Item = String>,
    attribute: &str,
) -> String {
    let body = Vec::from_iter(enumerators).join(",\n");
    format!("typedef {} {name}{attribute};", block(&format!("enum {name}"), &[body]))
}

/// Returns a macro for each named bit of `def`, if it has any. That of 128-bit flags is an initializer.
pub fn flags(context: &Context<'_>, def: &TypeDef) -> Option<String> {
    let flags = def.flags.as_ref()?;
    let macros = flags.list.iter().map(|flag| {
        context.note_constant(flags.int, flag.mask().cast_signed());
        let mask = match flags.int {
            int @ Int { bits: 128, .. } => {
                context.int_literal(int, Some(&Value::Unsigned(flag.mask())))
            }
            _ => format!("(({}){:#x})", context.prefix.of_type(&def.item), flag.mask()),
        };
        let name = context.prefix.of_case(&def.item, &flag.item);
        documented(&context.paragraphs(&flag.item, None), &syntax::define(&name, &mask))
    });
    macros.reduce(|text, next| text + "\n" + &next)
}
