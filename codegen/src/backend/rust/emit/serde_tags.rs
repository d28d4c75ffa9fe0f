//! The serde impls of an enum whose tag a derive cannot handle: one that is tagged by its values,
//! or that has a `fallback`.
//!
//! Human-readable formats use the variant's name, through a private copy of the enum that derives
//! serde's traits.

use proc_macro2::TokenStream;
use quote::quote;

use super::serde_attributes::{SerdeAttributes, both_traits};
use super::syntax::{integer, number};
use super::type_context::TypeContext;
use super::{names, repr};
use crate::contract::TypeId;

pub fn impls(context: TypeContext<'_>, id: TypeId) -> TokenStream {
    let def = &context.contract[id];
    let attributes = SerdeAttributes::new(context, id);
    let name = names::of_type(&def.item);
    let twin = names::ident(&format!("{}ByName", name.to_string().trim_end_matches('_')));
    let derive = attributes.of_type(both_traits(), Some(&name.to_string()));
    let variants = def.body.variants();
    let twin_variants = variants.iter().map(|variant| {
        let rename = attributes.of_variant(variant);
        let name = names::of_type(&variant.item);
        quote!(#rename #name)
    });
    let by_name = quote!(self::#twin::serialize(self, out));
    let (serialize, read_tag) = match (def.value_tag().map(integer), def.fallback) {
        (Some(int), fallback) => {
            let serialize = quote! {
                if out.is_human_readable() {
                    return #by_name;
                }
                serde::Serialize::serialize(&(*self as #int), out)
            };
            let convert = repr::converter(context.plan, id);
            let variant = match fallback.map(|index| names::of_type(&variants[index].item)) {
                Some(fallback) => quote!(Ok(#convert(value).unwrap_or(Self::#fallback))),
                None => quote!(#convert(value).map_err(serde::de::Error::custom)),
            };
            (serialize, quote!(let value: #int = serde::Deserialize::deserialize(input)?; #variant))
        }
        (None, fallback) => {
            let [count, fallback] = [variants.len(), fallback.unwrap_or_default()].map(number);
            let input = quote! {
                crate::runtime::serde_fallback::OrFallback { inner: input, count: #count, fallback: #fallback }
            };
            (by_name, quote!(self::#twin::deserialize(#input)))
        }
    };
    quote! {
        #[cfg(feature = "serde")]
        #derive
        #[allow(clippy::enum_variant_names, clippy::upper_case_acronyms)]
        enum #twin { #(#twin_variants),* }

        #[cfg(feature = "serde")]
        impl serde::Serialize for self::#name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> { #serialize }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for self::#name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                if input.is_human_readable() {
                    return self::#twin::deserialize(input);
                }
                #read_tag
            }
        }
    }
}
