//! Making the files of a crate into those of a module, which may lie anywhere in the user's crate.

use proc_macro2::{Ident, Span};
use syn::visit_mut::{self, VisitMut};
use syn::{ExprPath, File, Item, ItemUse, Macro, Path, TypePath, UseTree, parse_quote};

use super::items::attributes_of;
use super::paths::keeping_the_trait;
use super::verbatim::parse;
use super::{Plan, tables};
use crate::backend::rust::meta;

/// The root's file, which also has the place of `lib`.
pub const ROOT: &str = "mod";

/// What no crate warns of in its public API, and lints that the user's crate may have chosen.
const ALLOWED: [&str; 14] = [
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

/// The path to the root from the file of a type or payload, for where a path is written as text.
pub fn root_from_a_grandchild(plan: &Plan) -> &'static str {
    if plan.package.is_module { "super::super" } else { "crate" }
}

/// Rewrites `file`, which is the module at `path`.
pub fn adapt(plan: &Plan, file: &mut File, path: &str) {
    if path == ROOT {
        return adapt_root(file);
    }
    let depth = path.split('/').count();
    Relocator { depth }.visit_file_mut(file);
    if depth == 1 {
        let own = file.attrs.iter().filter(|it| it.path().is_ident("allow"));
        let own = own.flat_map(|it| meta::arguments(&it.meta)).flatten();
        let own: Vec<_> = own.map(|lint| meta::name(&lint)).collect();
        let is_new = |lint: &&&str| !own.iter().any(|other| other == **lint);
        let lints = ALLOWED.iter().chain(&plan.allowed_lints).filter(is_new).map(parse);
        file.attrs.push(parse_quote!(#![allow(#(#lints),*)]));
    }
}

/// `include!` takes no inner attributes, and what rustfmt changed would be drift.
fn adapt_root(file: &mut File) {
    file.attrs.clear();
    for item in &mut file.items {
        let is_export = matches!(item, Item::Use(_));
        let Some(attributes) = attributes_of(item) else { continue };
        attributes.push(parse_quote!(#[rustfmt::skip]));
        if is_export {
            attributes.push(parse_quote!(#[allow(unreachable_pub, unused_imports)]));
        }
    }
}

/// Declares the standard crates that `text` names. Only a crate's root could do so for all files.
pub fn declare_crates(plan: &Plan, text: &mut String) {
    let features = &plan.package.features;
    let crates = [
        ("alloc", plan.uses.heap || features.may_be_on("alloc")),
        ("std", plan.uses.std || plan.features_with_std().next().is_some()),
    ];
    for (name, _) in crates.into_iter().filter(|(_, is_linked)| *is_linked) {
        let starts_a_path = |(at, _): (usize, &str)| {
            !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == ':')
        };
        let is_a_child = text.contains(&format!("mod {name};\n"));
        if !is_a_child && text.match_indices(&format!("{name}::")).any(starts_a_path) {
            *text += &format!("\nextern crate {name};\n");
        }
    }
}

/// Puts a `super` for each level in place of `crate`.
struct Relocator {
    depth: usize,
}

fn parent() -> Ident {
    Ident::new("super", Span::call_site())
}

impl VisitMut for Relocator {
    fn visit_macro_mut(&mut self, call: &mut Macro) {
        tables::visit_arguments(self, call);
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
        keeping_the_trait(self, &mut path.qself, &mut path.path);
    }

    fn visit_expr_path_mut(&mut self, path: &mut ExprPath) {
        keeping_the_trait(self, &mut path.qself, &mut path.path);
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        visit_mut::visit_path_mut(self, path);
        if path.segments.first().is_some_and(|first| first.ident == "crate") {
            let rest = std::mem::take(&mut path.segments).into_iter().skip(1);
            path.segments = (0..self.depth).map(|_| parent().into()).chain(rest).collect();
        }
    }
}
