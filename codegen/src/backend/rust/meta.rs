//! Taking an attribute apart.

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Meta, Token};

/// Its path, such as `serde` or `rustfmt::skip`.
pub fn name(meta: &Meta) -> String {
    meta.path().to_token_stream().to_string().replace(' ', "")
}

/// What it lists in its parentheses.
pub fn arguments(meta: &Meta) -> Option<Vec<Meta>> {
    let list =
        meta.require_list().ok()?.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    Some(list.ok()?.into_iter().collect())
}

/// The string after its `=`.
pub fn text(meta: &Meta) -> Option<String> {
    let value = meta.require_name_value().ok()?.value.to_token_stream();
    Some(syn::parse2::<syn::LitStr>(value).ok()?.value())
}
