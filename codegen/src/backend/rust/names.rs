//! The Rust names of a contract's items. A name that already follows Rust's conventions is kept.

use std::collections::HashSet;

use heck::ToSnakeCase;
use proc_macro2::{Ident, Span};
use quote::ToTokens;

use crate::backend::casing;
use crate::contract::{Checked, Field, Fields, Item, Style};

/// The constants that the generator defines in a payload's module. The contract must not use one of
/// these names for the `constant` that holds a payload's current format version.
pub const PAYLOAD_CONSTANTS: [&str; 6] =
    ["NAME", "OWNER", "SITES", "VERSIONING", "MAX_ENCODED_LEN", "OLDEST_FORMAT_VERSION"];

/// Keywords that cannot be identifiers even with `r#`.
const PATH_KEYWORDS: [&str; 4] = ["self", "Self", "crate", "super"];

/// Names that a generated module cannot have: `mod.rs` is special to Rust, and the others would
/// repeat the name of the parent module.
const RESERVED_FILES: [&str; 6] = ["mod", "types", "views", "builders", "payloads", "registries"];

/// The methods that a service's clients have besides those of its calls and topics. The last three
/// come from traits of the prelude.
const CLIENT_METHODS: [&str; 11] = [
    "bad_frames",
    "close",
    "new",
    "over_packets",
    "over_tcp",
    "pipeline",
    "with_options",
    "with_timeout",
    "clone",
    "into",
    "try_into",
];

/// Whether `name` is a Rust keyword. It gives syn a token and not a string to parse, to avoid a
/// leak: proc-macro2 keeps each string that it parses until the thread ends.
pub fn is_keyword(name: &str) -> bool {
    // `name` may come from a contract with errors, and `Ident::new` panics if it is not a valid
    // identifier.
    let is_word = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    let token = || Ident::new(name, Span::call_site()).into_token_stream();
    // syn does not yet reserve the 2024 edition's `gen`.
    name == "gen" || is_word && syn::parse2::<Ident>(token()).is_err()
}

pub fn ident(name: &str) -> Ident {
    if is_keyword(name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}

fn legal(name: String) -> String {
    if casing::starts_with_a_digit(&name) {
        format!("_{name}")
    } else if PATH_KEYWORDS.contains(&name.as_str()) {
        format!("{name}_")
    } else {
        name
    }
}

pub fn upper_camel(name: &str) -> String {
    legal(casing::upper_camel(name))
}

pub fn snake(name: &str) -> String {
    legal(casing::snake(name))
}

pub fn constant(name: &str) -> String {
    legal(casing::shouty(name))
}

pub fn module(name: &str) -> String {
    let name = snake(name);
    if casing::is_a_device(&name) || is_keyword(&name) || RESERVED_FILES.contains(&name.as_str()) {
        return format!("{name}_");
    }
    name
}

pub fn module_of_channel(name: &str) -> String {
    let name = module(name);
    if name == "channels" { name + "_" } else { name }
}

pub fn module_of_type(name: &str) -> String {
    let name = module(&name.to_snake_case());
    // Prefix a module name that starts with `_`. Otherwise a type such as `_5g` would have the same
    // name as its module.
    if name.starts_with('_') { format!("type{name}") } else { name }
}

/// Returns the Rust name of a type, alias, variant or pending part.
pub fn type_name(item: &Item) -> String {
    item.identifier.clone().unwrap_or_else(|| upper_camel(&item.name))
}

pub fn field_name(item: &Item) -> String {
    item.identifier.clone().unwrap_or_else(|| snake(&item.name))
}

/// Returns the name of the methods for a service's call or topic.
pub fn method(item: &Item) -> String {
    let name = snake(&item.name);
    if CLIENT_METHODS.contains(&name.as_str()) { name + "_" } else { name }
}

/// Whether `name` is valid in a `name` option, as a Rust identifier.
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.contains(|c: char| c != '_')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !PATH_KEYWORDS.contains(&name)
}

pub fn of_type(item: &Item) -> Ident {
    ident(&type_name(item))
}

pub fn of_constant(item: &Item) -> Ident {
    ident(&constant(&item.name))
}

/// Returns the name of the generated `Payload` trait, which is also the name of the unit struct
/// that implements it in each payload's module. It becomes `Payload_` if the contract has a type
/// called `Payload`, so that glob imports of the crate's root and of `types` never clash.
pub fn of_payload_trait(contract: &Checked) -> String {
    let items = contract.type_items().chain(contract.pending.iter().map(|part| &part.item));
    Namer(items.map(type_name).collect()).claim("Payload".into()).to_string()
}

/// Returns the name of a constant of the crate's root, such as `VERSION`. It gains a `_` if the
/// contract gives that name to a constant or type, so that glob imports never clash.
pub fn of_root_constant(contract: &Checked, name: &str) -> Ident {
    let of_formats = contract.schemas().filter_map(|(_, schema)| schema.constant.as_ref());
    let constants = contract.constants.iter().map(|it| &it.item).chain(of_formats);
    let types = contract.type_items().map(type_name);
    Namer(constants.map(|it| constant(&it.name)).chain(types).collect()).claim(name.into())
}

pub fn of_field(field: &Field) -> Ident {
    ident(&field_name(&field.item))
}

/// Returns a variable for each field. It has the field's name, unless that would shadow a generated
/// variable or trip a lint.
pub fn variables(fields: &Fields) -> Vec<Ident> {
    if fields.style != Style::Struct {
        return match fields.list.len() {
            1 => vec![ident("value")],
            count => (0..count).map(|index| ident(&format!("value_{index}"))).collect(),
        };
    }
    let own: Vec<String> = fields.list.iter().map(|field| field_name(&field.item)).collect();
    let mut namer = Namer(own.iter().cloned().collect());
    let variables = own.iter().map(|name| {
        if name.starts_with('_') || name == "out" || *name != snake(name) {
            namer.claim(format!("field_{}", snake(name).trim_matches('_')))
        } else {
            ident(name)
        }
    });
    variables.collect()
}

/// Hands out unique identifiers, by appending `_` to a name until it is unused.
#[derive(Default)]
pub struct Namer(HashSet<String>);

impl Namer {
    /// Returns a namer that never hands out any of `taken`.
    pub fn avoiding(taken: impl IntoIterator<Item: ToString>) -> Self {
        Self(taken.into_iter().map(|name| name.to_string()).collect())
    }

    pub fn claim(&mut self, mut name: String) -> Ident {
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        ident(&name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_follow_rust_conventions_are_kept() {
        for name in ["KBM0", "Axis1D", "_5g", "V1_2", "Type_"] {
            assert_eq!(upper_camel(name), name);
        }
        for name in ["move_", "_spare", "axis1d", "type"] {
            assert_eq!(snake(name), name);
        }
    }

    #[test]
    fn names_in_another_case_are_recased() {
        let types = ["ism_868", "low-power", "LOW_POWER", "5g", "self", "__Visitor"];
        let expected = ["Ism868", "LowPower", "LowPower", "_5g", "Self_", "Visitor"];
        assert_eq!(types.map(upper_camel), expected);
        assert_eq!(
            ["lowPower", "crate", "2d", "a__b"].map(snake),
            ["low_power", "crate_", "_2d", "a_b"]
        );
        assert_eq!(["ui-event", "type", "com1"].map(module), ["ui_event", "type_", "com1_"]);
    }

    #[test]
    fn checking_for_keywords_leaks_no_parsed_text() {
        // Tests `names` for keywords on a new thread, and then parses one more token there. That
        // token's span shows how much source text proc-macro2 has kept on the thread.
        let span_after = |names: &'static [&str]| {
            let ask = move || {
                let keywords = names.iter().filter(|name| is_keyword(name)).count();
                (keywords, format!("{:?}", syn::parse_str::<Ident>("a").unwrap().span()))
            };
            std::thread::spawn(ask).join().unwrap()
        };
        let names = &["type", "Self", "gen", "speed", "type_", "", "a.b", "é"];
        assert_eq!(span_after(names), (3, span_after(&[]).1));
    }
}
