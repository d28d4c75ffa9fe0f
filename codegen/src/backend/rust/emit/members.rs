//! Naming the fields of a struct or variant, in expressions and patterns.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::names;
use crate::contract::{Fields, Style};

/// A struct or variant with one of `values` for each field, as an expression or a pattern.
pub fn construct(
    path: TokenStream,
    fields: &Fields,
    values: impl IntoIterator<Item: ToTokens>,
) -> TokenStream {
    let values = values.into_iter().map(ToTokens::into_token_stream);
    match fields.style {
        Style::Unit => path,
        Style::Tuple => quote!(#path(#(#values),*)),
        Style::Struct => {
            let members =
                fields.list.iter().map(names::of_field).zip(values).map(|(name, value)| {
                    if name == value.to_string() { value } else { quote!(#name: #value) }
                });
            quote!(#path { #(#members),* })
        }
    }
}

/// `value.name` or `value.0`, for each field.
pub fn members_of(value: TokenStream, fields: &Fields) -> impl Iterator<Item = TokenStream> {
    fields.list.iter().enumerate().map(move |(index, field)| {
        let member: syn::Member = match fields.style {
            Style::Struct => names::of_field(field).into(),
            Style::Tuple | Style::Unit => index.into(),
        };
        quote!(#value.#member)
    })
}
