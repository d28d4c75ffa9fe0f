//! The `runtime` module: a copy of the runtime, so that the crate needs no dependency.

use std::collections::BTreeSet;

use include_dir::{Dir, include_dir};
use quote::{ToTokens, quote};
use syn::{Attribute, Item, ItemMod};

use super::{Crate, Plan};
use crate::backend::rust::uses::Uses;
use crate::contract::{Checked, RESULT_CASES};

/// Each folder's own `mod.rs` lists its modules.
static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/runtime/rust");

pub fn emit(out: &mut Crate<'_>) {
    let uses = &out.plan.uses;
    let folder = if out.plan.uses.heap { "" } else { "no_alloc/" };
    let mut parts = modules(&source(out.plan, &format!("{folder}mod.rs")));
    parts.retain(|part| is_needed(&part.ident.to_string(), uses));
    for part in &mut parts {
        if part.content.take().is_some() {
            out.rust_file(&format!("runtime/{}", part.ident), members(&out.plan.contract));
        } else {
            copy(out, folder, part, "runtime");
        }
        part.attrs.retain(|it| !it.path().is_ident("path") && !it.path().is_ident("doc"));
    }
    let file = quote! {
        //! The parts of the runtime that this contract needs.
        #(#parts)*
    };
    out.rust_file("runtime", file);
}

fn is_needed(part: &str, uses: &Uses) -> bool {
    match part {
        "no_alloc" | "tests" => false,
        "adapted" => uses.adapted,
        "bounded" => uses.bounds,
        "bounded_references" => uses.bounds && uses.registries,
        "data" => uses.ron,
        "frames" | "frame_errors" | "frame_heap" | "frame_lists" => uses.channels,
        "repr" | "repr_defmt" => uses.reprs,
        "serde_bounded" => uses.serde_adapters_in_bounds,
        "serde_fixed" => uses.serde_fixed_width,
        "serde_text" => uses.serde_text,
        "set_view" => uses.set_views,
        "text" => uses.text,
        _ => true,
    }
}

/// The one part that depends on the contract: the names that a `Copy` error has as numbers.
fn members(contract: &Checked) -> proc_macro2::TokenStream {
    let bodies = || contract.types.iter().map(|def| &def.body);
    let variants = bodies().flat_map(|body| body.variants()).map(|variant| &variant.item);
    let items = bodies().flat_map(|body| body.fields()).map(|field| &field.item).chain(variants);
    let shapes = contract.written_shapes().flat_map(|(shape, ..)| shape.parts());
    let positions = 0..shapes.map(|part| part.children().len()).max().unwrap_or(0);
    let names: BTreeSet<_> = (items.map(|item| item.name.clone()))
        .chain(RESULT_CASES.into_iter().chain(["key", "value"]).map(String::from))
        .chain(positions.map(|position| position.to_string()))
        .collect();
    quote! {
        //! The steps that the path in an error may take.

        /// In order, so that a name is soon found.
        pub const NAMES: &[&str] = &[#(#names),*];
    }
}

/// A file's text. What our own tests compile too is left to its feature alone, if it has one.
fn source(plan: &Plan, path: &str) -> String {
    let file = RUNTIME.get_file(path).expect("this crate compiles it");
    // The checkout may have CRLF.
    let source = String::from_utf8_lossy(file.contents()).replace("\r\n", "\n");
    let features = ["alloc", "views", "data", "serde"].map(|name| format!("feature = {name:?}"));
    let source = features.iter().fold(source.replace("#[cfg(test)]\n", ""), |source, feature| {
        source.replace(&format!("any(test, {feature})"), feature)
    });
    let settled = plan.package.features.settled.iter();
    let source = settled.fold(source, |source, (name, is_on)| {
        source.replace(&format!("feature = {name:?}"), &is_on.to_string())
    });
    source.split_inclusive('\n').filter(|line| line.trim() != "#[cfg(true)]").collect()
}

/// Those that the contract has not turned off.
fn modules(source: &str) -> Vec<ItemMod> {
    let items = syn::parse_file(source).expect("this crate compiles it").items.into_iter();
    let parts = items.filter_map(|item| if let Item::Mod(part) = item { Some(part) } else { None });
    let is_off = |attribute: &Attribute| {
        attribute.meta.require_list().is_ok_and(|list| list.tokens.to_string() == "false")
    };
    parts.filter(|part| !part.attrs.iter().any(is_off)).collect()
}

/// Copies `module`, which the `mod.rs` of `folder` declares, to be a child of `parent`.
fn copy(out: &mut Crate<'_>, folder: &str, module: &ItemMod, parent: &str) {
    let path = file_of(module, folder);
    let name = format!("{parent}/{}", module.ident);
    let text = source(out.plan, &path);
    if let Some(folder) = path.strip_suffix("mod.rs") {
        modules(&text).iter().for_each(|child| copy(out, folder, child, &name));
    }
    // The copy of a shared file lies where Rust looks for it anyway.
    let text: String =
        text.split_inclusive('\n').filter(|line| !line.starts_with("#[path")).collect();
    out.source_file(&name, text);
}

fn file_of(module: &ItemMod, folder: &str) -> String {
    let mut pairs = module.attrs.iter().filter_map(|it| it.meta.require_name_value().ok());
    if let Some(shared) = pairs.find(|pair| pair.path.is_ident("path")) {
        // Each leads up to the runtime's root first.
        let path = shared.value.to_token_stream().to_string();
        return path.trim_matches('"').trim_start_matches("../").into();
    }
    let name = format!("{folder}{}", module.ident);
    if RUNTIME.get_dir(&name).is_some() { name + "/mod.rs" } else { name + ".rs" }
}
