//! Making each path in a generated file as short as is safe, and adding the imports that this
//! needs.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit_mut::{self, VisitMut};
use syn::{ExprPath, File, Item, Macro, Path, QSelf, TypePath, parse_quote};

use super::names::ident;
use super::table_macros;
use crate::backend::rust::meta::attributes_of;

/// The names from the standard library and the runtime that the generator writes without a path,
/// such as `Option`. Each entry is a module, whether the prelude exports the names, and the names
/// from that module.
const SHORT_NAMES: [(&str, bool, &[&str]); 32] = [
    ("core::option", true, &["Option"]),
    ("core::option::Option", true, &["Some", "None"]),
    ("core::result", true, &["Result"]),
    ("core::result::Result", true, &["Ok", "Err"]),
    ("core::default", true, &["Default"]),
    ("core::convert", true, &["AsRef", "From", "Into", "TryFrom"]),
    ("core::convert", false, &["Infallible"]),
    ("core::marker", true, &["Sized"]),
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
            "BigEndian",
            "Bounded",
            "Class",
            "Decode",
            "Encode",
            "Error",
            "Limits",
            "LittleEndian",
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
        &[
            "Across", "AtMost", "Attempt", "Boxed", "BoxedIn", "Bridge", "Narrow", "Present",
            "Refusal", "Text",
        ],
    ),
    ("crate::runtime::text", false, &["Scan", "Scanner"]),
    ("core::clone", true, &["Clone"]),
    ("crate::runtime::data", false, &["Refers", "Walk"]),
    ("crate::channels", false, &["FrameCodec", "FrameError", "FrameReader", "KeptFrame"]),
    ("crate::runtime::frames::channel", false, &["CRC_TABLE_ROWS", "Sealed"]),
    ("crate::runtime::frames::layout", false, &["Framing", "Layout"]),
    (
        "crate::services",
        false,
        &[
            "AsyncSubscription",
            "ClientError",
            "Dispatched",
            "KeptValue",
            "PendingReply",
            "ServedBy",
            "Subscription",
        ],
    ),
    ("crate::runtime::rpc_header", false, &["Width"]),
    ("crate::runtime::services::description", false, &["CallRow", "Route", "TopicRow"]),
    ("crate::runtime::services::frame_format", false, &["FrameFormat", "Protocol"]),
    ("crate::runtime::services::own_header", false, &["HeaderField", "OwnFrame", "OwnHeader"]),
    ("crate::runtime::payload", false, &["Payload"]),
    (
        "crate::wire",
        false,
        &[
            "EndToEnd",
            "Fixed",
            "Format",
            "MemoryCost",
            "NoValue",
            "Reader",
            "Sink",
            "Trailing",
            "Writer",
        ],
    ),
    (
        "crate::wire::adapters",
        false,
        &[
            "Array", "Be", "Each", "EachIn", "Either", "Keyed", "Le", "Maybe", "Plain", "Sole",
            "With",
        ],
    ),
];

/// The generated modules whose items take their names from the contract. A path into one of them,
/// such as `crate::types::Node`, is shortened where that is safe.
const CONTRACT_MODULES: [&str; 6] =
    ["payloads", "types", "views", "pending", "constants", "replaced"];

fn module_of_short_name(name: &str) -> Option<(&'static str, bool)> {
    let entry = SHORT_NAMES.iter().find(|(_, _, names)| names.contains(&name));
    entry.map(|(module, in_prelude, _)| (*module, *in_prelude))
}

/// Shortens the paths in `file` and adds its imports. `path` is the file's module, such as
/// `types/node`.
pub fn shorten(file: &mut File, path: &str) {
    let top = path.split('/').next().unwrap_or_default();
    let mut starts = PathStarts::default();
    starts.visit_file_mut(file);
    let mut shortener = Shortener {
        home: if top == "views" { "views" } else { "types" },
        is_at_home: top == "views" || top == "types",
        defined: file.items.iter().filter_map(defined_name).collect(),
        starts: starts.0,
        imports: BTreeMap::new(),
        may_import: true,
    };
    // Visit items with a `cfg` last, and add no imports for them: such an import would be unused
    // when the feature is off.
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

/// Visits a path that may be qualified, as `<T as Trait>::item` is. `visitor` may add or remove
/// segments at the start of `path`, so this updates `qself.position` to keep the `>` after the
/// trait's name.
pub fn visit_qualified_path(
    visitor: &mut impl VisitMut,
    qself: &mut Option<QSelf>,
    path: &mut Path,
) {
    let after = path.segments.len() - qself.as_ref().map_or(0, |qself| qself.position);
    if let Some(qself) = qself {
        visitor.visit_qself_mut(qself);
    }
    visitor.visit_path_mut(path);
    qself.iter_mut().for_each(|qself| qself.position = path.segments.len() - after);
}

fn segment(name: &str) -> syn::Ident {
    syn::Ident::new(name, proc_macro2::Span::call_site())
}

fn defined_name(item: &Item) -> Option<String> {
    match item {
        Item::Struct(item) => Some(item.ident.to_string()),
        Item::Enum(item) => Some(item.ident.to_string()),
        Item::Trait(item) => Some(item.ident.to_string()),
        Item::Type(item) => Some(item.ident.to_string()),
        _ => None,
    }
}

fn is_conditional(item: &mut Item) -> bool {
    attributes_of(item).into_iter().flatten().any(|attribute| attribute.path().is_ident("cfg"))
}

/// Collects the first segment of every path in a file.
#[derive(Default)]
struct PathStarts(BTreeSet<String>);

impl VisitMut for PathStarts {
    fn visit_macro_mut(&mut self, call: &mut Macro) {
        table_macros::visit_arguments(self, call);
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        self.0.extend(path.segments.first().map(|first| first.ident.to_string()));
        visit_mut::visit_path_mut(self, path);
    }
}

struct Shortener {
    /// The generated module, `types` or `views`, from which this file may import the contract's
    /// types by name. If it is `types`, the file writes `Node` for the owned type and `views::Node`
    /// for its view.
    home: &'static str,
    /// Whether this file is inside the module that the field `home` names, `types` or `views`.
    is_at_home: bool,
    defined: BTreeSet<String>,
    starts: BTreeSet<String>,
    imports: BTreeMap<String, BTreeSet<String>>,
    may_import: bool,
}

impl Shortener {
    /// Imports `name` from `module` if new imports are allowed. Returns whether the file has that
    /// import.
    fn import(&mut self, module: &str, name: &str) -> bool {
        if self.may_import {
            self.imports.entry(module.into()).or_default().insert(name.into());
        }
        self.imports.get(module).is_some_and(|names| names.contains(name))
    }

    /// Returns how many leading segments can be dropped from the path `crate::module::name`, and
    /// adds the import that the shorter path needs.
    fn spare_segments(&mut self, module: &str, name: &str) -> usize {
        let is_own = self.is_at_home && self.defined.contains(name);
        let is_taken = self.defined.contains(name)
            || (module_of_short_name(name).is_some() && self.starts.contains(name));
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
        table_macros::visit_arguments(self, call);
    }

    fn visit_type_path_mut(&mut self, path: &mut TypePath) {
        visit_qualified_path(self, &mut path.qself, &mut path.path);
    }

    fn visit_expr_path_mut(&mut self, path: &mut ExprPath) {
        visit_qualified_path(self, &mut path.qself, &mut path.path);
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
            [name, ..] if let Some((module, in_prelude)) = module_of_short_name(name) => {
                let stays_short =
                    !self.defined.contains(name) && (in_prelude || self.import(module, name));
                prefix = (!stays_short).then_some(module);
            }
            _ => return,
        }
        let prefix = prefix.into_iter().flat_map(|module| module.split("::"));
        let kept = std::mem::take(&mut path.segments).into_iter().skip(spare);
        path.segments = prefix.map(|name| segment(name).into()).chain(kept).collect();
    }
}
