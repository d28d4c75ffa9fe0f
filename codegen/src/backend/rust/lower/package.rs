//! Reading and checking the Rust options that go into Cargo.toml.

use heck::ToKebabCase;
use toml::Value;

use super::{features, included};
use crate::backend::rust::names;
use crate::backend::rust::plan::{Features, Package};
use crate::backend::rust::requirements::Requirements;
use crate::check::is_valid_name;
use crate::contract::Item;
use crate::diagnostic::{Faults, help_suffix, suggest};
use crate::json::Text;
use crate::model::{self, Table};

/// Names that the package and its extra dependencies cannot have: generated code uses them, or
/// Cargo reserves them.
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

/// The crates that generated code uses only when the contract has a channel.
const CHANNEL_CRATES: [&str; 4] = ["crc", "embedded_io", "embedded_io_async", "tokio_util"];

/// The keys of a dependency's table in Cargo.toml, each with the TOML type of its value.
const DEPENDENCY_KEYS: [(&str, &str); 14] = [
    ("branch", "string"),
    ("default-features", "boolean"),
    ("features", "array"),
    ("git", "string"),
    ("optional", "boolean"),
    ("package", "string"),
    ("path", "string"),
    ("public", "boolean"),
    ("registry", "string"),
    ("registry-index", "string"),
    ("rev", "string"),
    ("tag", "string"),
    ("version", "string"),
    ("workspace", "boolean"),
];

pub fn read(
    contract: &Item,
    rust: Option<&model::Rust>,
    requires: &Requirements,
    faults: &mut Faults,
) -> Package {
    let name = package_name(contract, rust, requires, faults);
    let is_module = rust.and_then(|rust| rust.layout) == Some(model::Layout::Module);
    let features = features::read(rust, requires, is_module, faults);
    let Some(rust) = rust else { return Package { name, features, ..Package::default() } };
    Package {
        dependencies: dependencies(rust, requires, &features, faults),
        included_modules: included::modules(Some(rust), faults)
            .into_iter()
            .map(|it| it.1)
            .collect(),
        name,
        is_module,
        features,
        license: rust.license.clone(),
        regen: rust.regen.as_ref().map(|command| regen(command, faults)),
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

/// Whether the user of the crate can turn on a feature called `name`. Cargo makes such a feature
/// for each optional dependency too.
pub fn has_feature(package: &Package, name: &str) -> bool {
    package.features.is_left_to_cargo(name)
        || package.dependencies.get(name).is_some_and(is_optional)
}

pub fn is_optional(spec: &Value) -> bool {
    spec.get("optional").and_then(Value::as_bool) == Some(true)
}

fn dependencies(
    rust: &model::Rust,
    requires: &Requirements,
    features: &Features,
    faults: &mut Faults,
) -> toml::Table {
    let mut dependencies = toml::Table::new();
    for (name, written) in Table::entries(&rust.dependencies) {
        let Some(written) = written else { continue };
        let spec = serde_json::from_str::<Value>(&written.value.to_string()).ok();
        let is_taken = !is_free_crate_name(&name.value, requires)
            || (!requires.has_heap && name.value == "defmt")
            || (features.is_left_to_cargo(&name.value) && spec.as_ref().is_some_and(is_optional));
        let checked = match &spec {
            _ if is_taken => Err((name.span, "the generated crate already uses that name".into())),
            Some(spec) if requires.bounds && name.value == "heapless" && !suits_bounds(spec) => {
                let help = "the contract's bounds need `heapless` 0.9, and the dependency cannot \
                            be optional";
                Err((written.span, help.into()))
            }
            spec => check_dependency(spec.as_ref()).map_err(|help| (written.span, help)),
        };
        if let Err((span, help)) = checked {
            faults.error(span, format!("invalid dependency `{}`", name.value)).help(help);
        }
        // Keep the dependency even if it is invalid, so that a derive from that crate does not also
        // get an error for an unknown crate.
        dependencies
            .insert(name.value.clone(), spec.map_or(Value::Boolean(false), without_metadata));
    }
    dependencies
}

/// Whether `spec`, the user's own Cargo.toml entry for `heapless`, can take the place of the
/// generated entry. A user gives one to turn on more features of `heapless`.
fn suits_bounds(spec: &Value) -> bool {
    let version = spec.as_str().or_else(|| spec.get("version")?.as_str());
    let comparators =
        version.and_then(|it| semver::VersionReq::parse(it).ok()).map(|it| it.comparators);
    let first = comparators.as_ref().and_then(|all| all.first());
    !is_optional(spec) && first.is_none_or(|it| (it.major, it.minor) == (0, Some(9)))
}

/// Removes the build metadata after a `+` in a dependency's version, which Cargo would warn about.
fn without_metadata(mut spec: Value) -> Value {
    let version = if spec.is_str() { Some(&mut spec) } else { spec.get_mut("version") };
    if let Some(Value::String(version)) = version {
        version.truncate(version.find('+').unwrap_or(version.len()));
    }
    spec
}

/// Checks a dependency as Cargo would. The error is help text that says what to write instead.
fn check_dependency(spec: Option<&Value>) -> Result<(), String> {
    let table = match spec {
        Some(Value::String(version)) => return check_version(version),
        Some(Value::Table(table)) => table,
        _ => return Err("give a version, or a table as in Cargo.toml".into()),
    };
    for (key, value) in table {
        let Some((_, wanted)) = DEPENDENCY_KEYS.iter().find(|(known, _)| known == key) else {
            let help = suggest(key, DEPENDENCY_KEYS.map(|(known, _)| known));
            let help = help_suffix(help);
            return Err(format!("unknown key {key:?}{help}"));
        };
        let holds_only_strings =
            value.as_array().is_none_or(|items| items.iter().all(Value::is_str));
        if value.type_str() != *wanted || !holds_only_strings {
            let wanted = if *wanted == "array" { "list of strings" } else { wanted };
            return Err(format!("`{key}` takes a {wanted}"));
        }
    }
    if table.get("workspace").and_then(Value::as_bool) == Some(false) {
        return Err("`workspace` can only be true".into());
    }
    let count = |keys: &[&str]| keys.iter().filter(|key| table.contains_key(**key)).count();
    if count(&["version", "path", "git", "workspace"]) == 0 {
        return Err("say where it comes from, with `version`, `path`, `git` or `workspace`".into());
    }
    if count(&["path", "git"]) > 1 || count(&["branch", "tag", "rev"]) > count(&["git"]) {
        return Err(
            "`git` takes at most one of `branch`, `tag` and `rev`, and no `path`; those three keys \
             need `git`"
                .into(),
        );
    }
    table.get("version").and_then(Value::as_str).map_or(Ok(()), check_version)
}

fn check_version(version: &str) -> Result<(), String> {
    match semver::VersionReq::parse(version) {
        Ok(_) => Ok(()),
        Err(_) => Err(format!("{version:?} is not a version requirement; write one such as `1.2`")),
    }
}

fn package_name(
    contract: &Item,
    rust: Option<&model::Rust>,
    requires: &Requirements,
    faults: &mut Faults,
) -> String {
    let (package, span) = match rust.and_then(|rust| rust.package.as_ref()) {
        Some(Text { value, span }) => (value.clone(), *span),
        None if !is_valid_name(&contract.name) => return String::new(),
        None => (format!("{}-contract", contract.name.to_kebab_case()), contract.span),
    };
    let library = package.replace('-', "_");
    if !is_free_crate_name(&package, requires) || names::snake(&library) != library {
        let help = "use a lower-case name that starts with a letter, and is not a keyword or the \
                    name of a dependency";
        faults.error(span, format!("`{package}` cannot name a Rust package")).help(help);
    }
    package
}

fn is_free_crate_name(name: &str, requires: &Requirements) -> bool {
    let library = name.replace('-', "_");
    is_valid_name(name)
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !RESERVED_CRATES.contains(&&*library)
        && !(requires.flags && library == "bitflags")
        && !(requires.channels && CHANNEL_CRATES.contains(&&*library))
        && !(requires.services && library == "tokio")
}
