//! The `runtime` module: a copy of the runtime, so that the crate needs no dependency.

use include_dir::{Dir, File, include_dir};
use quote::quote;

use super::Crate;

/// Each folder's own `mod.rs` lists its modules.
static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/runtime/rust");

pub fn emit(out: &mut Crate<'_>) {
    let has_data = !out.plan.contract.registries.is_empty();
    let always = ["wire", "borrowed", "markers.rs", "payload.rs", "tables.rs"];
    for part in always.into_iter().chain(has_data.then_some("data")) {
        let in_folder = RUNTIME.get_dir(part).into_iter().flat_map(Dir::files);
        in_folder.chain(RUNTIME.get_file(part)).for_each(|file| copy(out, file));
    }
    let data = has_data.then(|| quote! { #[cfg(feature = "data")] pub mod data; });
    let file = quote! {
        //! The runtime, which is the same for every contract.
        #[macro_use]
        pub mod wire;
        #[cfg(feature = "views")]
        #[macro_use]
        pub mod borrowed;
        #data
        #[macro_use]
        mod markers;
        pub mod payload;
        #[macro_use]
        mod tables;
    };
    out.rust_file("runtime", file);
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
