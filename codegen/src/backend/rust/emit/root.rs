//! The crate root.

use quote::quote;

use super::doc::Doc;
use super::signatures::needs_alloc;
use super::verbatim::parse;
use super::{Crate, module, names};

pub fn emit(out: &mut Crate<'_>, has_builders: bool) {
    let contract = &*out.plan.contract;
    let name = &contract.item.name;
    let version = &contract.version;
    let doc = Doc::written(&contract.item.doc).and(&format!(
        "The types and postcard codecs of contract `{name}` {version}. Start from `payloads`, \
         which has a module for each message."
    ));
    let doc = doc.inner();
    let limit = out.plan.recursion_limit.iter().map(usize::to_string);
    let lints = out.plan.allowed_lints.iter().map(parse);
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
    let has_registries = !contract.registries.is_empty();
    let uses = &out.plan.uses;
    let features = out.plan.features_with_std();
    let with_std = (!uses.std).then(|| quote!(#[cfg(any(#(feature = #features),*))]));
    let std = quote!(#with_std extern crate std;);
    let channels = uses.channels.then(|| names::ident("channels")).into_iter();
    let data = uses.ron_for_any_type.then(|| names::ident("data")).into_iter();
    let replaced = out.plan.substitutes.replacements().next().map(|_| names::ident("replaced"));
    let replaced = replaced.into_iter();
    let registries = has_registries.then(|| names::ident("registries")).into_iter();
    let constants = (!contract.constants.is_empty()).then(|| names::ident("constants")).into_iter();
    // Only a contract that needs these has them, so that they hide none of another's own names.
    let exports = [
        (
            uses.bounds && uses.heap,
            quote!(
                #[cfg(feature = "views")]
                pub use self::runtime::bounded::Bounded;
            ),
        ),
        (
            uses.reprs,
            quote!(
                pub use self::runtime::repr::UnknownValue;
            ),
        ),
        (
            uses.set_views,
            quote!(
                #[cfg(feature = "views")]
                pub use self::runtime::set_view::Set;
            ),
        ),
        (
            uses.text,
            quote!(
                pub use self::runtime::text::TextError;
            ),
        ),
        (
            uses.bounds,
            quote!(
                pub use heapless;
            ),
        ),
    ];
    let exports = exports.into_iter().filter_map(|(is_needed, export)| is_needed.then_some(export));
    let alias = Some(&out.plan.payload_trait).filter(|name| *name != "Payload");
    let alias = alias.map(|name| names::ident(name)).into_iter();
    let (views, limits) = (uses.heap)
        .then(|| {
            let views = quote! {
                #[cfg(feature = "views")]
                pub mod views;

                #[cfg(feature = "views")]
                pub use self::runtime::borrowed::{Arena, Map, View};
            };
            (views, quote!(Limits,))
        })
        .unzip();
    let needs_alloc = needs_alloc(out.plan);
    let file = quote! {
        #doc
        #![no_std]
        #![deny(unsafe_code)]
        #(#![allow(#lints)])*
        #(#![recursion_limit = #limit])*

        #needs_alloc
        extern crate alloc;
        #std

        #[macro_use]
        mod runtime;

        #builders
        #(pub mod #channels;)*
        #(pub mod #constants;)*
        #(#[cfg(feature = "data")] pub mod #data;)*
        pub mod payloads;
        #pending
        #(pub mod #registries;)*
        #(mod #replaced;)*
        pub mod types;
        #views
        pub use self::runtime::info::{Class, PayloadInfo, Versioning};
        pub use self::runtime::payload::Payload #(as #alias)*;
        #[doc(hidden)]
        pub use self::runtime::wire;
        #[doc(inline)]
        pub use self::runtime::wire::{Decode, Encode, Error, ErrorKind, #limits Records};
        #(#exports)*
    };
    out.rust_file(if out.plan.package.is_module { module::ROOT } else { "lib" }, file);
}
