//! The `From<&str>` and `From<String>` impls of a tuple type or enum that can be made from one
//! string.

use proc_macro2::TokenStream;
use quote::quote;

use super::names;
use super::type_context::TypeContext;
use crate::contract::TypeId;

pub fn impls(context: TypeContext<'_>, id: TypeId) -> Option<TokenStream> {
    let def = &context.contract[id];
    let index = context.plan[id].constructors.from_str?;
    let variant = def.body.variants().get(index).map(|it| names::of_type(&it.item)).into_iter();
    let name = names::of_type(&def.item);
    let make = quote!(Self #(::#variant)*);
    if context.has_slices() {
        return Some(quote! {
            impl<'a> From<&'a str> for self::#name<'a> {
                fn from(text: &'a str) -> Self { #make(text) }
            }
        });
    }
    Some(quote! {
        impl From<&str> for self::#name {
            fn from(text: &str) -> Self { #make(text.into()) }
        }

        impl From<String> for self::#name {
            fn from(text: String) -> Self { #make(text) }
        }
    })
}
