//! The contract's `rust` options.

use std::collections::{BTreeMap, HashMap};

use heck::ToKebabCase;
use syn::parse::Parser;

use crate::backend::rust::names;
use crate::backend::rust::plan::{Attributes, Package};
use crate::check::is_valid_name;
use crate::contract::{Checked, Item, TypeId};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::model::{self, Table};

pub const NON_EXHAUSTIVE: &str = "#[non_exhaustive]";

/// The crates that generated code names, or that Cargo will not have a library called.
const RESERVED_CRATES: [&str; 10] = [
    "alloc",
    "bumpalo",
    "core",
    "proc_macro",
    "ron",
    "serde",
    "serde_with",
    "std",
    "strsim",
    "test",
];

/// The derives and attributes that the contract adds.
#[derive(Default)]
pub struct Extras {
    for_all: Attributes,
    for_type: HashMap<TypeId, Attributes>,
}

impl Extras {
    pub fn read(contract: &Checked, rust: Option<&model::Rust>, faults: &mut Faults) -> Self {
        let Some(rust) = rust else { return Self::default() };
        let ids: BTreeMap<_, _> =
            contract.type_ids().map(|id| (&*contract[id].item.name, id)).collect();
        let (for_all, mut for_type) =
            (attributes(&rust.derives, &rust.attributes, faults), HashMap::new());
        for (name, written) in Table::entries(&rust.types) {
            let written =
                written.as_ref().map(|one| attributes(&one.derives, &one.attributes, faults));
            match ids.get(&*name.value) {
                Some(id) => for_type.extend(written.map(|extras| (*id, extras))),
                None => _ = faults.unknown(name.span, "type", &name.value, ids.keys().copied()),
            }
        }
        Self { for_all, for_type }
    }

    pub fn of(&self, id: TypeId) -> impl Iterator<Item = &Attributes> {
        [&self.for_all].into_iter().chain(self.for_type.get(&id))
    }
}

/// Whether the options let the enum `name` gain a variant without breaking a `match` on it.
pub fn is_non_exhaustive(rust: Option<&model::Rust>, name: &str) -> bool {
    let Some(rust) = rust else { return false };
    let own = Table::entries(&rust.types).iter().filter(|(key, _)| key.value == name);
    let own = own.filter_map(|(_, extras)| Some(&extras.as_ref()?.attributes));
    own.chain([&rust.attributes])
        .flatten()
        .flatten()
        .any(|text| text.value.trim() == NON_EXHAUSTIVE)
}

pub fn package(contract: &Item, rust: Option<&model::Rust>, faults: &mut Faults) -> Package {
    let name = package_name(contract, rust, faults);
    let Some(rust) = rust else { return Package { name, ..Package::default() } };
    Package {
        name,
        license: rust.license.clone(),
        regen: rust.regen.as_ref().map(|command| regen(command, faults)),
        dependencies: dependencies(rust, faults),
    }
}

fn regen(Text { value, span }: &Text, faults: &mut Faults) -> String {
    if value.is_empty() || !value.bytes().all(|byte| matches!(byte, b' '..=b'~' if byte != b'`')) {
        faults.error(*span, "`regen` is one line of ASCII, without backticks");
    } else if value.contains("--") && value.contains('>') {
        faults.error(*span, "`regen` cannot hold both `--` and `>`, which would end a comment");
    }
    value.clone()
}

fn dependencies(rust: &model::Rust, faults: &mut Faults) -> toml::Table {
    let mut dependencies = toml::Table::new();
    for (name, spec) in Table::entries(&rust.dependencies) {
        let json = spec.as_ref().map(|spec| spec.value.to_string());
        match json.and_then(|json| serde_json::from_str::<toml::Value>(&json).ok()) {
            Some(spec) if (spec.is_str() || spec.is_table()) && is_free_crate_name(&name.value) => {
                dependencies.insert(name.value.clone(), spec);
            }
            _ => {
                let help =
                    "give a version or a table, for a crate that is not a dependency already";
                faults.error(name.span, format!("invalid dependency `{}`", name.value)).help(help);
            }
        }
    }
    dependencies
}

fn package_name(contract: &Item, rust: Option<&model::Rust>, faults: &mut Faults) -> String {
    let (package, span) = match rust.and_then(|rust| rust.package.as_ref()) {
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
        && !RESERVED_CRATES.contains(&name.replace('-', "_").as_str())
}

fn attributes(
    derives: &Option<Vec<Text>>,
    attributes: &Option<Vec<Text>>,
    faults: &mut Faults,
) -> Attributes {
    let mut parsing = |written: &Option<Vec<Text>>, parses: fn(&str) -> bool, expected: &str| {
        let checked = written.iter().flatten().map(|Text { value, span }| {
            // The bound keeps the recursive parser's stack small.
            if value.matches(['(', '[', '{', '<']).count() > 32
                || value.len() > 512
                || !parses(value)
            {
                faults.error(*span, format!("expected {expected}"));
            }
            value.trim().to_owned()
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
    Attributes {
        derives: parsing(derives, is_path, "the path of a derive, such as `PartialOrd`"),
        others: parsing(attributes, is_attribute, "one attribute, such as `#[non_exhaustive]`"),
    }
}
