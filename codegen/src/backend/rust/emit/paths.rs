//! Making each path in a file as short as is safe, and importing what that needs.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit_mut::{self, VisitMut};
use syn::{ExprPath, File, Item, Macro, Path, QSelf, TypePath, parse_quote};

use super::items::attributes_of;
use super::names::ident;
use super::tables;

/// The names that emitters write briefly: their module, and whether the prelude has them.
const BRIEF: [(&str, bool, &[&str]); 26] = [
    ("core::option", true, &["Option"]),
    ("core::option::Option", true, &["Some", "None"]),
    ("core::result", true, &["Result"]),
    ("core::result::Result", true, &["Ok", "Err"]),
    ("core::default", true, &["Default"]),
    ("core::convert", true, &["AsRef", "From", "Into", "TryFrom"]),
    ("core::convert", false, &["Infallible"]),
    ("core::marker", false, &["PhantomData"]),
    ("core::num", false, &["NonZero"]),
    ("core::ops", false, &["Range"]),
    ("core::str", false, &["FromStr"]),
    ("alloc::boxed", false, &["Box"]),
    ("alloc::collections", false, &["BTreeMap", "BTreeSet"]),
    ("alloc::string", false, &["String"]),
    ("alloc::vec", false, &["Vec"]),
    (
        "crate",
        false,
        &[
            "Arena",
            "Bounded",
            "Class",
            "Decode",
            "Encode",
            "Error",
            "Limits",
            "Map",
            "PayloadInfo",
            "Records",
            "Set",
            "TextError",
            "UnknownValue",
            "Versioning",
            "View",
        ],
    ),
    (
        "crate::runtime::adapted",
        false,
        &["Across", "AtMost", "Boxed", "BoxedIn", "Bridge", "Narrow", "Present", "Text"],
    ),
    ("crate::runtime::text", false, &["Scan", "Scanner"]),
    ("core::clone", true, &["Clone"]),
    ("crate::runtime::data", false, &["Refers", "Walk"]),
    ("crate::channels", false, &["FrameCodec", "FrameError", "FrameReader", "KeptFrame"]),
    ("crate::runtime::frames::channel", false, &["CRC_TABLE_ROWS", "Sealed"]),
    ("crate::runtime::frames::layout", false, &["Framing", "Layout"]),
    ("crate::runtime::payload", false, &["Payload"]),
    (
        "crate::wire",
        false,
        &["EndToEnd", "Fixed", "Format", "NoValue", "Reader", "Sink", "Trailing", "Writer"],
    ),
    (
        "crate::wire::via",
        false,
        &[
            "Array", "Be", "Each", "EachIn", "Either", "Keyed", "Le", "Maybe", "Plain", "Sole",
            "With",
        ],
    ),
];

/// The modules that hold the contract's names.
const CONTRACT_MODULES: [&str; 6] =
    ["payloads", "types", "views", "pending", "constants", "replaced"];

fn brief(name: &str) -> Option<(&'static str, bool)> {
    let entry = BRIEF.iter().find(|(_, _, names)| names.contains(&name));
    entry.map(|(module, in_prelude, _)| (*module, *in_prelude))
}

/// Rewrites `file`, which is the module at `path`.
pub fn shorten(file: &mut File, path: &str) {
    let top = path.split('/').next().unwrap_or_default();
    let mut starts = Starts::default();
    starts.visit_file_mut(file);
    let mut shortener = Shortener {
        home: if top == "views" { "views" } else { "types" },
        is_at_home: top == "views" || top == "types",
        defined: file.items.iter().filter_map(defined_name).collect(),
        starts: starts.0,
        imports: BTreeMap::new(),
        may_import: true,
    };
    // An import that only a feature's items use would be unused without that feature.
    for conditional in [false, true] {
        shortener.may_import = !conditional;
        for item in &mut file.items {
            if is_conditional(item) == conditional {
                shortener.visit_item_mut(item);
            }
        }
    }
    let imports = shortener.imports.iter().map(|(module, names)| -> Item {
        let module = module.split("::").map(segment);
        match names.iter().map(|name| ident(name)).collect::<Vec<_>>().as_slice() {
            [only] => parse_quote!(use #(#module)::*::#only;),
            names => parse_quote!(use #(#module)::*::{#(#names),*};),
        }
    });
    file.items.splice(..0, imports);
}

/// Lets `visitor` change the start of `path`, and keeps the `>` of a `<T as Trait>` in its place.
pub fn keeping_the_trait(visitor: &mut impl VisitMut, own: &mut Option<QSelf>, path: &mut Path) {
    let after = path.segments.len() - own.as_ref().map_or(0, |own| own.position);
    if let Some(own) = own {
        visitor.visit_qself_mut(own);
    }
    visitor.visit_path_mut(path);
    own.iter_mut().for_each(|own| own.position = path.segments.len() - after);
}

fn segment(name: &str) -> syn::Ident {
    syn::Ident::new(name, proc_macro2::Span::call_site())
}

fn defined_name(item: &Item) -> Option<String> {
    match item {
        Item::Struct(item) => Some(item.ident.to_string()),
        Item::Enum(item) => Some(item.ident.to_string()),
        Item::Type(item) => Some(item.ident.to_string()),
        _ => None,
    }
}

fn is_conditional(item: &mut Item) -> bool {
    attributes_of(item).into_iter().flatten().any(|attribute| attribute.path().is_ident("cfg"))
}

/// The first segment of every path.
#[derive(Default)]
struct Starts(BTreeSet<String>);

impl VisitMut for Starts {
    fn visit_macro_mut(&mut self, call: &mut Macro) {
        tables::visit_arguments(self, call);
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        self.0.extend(path.segments.first().map(|first| first.ident.to_string()));
        visit_mut::visit_path_mut(self, path);
    }
}

struct Shortener {
    /// The module whose types this file names without a prefix.
    home: &'static str,
    /// Whether what this file defines is part of that module.
    is_at_home: bool,
    defined: BTreeSet<String>,
    starts: BTreeSet<String>,
    imports: BTreeMap<String, BTreeSet<String>>,
    may_import: bool,
}

impl Shortener {
    /// Returns whether `name` is now imported.
    fn import(&mut self, module: &str, name: &str) -> bool {
        if self.may_import {
            self.imports.entry(module.into()).or_default().insert(name.into());
        }
        self.imports.get(module).is_some_and(|names| names.contains(name))
    }

    /// How many segments to drop from `crate::module::name`.
    fn spare_segments(&mut self, module: &str, name: &str) -> usize {
        let is_own = self.is_at_home && self.defined.contains(name);
        let is_taken =
            self.defined.contains(name) || (brief(name).is_some() && self.starts.contains(name));
        if module == self.home
            && (is_own || (!is_taken && self.import(&format!("crate::{module}"), name)))
        {
            2
        } else {
            usize::from(self.import("crate", module))
        }
    }
}

impl VisitMut for Shortener {
    fn visit_macro_mut(&mut self, call: &mut Macro) {
        tables::visit_arguments(self, call);
    }

    fn visit_type_path_mut(&mut self, path: &mut TypePath) {
        keeping_the_trait(self, &mut path.qself, &mut path.path);
    }

    fn visit_expr_path_mut(&mut self, path: &mut ExprPath) {
        keeping_the_trait(self, &mut path.qself, &mut path.path);
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        visit_mut::visit_path_mut(self, path);
        let names: Vec<String> =
            path.segments.iter().take(3).map(|segment| segment.ident.to_string()).collect();
        let mut spare = 0;
        let mut prefix = None;
        match names.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["self", _, ..] => spare = 1,
            ["crate", module, name] if CONTRACT_MODULES.contains(&module) => {
                spare = self.spare_segments(module, name);
            }
            [name, ..] if let Some((module, in_prelude)) = brief(name) => {
                let is_brief =
                    !self.defined.contains(name) && (in_prelude || self.import(module, name));
                prefix = (!is_brief).then_some(module);
            }
            _ => return,
        }
        let prefix = prefix.into_iter().flat_map(|module| module.split("::"));
        let kept = std::mem::take(&mut path.segments).into_iter().skip(spare);
        path.segments = prefix.map(|name| segment(name).into()).chain(kept).collect();
    }
}
