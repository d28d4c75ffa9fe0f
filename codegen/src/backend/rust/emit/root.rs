//! The root file of the generated crate or module, with its module declarations and exports.

use proc_macro2::TokenStream;
use quote::quote;

use super::doc::Doc;
use super::verbatim::parse;
use super::{CrateWriter, included, module_layout, names};
use crate::backend::rust::plan::CratePlan;

pub fn emit(out: &mut CrateWriter<'_>, has_builders: bool) {
    let contract = &*out.plan.contract;
    let name = &contract.item.name;
    let version = &contract.version;
    let doc = Doc::written(&contract.item.doc).and(&format!(
        "The types and postcard codecs of contract `{name}` {version}. Start from `payloads`, \
         which has a module for each kind of message."
    ));
    let doc = doc.inner();
    let limit = out.plan.recursion_limit.iter().map(usize::to_string);
    let lints = out.plan.allowed_lints.iter().map(parse);
    let builders = has_builders.then(|| names::ident("builders")).into_iter();
    let pending = (!contract.pending.is_empty()).then(|| names::ident("pending")).into_iter();
    let has_registries = !contract.registries.is_empty();
    let requires = &out.plan.requires;
    let features = out.plan.features_with_std();
    let with_std = (!requires.std).then(|| quote!(#[cfg(any(#(feature = #features),*))]));
    let std = quote!(#with_std extern crate std;);
    let channels = requires.channels.then(|| names::ident("channels")).into_iter();
    let services = requires.services.then(|| names::ident("services")).into_iter();
    let data = requires.ron_for_any_type.then(|| names::ident("data")).into_iter();
    let replaced = out.plan.substitutes.replacements().next().map(|_| names::ident("replaced"));
    let replaced = replaced.into_iter();
    let registries = has_registries.then(|| names::ident("registries")).into_iter();
    let constants = (!contract.constants.is_empty()).then(|| names::ident("constants")).into_iter();
    // Export runtime types such as `Bounded` and `Set` only if the contract needs them. A contract
    // that does not can then have its own type of that name without a clash.
    let if_views = quote!(#[cfg(feature = "views")]);
    let has_views = out.plan.has_views();
    let exports = [
        (requires.bounds && has_views, Some(&if_views), quote!(self::runtime::bounded::Bounded)),
        (requires.byte_orders, None, quote!(self::runtime::byte_order::{BigEndian, LittleEndian})),
        (requires.reprs, None, quote!(self::runtime::repr::UnknownValue)),
        (requires.set_views, Some(&if_views), quote!(self::runtime::set_view::Set)),
        (requires.text, None, quote!(self::runtime::text::TextError)),
        (requires.bounds, None, quote!(heapless)),
    ];
    let exports = exports.into_iter().filter(|(is_needed, ..)| *is_needed);
    let exports = exports.map(|(_, gate, path)| quote!(#gate pub use #path;));
    let alias = Some(&out.plan.payload_trait).filter(|name| *name != "Payload");
    let alias = alias.map(|name| names::ident(name)).into_iter();
    let views = has_views.then(|| {
        quote! {
            #if_views pub mod views;
            #if_views pub use self::runtime::borrowed::{Arena, Map, View};
        }
    });
    let alloc_gate = out.plan.runtime().alloc_gate();
    let wire_exports = out.plan.runtime().wire_exports();
    let included = included::declarations(out.plan);
    let service_errors = service_errors(out.plan);
    let identity = identity(out.plan);
    let file = quote! {
        #doc
        #![no_std]
        #![deny(unsafe_code)]
        #(#![allow(#lints)])*
        #(#![recursion_limit = #limit])*

        #alloc_gate
        extern crate alloc;
        #std

        #[macro_use]
        mod runtime;

        #(pub mod #builders;)*
        #(pub mod #channels;)*
        #(pub mod #constants;)*
        #(#[cfg(feature = "data")] pub mod #data;)*
        #included
        pub mod payloads;
        #(pub mod #pending;)*
        #(pub mod #registries;)*
        #(mod #replaced;)*
        #(pub mod #services;)*
        pub mod types;
        #views
        pub use self::runtime::info::{Class, PayloadInfo, Versioning};
        pub use self::runtime::payload::Payload #(as #alias)*;
        #[doc(hidden)]
        pub use self::runtime::wire;
        #[doc(inline)]
        pub use self::runtime::wire::{#wire_exports};
        #(#exports)*
        #service_errors

        #identity
    };
    out.rust_file(if out.plan.package.is_module { module_layout::ROOT } else { "lib" }, file);
}

/// Returns the exports of the errors of services. One that has the name of a type of the contract
/// is only in `services`, so that glob imports never clash.
fn service_errors(plan: &CratePlan) -> TokenStream {
    let if_std = quote!(#[cfg(feature = "std")]);
    let errors = [("CallError", None), ("ClientError", Some(if_std)), ("DispatchError", None)];
    let is_free = |name| plan.contract.type_items().all(|item| names::type_name(item) != name);
    let errors = errors.into_iter().filter(|(name, _)| plan.requires.services && is_free(*name));
    let exports = errors.map(|(name, gate)| {
        let name = names::ident(name);
        quote!(#gate pub use self::services::#name;)
    });
    exports.collect()
}

/// Returns the constants that tell which contract the code was generated from.
fn identity(plan: &CratePlan) -> TokenStream {
    let [version_name, fingerprint_name] =
        ["VERSION", "FINGERPRINT"].map(|name| names::of_root_constant(&plan.contract, name));
    let version = plan.original.version.to_string();
    let fingerprint = plan.original.fingerprint();
    let groups = [48, 32, 16, 0].map(|shift| format!("{:04x}", (fingerprint >> shift) as u16));
    let fingerprint = parse(format!("0x{}", groups.join("_")));
    quote! {
        /// The contract's version.
        pub const #version_name: &str = #version;

        /// A hash of what the contract puts on the wire. It is the same in every language.
        pub const #fingerprint_name: u64 = #fingerprint;
    }
}
