//! The `wire` module: a copy of the runtime, so that the crate needs no dependency.

use quote::quote;

use super::{Crate, names};

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../wire/", $name, ".rs")))),*] };
}

pub fn emit(out: &mut Crate<'_>) {
    let always = sources![
        "buffer",
        "containers",
        "decode",
        "encode",
        "envelope",
        "error",
        "fault",
        "format",
        "limits",
        "packed",
        "payload",
        "reader",
        "scalars",
        "sink",
        "text",
        "varint"
    ];
    let for_views = sources!["arena", "view"];
    for (name, source) in always.iter().chain(&for_views) {
        // This tool may itself have been built from a CRLF checkout.
        out.text_file(&format!("src/wire/{name}.rs"), "//", &source.replace("\r\n", "\n"));
    }
    let modules = always.map(|(name, _)| {
        let (macros, name) =
            ((name == "containers").then(|| quote!(#[macro_use])), names::ident(name));
        quote!(#macros mod #name;)
    });
    let file = quote! {
        //! The wire runtime. What the crate root does not export is for generated code alone.
        #(#modules)*
        #[cfg(feature = "views")]
        mod arena;
        #[cfg(feature = "views")]
        #[macro_use]
        mod view;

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
    };
    out.rust_file("wire", file);
}
