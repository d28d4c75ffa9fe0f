//! Applying the `name` options, which give types, variants and fields other names in Rust.

use std::sync::Arc;

use super::type_options::TypeOptions;
use crate::backend::rust::names;
use crate::contract::{Body, Checked, Item, Style};
use crate::diagnostic::Faults;
use crate::json::Text;

pub fn apply(contract: &mut Arc<Checked>, type_options: &TypeOptions<'_>, faults: &mut Faults) {
    for (id, name) in
        type_options.types.iter().filter_map(|(id, it)| Some((*id, it.name.as_ref()?)))
    {
        rename_type(&mut Arc::make_mut(contract)[id].item, name, faults);
    }
    for (id, name) in
        type_options.aliases.iter().filter_map(|(id, it)| Some((id, it.name.as_ref()?)))
    {
        rename_type(&mut Arc::make_mut(contract).aliases[id.0].item, name, faults);
    }
    for (id, index, rust) in &type_options.variants {
        if let Some(name) = &rust.name
            && let Body::Enum(variants) = &mut Arc::make_mut(contract)[*id].body
        {
            rename(&mut variants[*index].item, name, faults);
        }
    }
    for (location, name) in
        type_options.fields.iter().filter_map(|(location, it)| Some((location, it.name.as_ref()?)))
    {
        let is_a_type = |item: &Item| names::type_name(item) == name.value;
        if contract[location.holder].body.group(location.group).style != Style::Struct {
            faults.error(name.span, "a tuple's field has no name");
        } else if ["Ok", "Err", "Some", "None"].contains(&&*name.value)
            || contract.type_items().any(is_a_type)
        {
            // Generated code binds each field to a variable of the same name. Rust would read a
            // name such as `None`, or that of a unit struct, as a pattern instead.
            faults.error(
                name.span,
                "a field cannot have the name of a type, or of a variant in scope",
            );
        } else {
            rename(&mut location.find_mut(Arc::make_mut(contract)).item, name, faults);
        }
    }
}

fn rename_type(item: &mut Item, name: &Text, faults: &mut Faults) {
    // A lower-case type name could hide a primitive type, a module or a variable.
    if name.value.starts_with(|c: char| c.is_ascii_lowercase()) {
        faults.error(name.span, "a type's name cannot start with a lower-case letter");
    } else {
        rename(item, name, faults);
    }
}

fn rename(item: &mut Item, Text { value, span }: &Text, faults: &mut Faults) {
    let name = value.strip_prefix("r#").unwrap_or(value);
    if names::is_identifier(name) {
        item.identifier = Some(name.into());
    } else {
        let help = "write ASCII letters, digits and `_`, with no digit first";
        faults.error(*span, format!("`{value}` cannot be a name in Rust")).help(help);
    }
}

/// Returns each of rustc's lints on casing, and whether a name from the `name` options trips it.
pub fn casing_lints(contract: &Checked) -> [(&'static str, bool); 2] {
    let is_odd = |item: &Item, usual: fn(&str) -> String| {
        item.identifier.as_ref().is_some_and(|name| *name != usual(name))
    };
    let bodies = || contract.types.iter().map(|def| &def.body);
    let variants = bodies().flat_map(Body::variants).map(|variant| &variant.item);
    let mut types = contract.type_items().chain(variants);
    let mut fields = bodies().flat_map(Body::fields);
    [
        ("non_camel_case_types", types.any(|item| is_odd(item, names::upper_camel))),
        ("non_snake_case", fields.any(|field| is_odd(&field.item, names::snake))),
    ]
}
