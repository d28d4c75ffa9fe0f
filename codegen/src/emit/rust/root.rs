//! The crate root.

use quote::quote;

use super::Crate;
use super::print::Doc;

/// How deep rustc recurses unless a crate asks for more.
const USUAL_RECURSION_LIMIT: usize = 128;

pub fn emit(out: &mut Crate<'_>, has_builders: bool) {
    let contract = out.contract;
    let (name, version) = (&contract.item.name, &contract.version);
    let doc = Doc::written(&contract.item.doc).and(&format!(
        "The types and postcard codecs of contract `{name}` {version}. Start from `payloads`, \
         which has a module for each message."
    ));
    let doc = doc.inner();
    let deepest = contract.types.iter().map(|def| def.facts.compiler_depth).max();
    let limit = (deepest.unwrap_or(0) + 32).next_power_of_two();
    let limit = (limit > USUAL_RECURSION_LIMIT).then(|| limit.to_string()).into_iter();
    let builders = has_builders.then(|| {
        quote!(
            pub mod builders;
        )
    });
    let pending = (!contract.pending.is_empty()).then(|| {
        quote!(
            pub mod pending;
        )
    });
    let (std, registries) = (!contract.registries.is_empty())
        .then(|| {
            (
                quote!(
                    #[cfg(feature = "data")]
                    extern crate std;
                ),
                quote!(
                    pub mod registries;
                ),
            )
        })
        .unzip();
    let file = quote! {
        #doc
        #![no_std]
        #![deny(unsafe_code)]
        #(#![recursion_limit = #limit])*

        extern crate alloc;
        #std

        #[macro_use]
        mod runtime;

        #builders
        pub mod payloads;
        #pending
        #registries
        pub mod types;
        #[cfg(feature = "views")]
        pub mod views;

        #[cfg(feature = "views")]
        pub use self::runtime::borrowed::{Arena, Map, View};
        pub use self::runtime::payload::{Class, PayloadInfo, Versioning};
        #[doc(hidden)]
        pub use self::runtime::wire;
        #[doc(inline)]
        pub use self::runtime::wire::{Decode, Encode, Error, ErrorKind, Limits, Records};
    };
    out.rust_file("lib", file);
}
