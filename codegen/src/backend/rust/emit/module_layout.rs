//! Adapts generated Rust for `"layout": "module"`, where the code is a module at any depth in the
//! user's crate instead of a crate of its own.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, ExprPath, File, Item, ItemUse, LitStr, Macro, Meta, Path, TypePath, UseTree,
    parse_quote,
};

use super::short_paths::visit_qualified_path;
use super::verbatim::parse;
use super::{CratePlan, table_macros};
use crate::backend::rust::meta::{self, attributes_of};

/// The name of a generated module's root file, which takes the place of a crate's `lib`.
pub const ROOT: &str = "mod";

/// The lints that a generated module allows. Some fire only on items that are not public API, as a
/// module's may not be. The others are strict lints that the user's crate may have turned on.
const ALLOWED_LINTS: [&str; 14] = [
    "dead_code",
    "missing_docs",
    "unreachable_pub",
    "unused_extern_crates",
    "unused_imports",
    "clippy::box_collection",
    "clippy::enum_variant_names",
    "clippy::module_inception",
    "clippy::pedantic",
    "clippy::redundant_allocation",
    "clippy::result_unit_err",
    "clippy::upper_case_acronyms",
    "clippy::vec_box",
    "clippy::wrong_self_convention",
];

/// Returns the path to the generated root from the file of a type, payload or channel. It is for
/// paths inside strings, which [`adapt`] does not rewrite.
pub fn root_path(plan: &CratePlan) -> &'static str {
    if plan.package.is_module { "super::super" } else { "crate" }
}

/// Makes the `crate::` paths in `file` relative, and allows the lints that a module may trip.
/// `path` is the file's module, such as `types/node`.
pub fn adapt(plan: &CratePlan, file: &mut File, path: &str) {
    if path == ROOT {
        return adapt_root(file);
    }
    let depth = path.split('/').count();
    Relocator { depth }.visit_file_mut(file);
    if depth == 1 {
        let allowed = file.attrs.iter().filter(|it| it.path().is_ident("allow"));
        let allowed = allowed.flat_map(|it| meta::arguments(&it.meta)).flatten();
        let allowed: Vec<_> = allowed.map(|lint| meta::name(&lint)).collect();
        let is_new = |lint: &&&str| !allowed.iter().any(|other| other == **lint);
        let lints = ALLOWED_LINTS.iter().chain(&plan.allowed_lints).filter(is_new).map(parse);
        file.attrs.push(parse_quote!(#![allow(#(#lints),*)]));
    }
}

/// Removes the root file's inner attributes, which `include!` refuses. Also keeps rustfmt off its
/// items, since reformatted files would fail the check that generated code is up to date.
fn adapt_root(file: &mut File) {
    file.attrs.clear();
    for item in &mut file.items {
        let allow = match item {
            Item::Use(_) => Some(parse_quote!(#[allow(unreachable_pub, unused_imports)])),
            Item::Const(_) => Some(parse_quote!(#[allow(dead_code, unreachable_pub)])),
            _ => None,
        };
        let Some(attributes) = attributes_of(item) else { continue };
        attributes.push(parse_quote!(#[rustfmt::skip]));
        attributes.extend::<Option<Attribute>>(allow);
    }
}

/// Returns the `extern crate` lines to append to the generated module at `path`. `file` is called
/// for the module's syntax tree, if that is needed.
///
/// Only a crate's root can declare `alloc` or `std` for all files. So when the output is a module
/// of the user's crate, each file declares the ones that it uses.
pub fn crate_declarations(plan: &CratePlan, path: &str, file: impl FnOnce() -> File) -> String {
    let has_alloc = plan.runtime().may_link_alloc(&plan.package.features);
    let has_std = plan.requires.std || plan.features_with_std().next().is_some();
    let mut crates = Vec::from_iter(has_alloc.then_some("alloc"));
    crates.extend(has_std.then_some("std"));
    if !plan.package.is_module || path == ROOT || crates.is_empty() {
        return String::new();
    }
    let mut file = file();
    let mut roots = PathRoots::default();
    roots.visit_file_mut(&mut file);
    // A user's macro or attribute with arguments that cannot be parsed may use `alloc` or `std`
    // unseen. The runtime's macros and attributes never do.
    let may_hide_path = roots.has_unknown_syntax && !path.starts_with("runtime/");
    crates.retain(|name| {
        let is_child = |item: &Item| matches!(item, Item::Mod(child) if child.ident == name);
        (may_hide_path || roots.names.contains(*name)) && !file.items.iter().any(is_child)
    });
    crates.iter().map(|name| format!("\nextern crate {name};\n")).collect()
}

/// Collects the crate or module that each path in a file starts from.
#[derive(Default)]
struct PathRoots {
    names: BTreeSet<String>,
    /// Whether some macro or attribute has arguments that are not expressions, and so may hide a
    /// path.
    has_unknown_syntax: bool,
    is_in_attribute: bool,
}

impl PathRoots {
    fn visit_arguments(&mut self, arguments: &TokenStream) {
        match syn::parse2(quote!([#arguments])) {
            Ok(mut array) => self.visit_expr_mut(&mut array),
            Err(_) => self.has_unknown_syntax = true,
        }
    }
}

impl VisitMut for PathRoots {
    fn visit_path_mut(&mut self, path: &mut Path) {
        if path.leading_colon.is_none() && path.segments.len() > 1 {
            self.names.insert(path.segments[0].ident.to_string());
        }
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_item_use_mut(&mut self, item: &mut ItemUse) {
        if let UseTree::Path(path) = &item.tree {
            self.names.insert(path.ident.to_string());
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.visit_path_mut(&mut call.path);
        // Skip the body of a `macro_rules!` definition, since its paths are resolved where the
        // macro is called.
        if !call.path.is_ident("macro_rules") {
            self.visit_arguments(&call.tokens);
        }
    }

    fn visit_attribute_mut(&mut self, attribute: &mut Attribute) {
        if let Meta::List(list) = &attribute.meta {
            self.is_in_attribute = true;
            self.visit_arguments(&list.tokens);
            self.is_in_attribute = false;
        }
    }

    fn visit_lit_str_mut(&mut self, text: &mut LitStr) {
        // Serde takes paths as strings, as in `with = "alloc::vec::Vec<T>"`.
        if self.is_in_attribute
            && let Ok(mut path) = text.parse()
        {
            self.visit_type_mut(&mut path);
        }
    }
}

/// Replaces `crate` at the start of each path with `super`, repeated `depth` times.
struct Relocator {
    depth: usize,
}

fn parent() -> Ident {
    Ident::new("super", Span::call_site())
}

impl VisitMut for Relocator {
    fn visit_macro_mut(&mut self, call: &mut Macro) {
        table_macros::visit_arguments(self, call);
    }

    fn visit_item_use_mut(&mut self, item: &mut ItemUse) {
        if let UseTree::Path(path) = &item.tree
            && path.ident == "crate"
        {
            let parents = vec![parent(); self.depth];
            let rest = &path.tree;
            item.tree = parse_quote!(#(#parents::)* #rest);
        }
    }

    fn visit_type_path_mut(&mut self, path: &mut TypePath) {
        visit_qualified_path(self, &mut path.qself, &mut path.path);
    }

    fn visit_expr_path_mut(&mut self, path: &mut ExprPath) {
        visit_qualified_path(self, &mut path.qself, &mut path.path);
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        visit_mut::visit_path_mut(self, path);
        if path.segments.first().is_some_and(|first| first.ident == "crate") {
            let rest = std::mem::take(&mut path.segments).into_iter().skip(1);
            path.segments = (0..self.depth).map(|_| parent().into()).chain(rest).collect();
        }
    }
}
