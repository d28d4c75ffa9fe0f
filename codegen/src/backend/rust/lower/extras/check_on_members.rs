//! Reporting the attributes that the contract's Rust options add to a variant or field, if they
//! certainly would not compile.

use super::Extras;
use super::check_on_types::{TOOLS, has_outside_condition, unknown};
use super::parse::Extra;
use crate::backend::rust::meta;
use crate::backend::rust::plan::Package;
use crate::diagnostic::Faults;

/// The attributes that rustc accepts on a variant or field without a macro that defines them.
const BUILT_IN: [&str; 8] =
    ["allow", "deny", "deprecated", "doc", "expect", "forbid", "non_exhaustive", "warn"];

const SERDE_OPTIONS: [&str; 17] = [
    "alias",
    "borrow",
    "bound",
    "default",
    "deserialize_with",
    "flatten",
    "getter",
    "other",
    "rename",
    "rename_all",
    "serialize_with",
    "skip",
    "skip_deserializing",
    "skip_serializing",
    "skip_serializing_if",
    "untagged",
    "with",
];

pub fn refuse(package: &Package, extras: &Extras, faults: &mut Faults) {
    for (id, extra) in extras.of_members().filter(|(_, it)| !has_outside_condition(it, package)) {
        if let Some(message) = cause(extra, package, extras.has_macro(id)) {
            faults.error(extra.span, message);
        }
    }
}

fn cause(extra: &Extra, package: &Package, has_macro: bool) -> Option<String> {
    if let Some(option) = extra.serde_option() {
        return unknown("serde option", &meta::name(&option), &SERDE_OPTIONS);
    }
    let name = extra.attribute().map_or("derive".into(), meta::name);
    let is_known = BUILT_IN.contains(&&*name)
        || name.split_once("::").is_some_and(|(tool, _)| TOOLS.contains(&tool))
        || (name == "defmt" && package.features.may_be_on("defmt"));
    match &*name {
        "derive" | "repr" => Some(format!("`{name}` is for a type, and not for its members")),
        "cfg" => {
            Some("a field or variant cannot have `cfg`, because the codecs need all of them".into())
        }
        "default" => Some("name the default variant in the enum's `default`".into()),
        _ if is_known || has_macro => None,
        _ => Some(format!("none of its type's derives defines the attribute `{name}`")),
    }
}
