//! The `runtime` module: a copy of the runtime, so that the crate needs no dependency.

use include_dir::{Dir, File, include_dir};
use quote::quote;
use syn::{Item, ItemMod};

use super::Crate;

/// Each folder's own `mod.rs` lists its modules.
static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/runtime/rust");

pub fn emit(out: &mut Crate<'_>) {
    let has_data = !out.plan.contract.registries.is_empty();
    let is_wanted = |part: &ItemMod| part.ident != "tests" && (has_data || part.ident != "data");
    let parts: Vec<_> = parts().filter(is_wanted).collect();
    for name in parts.iter().map(|part| part.ident.to_string()) {
        let in_folder = RUNTIME.get_dir(&name).into_iter().flat_map(Dir::files);
        in_folder.chain(RUNTIME.get_file(name + ".rs")).for_each(|file| copy(out, file));
    }
    let file = quote! {
        //! The runtime, which is the same for every contract.
        #(#parts)*
    };
    out.rust_file("runtime", file);
}

/// The runtime's modules. One that our own tests also compile is left to its feature alone.
fn parts() -> impl Iterator<Item = ItemMod> {
    let mut list = include_str!("../../../runtime/rust/mod.rs").to_owned();
    for feature in ["views", "data"].map(|name| format!("feature = {name:?}")) {
        list = list.replace(&format!("any(test, {feature})"), &feature);
    }
    let items = syn::parse_file(&list).expect("this crate compiles it").items.into_iter();
    items.filter_map(|item| if let Item::Mod(part) = item { Some(part) } else { None })
}

fn copy(out: &mut Crate<'_>, file: &File<'_>) {
    // An editor may have left files of its own in the checkout, which may also have CRLF.
    let Some(module) = file.path().to_str().and_then(|path| path.strip_suffix(".rs")) else {
        return;
    };
    let source = String::from_utf8_lossy(file.contents()).replace("\r\n", "\n");
    let module = module.strip_suffix("/mod").unwrap_or(module);
    out.text_file(&format!("src/runtime/{module}.rs"), "//", &source);
}
