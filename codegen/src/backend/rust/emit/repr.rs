//! The conversion from an integer to an enum that has a `repr`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::syntax::integer;
use super::{CratePlan, names};
use crate::contract::{Repr, TypeId, Variant};
use crate::model::Impl;

pub fn value(variant: &Variant) -> Literal {
    Literal::i128_unsuffixed(variant.value)
}

/// Returns the path of the function that converts an integer to the enum `id`, for use in the
/// enum's own impls. It is never a `TryFrom` that the user wrote.
pub fn converter(plan: &CratePlan, id: TypeId) -> TokenStream {
    if plan[id].omits(Impl::TryFrom) { quote!(variant_with_value) } else { quote!(Self::try_from) }
}

/// Returns the enum's `TryFrom` impl. If the `omit` option leaves that out, returns a private
/// function in its place, or nothing if no generated code needs one.
pub fn conversion(plan: &CratePlan, id: TypeId) -> Option<TokenStream> {
    let def = &plan.contract[id];
    let Repr { int, is_tag } = def.repr?;
    let name = names::of_type(&def.item);
    let written = &def.item.name;
    let variants = def.body.variants();
    let has_others = (variants.len() as u128) < 1 << int.bits;
    let others = has_others.then(|| quote!(_ => Err(UnknownValue { type_name: #written, value }),));
    let body = |path: TokenStream| {
        let values = variants.iter().map(value);
        let names = variants.iter().map(|it| names::of_type(&it.item));
        quote!(match value { #(#values => Ok(#path::#names),)* #others })
    };
    let int = integer(int);
    if plan[id].omits(Impl::TryFrom) {
        let function = converter(plan, id);
        let body = body(quote!(self::#name));
        // The reader of an enum with a fallback has a `match` of its own.
        let gate = def.fallback.map(|_| quote!(#[cfg(feature = "serde")]));
        return is_tag.then(|| {
            quote!(#gate fn #function(value: #int) -> Result<self::#name, UnknownValue<#int>> { #body })
        });
    }
    let body = body(quote!(Self));
    // The signature of `try_from` spells out its error type, because `Self::Error` would be
    // ambiguous if the enum had a variant called `Error`.
    Some(quote! {
        impl TryFrom<#int> for self::#name {
            type Error = UnknownValue<#int>;

            fn try_from(value: #int) -> Result<Self, UnknownValue<#int>> { #body }
        }
    })
}
