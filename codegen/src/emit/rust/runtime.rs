//! The `wire` module: a copy of the runtime, so that the crate needs no dependency.

use quote::quote;

use super::{Crate, names};

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../wire/", $name, ".rs")))),*] };
}

pub fn emit(out: &mut Crate<'_>) {
    // The modules with macros come first, since those are in scope only after them.
    let always = sources![
        "entries",
        "containers",
        "appender",
        "buffer",
        "decode",
        "depth",
        "encode",
        "envelope",
        "error",
        "fault",
        "format",
        "heap",
        "limits",
        "memory",
        "packed",
        "payload",
        "reader",
        "scalars",
        "short",
        "sink",
        "slots",
        "text",
        "unread",
        "varint"
    ];
    let for_views = sources!["arena", "view"];
    let for_data = sources!["document", "locate", "references", "registry", "ron_name"];
    let for_data = if out.contract.registries.is_empty() { &[][..] } else { &for_data };
    for (name, source) in always.iter().chain(&for_views).chain(for_data) {
        // This tool may itself have been built from a CRLF checkout.
        out.text_file(&format!("src/wire/{name}.rs"), "//", &source.replace("\r\n", "\n"));
    }
    let modules = always.map(|(name, _)| {
        let (macros, name) = (
            ["entries", "containers"].contains(&name).then(|| quote!(#[macro_use])),
            names::ident(name),
        );
        quote!(#macros mod #name;)
    });
    let data_modules = for_data.iter().map(|(name, _)| names::ident(name));
    let data_exports = (!for_data.is_empty()).then(|| quote! {
    #[cfg(feature = "data")]
    pub use self::{document::{Document, Fault}, references::{Reference, Refers, Walk, references}, registry::{Registry, load_registry}};
});
    let file = quote! {
        //! The wire runtime. What the crate root does not export is for generated code alone.
        #(#modules)*
        #[cfg(feature = "views")]
        mod arena;
        #[cfg(feature = "views")]
        #[macro_use]
        mod view;
        #(#[cfg(feature = "data")] mod #data_modules;)*

        pub use self::decode::Decode;
        pub use self::encode::Encode;
        pub use self::envelope::{encode_at, peek_version};
        pub use self::error::{Error, ErrorKind};
        pub use self::format::Format;
        pub use self::limits::Limits;
        pub use self::packed::{Packed, Records, pack_all, unpack};
        pub use self::payload::{Class, PayloadInfo, Versioning};
        pub use self::reader::Reader;
        pub use self::sink::Sink;
        #[cfg(feature = "views")]
        pub use self::{arena::Arena, view::{Map, View}};
        #data_exports

        /// Whether to leave out the quick paths, for smaller code.
        const COMPACT: bool = cfg!(any(feature = "compact", target_os = "none"));
    };
    out.rust_file("wire", file);
}
