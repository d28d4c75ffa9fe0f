//! The `runtime` module: a copy of the runtime, so that the crate needs no dependency.

use include_dir::{Dir, File, include_dir};
use quote::quote;
use syn::{Item, ItemMod};

use super::Crate;
use crate::backend::rust::uses::Uses;

/// Each folder's own `mod.rs` lists its modules.
static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/runtime/rust");

pub fn emit(out: &mut Crate<'_>) {
    let parts: Vec<_> =
        parts().filter(|part| is_needed(&part.ident.to_string(), &out.plan.uses)).collect();
    for name in parts.iter().map(|part| part.ident.to_string()) {
        let in_folder = RUNTIME.get_dir(&name).into_iter().flat_map(Dir::files);
        in_folder.chain(RUNTIME.get_file(name + ".rs")).for_each(|file| copy(out, file));
    }
    let file = quote! {
        //! The parts of the runtime that this contract needs.
        #(#parts)*
    };
    out.rust_file("runtime", file);
}

fn is_needed(part: &str, uses: &Uses) -> bool {
    match part {
        "tests" => false,
        "bounded" => uses.bounds,
        "bounded_references" => uses.bounds && uses.registries,
        "data" => uses.registries,
        "repr" => uses.reprs,
        "serde_bounded" => uses.serde_adapters_in_bounds,
        "serde_fixed" => uses.serde_fixed_width,
        "set_view" => uses.set_views,
        _ => true,
    }
}

/// What our own tests compile too is left to its feature alone, if it has one.
fn without_test_conditions(source: &str) -> String {
    // The checkout may have CRLF.
    let source = source.replace("\r\n", "\n").replace("#[cfg(test)]\n", "");
    let features = ["views", "data", "serde"].map(|name| format!("feature = {name:?}"));
    features
        .iter()
        .fold(source, |source, feature| source.replace(&format!("any(test, {feature})"), feature))
}

/// The runtime's modules.
fn parts() -> impl Iterator<Item = ItemMod> {
    let list = without_test_conditions(include_str!("../../../runtime/rust/mod.rs"));
    let items = syn::parse_file(&list).expect("this crate compiles it").items.into_iter();
    items.filter_map(|item| if let Item::Mod(part) = item { Some(part) } else { None })
}

fn copy(out: &mut Crate<'_>, file: &File<'_>) {
    // An editor may have left files of its own in the checkout.
    let Some(module) = file.path().to_str().and_then(|path| path.strip_suffix(".rs")) else {
        return;
    };
    let source = without_test_conditions(&String::from_utf8_lossy(file.contents()));
    let module = module.strip_suffix("/mod").unwrap_or(module);
    out.text_file(&format!("src/runtime/{module}.rs"), "//", &source);
}
