//! What the Rust emitter needs of a contract: distinct names, and options that parse.

use std::collections::HashMap;

use heck::ToKebabCase;
use syn::parse::Parser;

use super::items::is_valid_name;
use super::shape::Scope;
use crate::contract::{Checked, Class, Extras, Fields, Item, RustOptions, Style};
use crate::diagnostic::Faults;
use crate::emit::rust::{manifest, names};
use crate::json::Text;
use crate::model::{self, Table};

pub fn check_names(contract: &Checked, faults: &mut Faults) {
    refuse_merges(contract.types.iter().map(|def| &def.item), names::upper_camel, faults);
    refuse_merges(contract.pending.iter().map(|part| &part.item), names::upper_camel, faults);
    refuse_merges(contract.payloads.iter().map(|payload| &payload.item), names::module, faults);
    for def in &contract.types {
        let variants = def.body.variants().iter();
        refuse_merges(variants.map(|variant| &variant.item), names::upper_camel, faults);
        def.body.groups().for_each(|(_, fields)| check_fields(fields, faults));
    }
    for payload in &contract.payloads {
        if let Class::Packed(fields) = &payload.class {
            check_fields(fields, faults);
        }
    }
    for constant in contract.schemas().filter_map(|(_, schema)| schema.constant.as_ref()) {
        if names::PAYLOAD_CONSTANTS.contains(&names::constant(&constant.name).as_str()) {
            let message = format!("a payload's module already has a constant `{}`", constant.name);
            faults.error(constant.span, message);
        }
    }
}

fn check_fields(fields: &Fields, faults: &mut Faults) {
    if fields.style == Style::Struct {
        refuse_merges(fields.list.iter().map(|field| &field.item), names::snake, faults);
    }
}

fn refuse_merges<'c>(
    items: impl Iterator<Item = &'c Item>,
    rust_name: fn(&str) -> String,
    faults: &mut Faults,
) {
    let mut taken = HashMap::new();
    for Item { name, span, .. } in items.filter(|item| is_valid_name(&item.name)) {
        let first = *taken.entry(rust_name(name)).or_insert(name);
        if first != name {
            let message = format!("`{first}` and `{name}` are both `{}` in Rust", rust_name(name));
            faults.error(*span, message).help("rename one; names never go on the wire");
        }
    }
}

pub fn options(
    model: &model::Contract,
    contract: &Checked,
    scope: &Scope<'_>,
    faults: &mut Faults,
) -> RustOptions {
    let mut options =
        RustOptions { package: package(model, &contract.item, faults), ..RustOptions::default() };
    let Some(rust) = &model.rust else {
        return options;
    };
    options.license = rust.license.clone();
    if let Some(Text { value, span }) = &rust.regen {
        if value.is_empty()
            || !value.bytes().all(|byte| matches!(byte, b' '..=b'~' if byte != b'`'))
        {
            faults.error(*span, "`regen` is one line of ASCII, without backticks");
        } else if value.contains("--") && value.contains('>') {
            faults.error(*span, "`regen` cannot hold both `--` and `>`, which would end a comment");
        }
        options.regen = Some(value.clone());
    }
    options.for_all = extras(&rust.derives, &rust.attributes, faults);
    for (name, written) in Table::entries(&rust.types) {
        let written = written.as_ref().map(|one| extras(&one.derives, &one.attributes, faults));
        match scope.types.get(name.value.as_str()) {
            Some(id) => options.for_type.extend(written.map(|extras| (*id, extras))),
            None => _ = faults.unknown(name.span, "type", &name.value, scope.types.keys().copied()),
        }
    }
    for (name, spec) in Table::entries(&rust.dependencies) {
        let json = spec.as_ref().map(|spec| spec.value.to_string());
        match json.and_then(|json| serde_json::from_str::<toml::Value>(&json).ok()) {
            Some(spec) if (spec.is_str() || spec.is_table()) && is_free_crate_name(&name.value) => {
                options.dependencies.insert(name.value.clone(), spec);
            }
            _ => {
                let help =
                    "give a version or a table, for a crate that is not a dependency already";
                faults.error(name.span, format!("invalid dependency `{}`", name.value)).help(help);
            }
        }
    }
    options
}

fn package(model: &model::Contract, contract: &Item, faults: &mut Faults) -> String {
    let (package, span) = match model.rust.as_ref().and_then(|rust| rust.package.as_ref()) {
        Some(Text { value, span }) => (value.clone(), *span),
        None if !is_valid_name(&contract.name) => return String::new(),
        None => (format!("{}-contract", contract.name.to_kebab_case()), contract.span),
    };
    let library = package.replace('-', "_");
    if !is_free_crate_name(&package) || names::snake(&library) != library {
        let help =
            "use lower-case words, starting with a letter, that are no keyword or dependency";
        faults.error(span, format!("`{package}` cannot name a Rust package")).help(help);
    }
    package
}

fn is_free_crate_name(name: &str) -> bool {
    is_valid_name(name)
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !manifest::RESERVED_CRATES.contains(&name.replace('-', "_").as_str())
}

fn extras(
    derives: &Option<Vec<Text>>,
    attributes: &Option<Vec<Text>>,
    faults: &mut Faults,
) -> Extras {
    let mut parsing = |written: &Option<Vec<Text>>, parses: fn(&str) -> bool, expected: &str| {
        let checked = written.iter().flatten().map(|Text { value, span }| {
            // The bound keeps the recursive parser's stack small.
            if value.matches(['(', '[', '{', '<']).count() > 32
                || value.len() > 512
                || !parses(value)
            {
                faults.error(*span, format!("expected {expected}"));
            }
            value.clone()
        });
        checked.collect()
    };
    let is_path = |text: &str| syn::Path::parse_mod_style.parse_str(text).is_ok();
    let is_attribute =
        |text: &str| {
            let parsed = syn::Attribute::parse_outer.parse_str(text);
            parsed.is_ok_and(|attributes| match attributes.as_slice() {
                [only] => only.meta.require_name_value().ok().is_none_or(|pair| {
                    matches!(pair.value, syn::Expr::Lit(_) | syn::Expr::Macro(_))
                }),
                _ => false,
            })
        };
    Extras {
        derives: parsing(derives, is_path, "the path of a derive, such as `PartialOrd`"),
        attributes: parsing(attributes, is_attribute, "one attribute, such as `#[non_exhaustive]`"),
    }
}
