//! `From<&str>` and `From<String>`, for a type that one string makes.

use proc_macro2::TokenStream;
use quote::quote;

use super::names;
use super::shapes::Place;
use crate::contract::TypeId;

pub fn impls(place: Place<'_>, id: TypeId) -> Option<TokenStream> {
    let def = &place.contract[id];
    let index = place.plan[id].shortcuts.from_str?;
    let variant = def.body.variants().get(index).map(|it| names::of_type(&it.item)).into_iter();
    let name = names::of_type(&def.item);
    let make = quote!(Self #(::#variant)*);
    if place.has_slices() {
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
