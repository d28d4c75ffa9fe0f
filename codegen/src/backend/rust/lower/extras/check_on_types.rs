//! Reporting the derives and attributes that the contract's Rust options add to a type, if they
//! certainly would not compile.

use std::collections::HashSet;

use syn::Meta;

use super::Extras;
use super::parse::{Extra, is_standard};
use crate::backend::rust::lower::package;
use crate::backend::rust::lower::unsorted::UnsortedHolders;
use crate::backend::rust::memory::Memory;
use crate::backend::rust::meta;
use crate::backend::rust::plan::Package;
use crate::contract::{Body, Checked, Form, Leaf, Shape, Style, TypeDef, TypeId};
use crate::diagnostic::{Faults, suggest};

/// The attributes that a generated struct or enum accepts even if the contract's options add no
/// macro that defines them.
const BUILT_IN: [&str; 11] = [
    "allow",
    "deny",
    "deprecated",
    "doc",
    "expect",
    "forbid",
    "must_use",
    "non_exhaustive",
    "repr",
    "serde",
    "warn",
];
pub const TOOLS: [&str; 5] = ["clippy", "diagnostic", "miri", "rust_analyzer", "rustfmt"];

const SERDE_OPTIONS: [&str; 18] = [
    "bound",
    "content",
    "crate",
    "default",
    "deny_unknown_fields",
    "expecting",
    "field_identifier",
    "from",
    "into",
    "remote",
    "rename",
    "rename_all",
    "rename_all_fields",
    "tag",
    "transparent",
    "try_from",
    "untagged",
    "variant_identifier",
];

const SERDE_CASINGS: [&str; 8] = [
    "lowercase",
    "UPPERCASE",
    "PascalCase",
    "camelCase",
    "snake_case",
    "SCREAMING_SNAKE_CASE",
    "kebab-case",
    "SCREAMING-KEBAB-CASE",
];

pub fn refuse(
    contract: &Checked,
    memory: &Memory,
    unsorted: &UnsortedHolders,
    package: &Package,
    extras: &Extras,
    faults: &mut Faults,
) {
    // The spans of the user's derives and attributes that need no more checks. An attribute that
    // the options add to all types then gets one error, instead of one for each type.
    let mut done = HashSet::new();
    for extra in extras.all() {
        // Warn about a `cfg_attr` that tests an unknown feature. Skip this if the output is a
        // module of the user's crate, whose features are not known here.
        let mut features = extra.features().filter(|_| !package.is_module);
        if let Some(unknown) = features.find(|name| !package::has_feature(package, name)) {
            let message = format!("the crate has no feature `{unknown}`");
            faults
                .warning(extra.span, message)
                .help("add an optional dependency with that name to create the feature");
        }
        // A derive or attribute whose `cfg_attr` tests anything but the crate's features may never
        // apply, so do not refuse it.
        if has_outside_condition(extra, package) {
            done.insert(extra.span);
        } else if let Some(message) =
            cause_on_any_type(extra, package).filter(|_| done.insert(extra.span))
        {
            faults.error(extra.span, message);
        }
    }
    let types = TypeChecker { contract, memory, unsorted, extras };
    for id in contract.type_ids() {
        let all = extras.of(id);
        let has_macro = extras.has_macro(id);
        for extra in &all {
            if !done.contains(&extra.span)
                && let Some(cause) = types.cause(id, extra, &all, has_macro)
            {
                done.insert(extra.span);
                let message =
                    format!("this does not apply to `{}`: {cause}", contract[id].item.name);
                faults
                    .error(extra.span, message)
                    .help("list it under `rust.types`, for just the types that can take it");
            }
        }
    }
}

/// Whether a `cfg_attr` around the derive or attribute `extra` tests anything other than the
/// generated crate's own features.
pub fn has_outside_condition(extra: &Extra, package: &Package) -> bool {
    !extra.condition_tests().iter().all(|(name, value)| {
        name == "feature"
            && value.as_ref().is_some_and(|value| package::has_feature(package, value))
    })
}

fn cause_on_any_type(extra: &Extra, package: &Package) -> Option<String> {
    if let Some(option) = extra.serde_option() {
        let name = meta::name(&option);
        let rule = meta::text(&option).filter(|_| name.starts_with("rename_all"));
        return unknown("serde option", &name, &SERDE_OPTIONS)
            .or_else(|| unknown("casing", &rule?, &SERDE_CASINGS));
    }
    if extra.is("cfg") {
        return Some(
            "a type cannot have `cfg`, because the crate needs every type; `cfg_attr` is allowed"
                .into(),
        );
    }
    let has_defmt = package.features.may_be_on("defmt");
    if package.features.is_left_to_cargo("defmt")
        && extra.is("defmt")
        && extra.conditions.is_empty()
    {
        return Some(
            "`defmt` is a feature, so put this in `#[cfg_attr(feature = \"defmt\", …)]`".into(),
        );
    }
    let path = extra.derive().map(String::from).or_else(|| extra.attribute().map(meta::name))?;
    let crate_name =
        path.trim_start_matches("::").split_once("::").map(|(crate_name, _)| crate_name);
    let is_derive = extra.derive().is_some();
    let dependency =
        package.dependencies.iter().find(|(name, _)| Some(&*name.replace('-', "_")) == crate_name);
    let last = path.rsplit("::").next()?;
    let is_serde = ["Serialize", "Deserialize"].contains(&last);
    match crate_name {
        None | Some("serde") if is_derive && is_serde && package.features.may_be_on("serde") => {
            Some("the `serde` feature derives this already".into())
        }
        Some("defmt") if is_derive && has_defmt => {
            Some("the `defmt` feature derives this already".into())
        }
        None if is_derive && !is_standard(&path) => Some(format!(
            "`{path}` is not in scope; write its path, starting with one of `rust.dependencies`"
        )),
        None => None,
        Some(crate_name) if TOOLS.contains(&crate_name) || package.is_module => None,
        Some(crate_name) => match dependency {
            Some((name, spec)) if package::is_optional(spec) && extra.conditions.is_empty() => {
                Some(format!(
                    "`{name}` is optional, so put this in `#[cfg_attr(feature = \"{name}\", …)]`"
                ))
            }
            // A dependency's library may be named differently from its package, so refuse an
            // unknown crate only if it cannot be a dependency or looks like a typo of one.
            None if package.dependencies.is_empty()
                || ["alloc", "core", "std"].contains(&crate_name)
                || package.dependencies.keys().any(|name| is_typo(name, crate_name)) =>
            {
                Some(format!("`{path}` is not from a crate in `rust.dependencies`"))
            }
            _ => None,
        },
    }
}

fn is_typo(package: &str, library: &str) -> bool {
    let [package, library] = [package, library].map(|name| name.replace(['-', '_'], ""));
    strsim::osa_distance(&package, &library) == 1
}

pub fn unknown(noun: &str, name: &str, known: &[&str]) -> Option<String> {
    let help = || suggest(name, known.iter().copied()).map(|help| format!("; {help}"));
    (!known.contains(&name))
        .then(|| format!("unknown {noun} `{name}`{}", help().unwrap_or_default()))
}

struct TypeChecker<'a> {
    contract: &'a Checked,
    memory: &'a Memory,
    unsorted: &'a UnsortedHolders,
    extras: &'a Extras,
}

impl TypeChecker<'_> {
    /// Returns why the added derive or attribute `extra` would not compile on the type `id`, or
    /// `None` if it may compile. `all` is every derive and attribute that the contract's options
    /// add to the type.
    fn cause(&self, id: TypeId, extra: &Extra, all: &[&Extra], has_macro: bool) -> Option<String> {
        let def = &self.contract[id];
        if let Some(derive) = extra.derive() {
            return self.of_derive(id, derive);
        }
        if let Some(option) = extra.serde_option() {
            let needs_heap =
                of_serde_with_no_heap(def, extra, &option).filter(|_| !self.memory.has_heap);
            return of_serde_option(def, &option, all).or(needs_heap).map(String::from);
        }
        let (attribute, name) = extra.attribute().map(|meta| (meta, meta::name(meta)))?;
        if name == "repr" {
            return meta::arguments(attribute)?
                .iter()
                .find_map(|it| of_repr(self.contract, id, &meta::name(it)))
                .map(String::from);
        }
        let is_defmt = name == "defmt" && !self.memory.has_heap;
        let is_known = BUILT_IN.contains(&&*name) || is_defmt || has_macro;
        (!is_known).then(|| format!("none of its derives defines the attribute `{name}`"))
    }

    fn of_derive(&self, id: TypeId, derive: &str) -> Option<String> {
        let def = &self.contract[id];
        match derive {
            "Copy" if self.memory.type_owns(id) => Some(
                "it holds a string, list, map, box, pending part or `replace`, so it is not `Copy`"
                    .into(),
            ),
            "Default" if def.default.is_none() => Some("the contract gives it no default".into()),
            "Eq" if self.unsorted.lacks_eq(id) => {
                Some("it holds a bounded set, so it is not `Eq`".into())
            }
            "PartialOrd" | "Ord" | "Hash" if self.unsorted.lacks_ord(id) => {
                Some(format!("it holds a bounded map or set, so it is not `{derive}`"))
            }
            "Eq" | "Ord" | "Hash" if def.facts.unordered => {
                Some(format!("it holds a float or pending part, so it is not `{derive}`"))
            }
            "PartialOrd" if def.facts.unordered => {
                let lacks_it = |part: &&Shape| match part.form() {
                    Form::Leaf(Leaf::Pending(_)) => true,
                    Form::Named(held) => {
                        let has_it = |extra: &&Extra| extra.derive() == Some(derive);
                        self.contract[held].facts.unordered
                            && !self.extras.of(held).iter().any(has_it)
                    }
                    _ => false,
                };
                let part =
                    def.body.fields().flat_map(|field| field.shape.parts()).find(lacks_it)?;
                Some(format!("it holds `{}`, which is not `PartialOrd`", self.contract.spell(part)))
            }
            _ => None,
        }
    }
}

fn of_serde_option(def: &TypeDef, option: &Meta, all: &[&Extra]) -> Option<&'static str> {
    let has = |name: &str| {
        all.iter().filter_map(|it| it.serde_option()).any(|it| it.path().is_ident(name))
    };
    let is_enum = def.body.is_enum();
    let mut groups = def.body.groups().map(|(_, fields)| fields);
    match &*meta::name(option) {
        "from" | "into" | "try_from" | "remote" | "field_identifier" | "variant_identifier"
            if def.value_tag().is_some() =>
        {
            Some("its `tag` decides how serde writes it")
        }
        "from" | "into" | "try_from" | "remote" | "field_identifier" | "variant_identifier"
            if def.fallback.is_some() =>
        {
            Some("its `fallback` decides how serde reads it")
        }
        "from" | "into" | "try_from" | "remote" | "transparent" if def.flags.is_some() => {
            Some("serde writes flags as a list of names")
        }
        "default" | "tag" if def.is_unit_struct() => Some("it is a unit struct"),
        "default" if is_enum => Some("it is an enum"),
        "default" if def.default.is_none() && matches!(option, Meta::Path(_)) => {
            Some("the contract gives it no default")
        }
        "transparent" if is_enum || def.body.fields().count() != 1 => {
            Some("it is not a struct with exactly one field")
        }
        "transparent" if def.body.fields().any(|field| field.optional) => {
            Some("its field is optional")
        }
        "content" if !has("tag") => Some("it has no `tag`"),
        "untagged" | "content" | "rename_all_fields" if !is_enum => Some("it is not an enum"),
        "tag"
            if !has("content")
                && groups
                    .any(|it| it.style == Style::Tuple && (!is_enum || it.list.len() != 1)) =>
        {
            Some("a tuple has no place for a tag")
        }
        _ => None,
    }
}

/// Returns why a serde `option` cannot work without a heap, if it cannot. Serde buffers the content
/// of an enum with `tag` or `untagged` before it knows the variant.
fn of_serde_with_no_heap(def: &TypeDef, extra: &Extra, option: &Meta) -> Option<&'static str> {
    let buffers = def.body.is_enum() && ["tag", "untagged"].contains(&&*meta::name(option));
    let has_alloc = extra.features().any(|name| name == "alloc" || name == "data");
    (buffers && !has_alloc)
        .then_some("serde needs a heap for it, so put it in `#[cfg_attr(feature = \"alloc\", …)]`")
}

fn of_repr(contract: &Checked, id: TypeId, repr: &str) -> Option<&'static str> {
    let def = &contract[id];
    let is_integer = repr.starts_with(['u', 'i']);
    let max_variants = match repr {
        "i8" => 128,
        "u8" => 256,
        _ => usize::MAX,
    };
    let is_aligned = |part: &Shape| match part.form() {
        Form::Leaf(Leaf::Scalar(scalar)) => scalar.wire_lengths().1 != Some(1),
        form => matches!(form, Form::Repetition(..) | Form::Leaf(Leaf::BoundedString(_))),
    };
    let needs_alignment = |held: TypeId| {
        let TypeDef { body, repr, .. } = &contract[held];
        repr.is_some_and(|repr| repr.int.bits > 8)
            || body.fields().any(|field| field.shape.parts().into_iter().any(is_aligned))
    };
    match &def.body {
        _ if repr == "packed"
            && contract.reach([&Shape::Named(id)]).types.into_iter().any(needs_alignment) =>
        {
            Some("its codec borrows its fields, which packing would leave unaligned")
        }
        _ if def.repr.is_some() && repr != "align" => Some("the contract gives it a `repr`"),
        Body::Record(_) if is_integer => Some("it is not an enum"),
        Body::Enum(variants) if (is_integer || repr == "C") && variants.is_empty() => {
            Some("it has no variants")
        }
        Body::Enum(variants) if variants.len() > max_variants => Some("it has too many variants"),
        Body::Enum(variants) if repr == "transparent" && variants.len() != 1 => {
            Some("it does not have exactly one variant")
        }
        _ => None,
    }
}
