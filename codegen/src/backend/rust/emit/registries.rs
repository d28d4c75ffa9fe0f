//! The generated `registries` module. It has a child module for each data registry (a kind of
//! hand-written RON file), with the loader for those files behind the `data` feature.

use proc_macro2::TokenStream;
use quote::quote;

use super::doc::Doc;
use super::encode::chain;
use super::field_syntax::{construct, members_of};
use super::names::{self, Namer};
use super::{CratePlan, CrateWriter, verbatim};
use crate::backend::rust::substitutes::Conversion;
use crate::contract::{Body, Field, Fields, Registry, TypeDef};

pub fn emit(out: &mut CrateWriter<'_>) {
    let contract = &*out.plan.contract;
    if contract.registries.is_empty() {
        return;
    }
    let mut namer = Namer::default();
    let walks = namer.claim("walks".into());
    let mut modules = Vec::new();
    for registry in &contract.registries {
        let name = registry.item.name.rsplit(':').next().unwrap_or_default();
        let module = namer.claim(names::module(name));
        out.rust_file(&format!("registries/{module}"), file(out.plan, registry));
        modules.push(module);
    }
    let file = quote! {
        //! One module for each of the contract's data registries. Loading needs the `data` feature.
        #(pub mod #modules;)*
        #[cfg(feature = "data")]
        mod #walks;

        #[cfg(feature = "data")]
        #[doc(inline)]
        pub use crate::runtime::data::{Document, Fault, Reference, Registry};
    };
    out.rust_file("registries", file);

    if !out.plan.package.features.may_be_on("data") {
        return;
    }
    let reach = contract.reach_of_registries();
    let types = reach.types.iter().map(|id| walk_impl(out.plan, &contract[*id]));
    let stubs = reach.pending.iter().map(|id| names::of_type(&contract[*id].item));
    let file = quote! {
        //! The impls that find the keys of other registries in each type that an entry holds.
        #(#types)*
        #(impl Refers for crate::pending::#stubs {})*
    };
    out.rust_file("registries/walks", file);
}

fn file(plan: &CratePlan, registry: &Registry) -> TokenStream {
    let contract = &*plan.contract;
    let Registry { item, directory, sides, reads, stage, .. } = registry;
    let name = &item.name;
    let doc = Doc::of(item).or("A data registry.").inner();
    let entry = names::of_type(&contract[registry.entry].item);
    let key = registry.key(contract);
    let key_name = &key.item.name;
    let member = names::of_field(key);
    let key = searchable(plan, key, quote!(&entry.#member));
    quote! {
        #doc
        /// The registry's name in the contract.
        pub const NAME: &str = #name;
        /// The directory of the registry's files, relative to a mod's folder.
        pub const DIRECTORY: &str = #directory;
        /// The programs that load this registry, as the contract's `sides` lists them.
        pub const SIDES: &[&str] = &[#(#sides),*];
        /// The registries that must be loaded before this one.
        pub const READS: &[&str] = &[#(#reads),*];
        /// When this registry is loaded, as the contract's `stage` gives it.
        pub const STAGE: &str = #stage;

        /// The type of the entry that each of the registry's files holds.
        pub type Entry = crate::types::#entry;

        /// Loads the registry from the folders of `mods`. Returns the entries that parse, and every
        /// error.
        ///
        /// Files load in three passes: `*.ron`, `*.update.ron` and `*.final.ron`, each in the order
        /// of `mods` and then by file name. A later pass replaces an entry that has the same key. A
        /// key that is repeated within one pass is an error.
        #[cfg(feature = "data")]
        #[must_use]
        pub fn load(
            mods: impl core::iter::IntoIterator<Item: core::convert::AsRef<std::path::Path>>,
        ) -> (super::Registry<self::Entry>, Vec<super::Fault>) {
            load_with(mods, |_| Vec::new())
        }

        /// Like [`load`], and adds the errors that `check` finds.
        ///
        /// `check` sees every entry that parses, in load order, even one that a later pass replaces.
        #[cfg(feature = "data")]
        #[must_use]
        pub fn load_with(
            mods: impl core::iter::IntoIterator<Item: core::convert::AsRef<std::path::Path>>,
            check: impl core::ops::FnMut(&super::Document<self::Entry>) -> Vec<super::Fault>,
        ) -> (super::Registry<self::Entry>, Vec<super::Fault>) {
            crate::runtime::data::load_registry(mods, DIRECTORY, #key_name, |entry| #key, check)
        }

        /// The keys of other registries that `entry` holds, for the caller to look up.
        #[cfg(feature = "data")]
        pub fn references(entry: &self::Entry) -> Vec<super::Reference<'_>> {
            crate::runtime::data::references(entry)
        }
    }
}

fn walk_impl(plan: &CratePlan, def: &TypeDef) -> TokenStream {
    let name = names::of_type(&def.item);
    if def.body.fields().next().is_none() {
        return quote!(impl Refers for crate::types::#name {});
    }
    let body = match &def.body {
        Body::Record(fields) => {
            members(plan, fields, members_of(quote!(self), fields).map(|value| quote!(&#value)))
        }
        Body::Enum(variants) => {
            let arms = variants.iter().map(|variant| {
                let name = names::of_type(&variant.item);
                let variables = names::variables(&variant.fields);
                let body = members(
                    plan,
                    &variant.fields,
                    variables.iter().map(|variable| quote!(#variable)),
                );
                let pattern = construct(quote!(Self::#name), &variant.fields, variables);
                quote!(#pattern => { #body })
            });
            quote!(match self { #(#arms)* })
        }
    };
    quote! {
        impl Refers for crate::types::#name {
            fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> { #body }
        }
    }
}

fn members(
    plan: &CratePlan,
    fields: &Fields,
    values: impl Iterator<Item = TokenStream>,
) -> TokenStream {
    let calls = fields.list.iter().zip(values).map(|(field, value)| {
        let name = &field.item.name;
        let registry =
            field.refers_to.as_ref().map_or(quote!(None), |registry| quote!(Some(#registry)));
        let value = searchable(plan, field, value);
        quote!(.member(#name, #registry, #value))
    });
    chain(&calls.collect::<Vec<_>>())
}

/// Returns the expression in which generated code looks for the keys by which `field` refers to
/// entries of other data registries. `value` is a reference to the field, and is usually the
/// result.
///
/// A user's type from a `replace` option cannot be searched. If it replaces a string, the result is
/// its `&str`. Otherwise it is `&()`, since an earlier check ensures that the field holds no key.
fn searchable(plan: &CratePlan, field: &Field, value: TokenStream) -> TokenStream {
    let mut replacements = plan.substitutes.replacements_in(&field.shape);
    match replacements.next() {
        None => value,
        Some(replacement)
            if replacement.conversion == Conversion::Text && field.shape.is_string() =>
        {
            let user_type = verbatim::wrap(&replacement.user_type);
            quote!(<#user_type as AsRef<str>>::as_ref(#value))
        }
        Some(_) => quote!({ _ = #value; &() }),
    }
}
