//! Helpers for reading attributes in syn's syntax tree.

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Attribute, Item, Meta, Token};

/// Returns the path of an attribute as text, such as `serde` or `rustfmt::skip`.
pub fn name(meta: &Meta) -> String {
    meta.path().to_token_stream().to_string().replace(' ', "")
}

/// Returns the list in an attribute's parentheses, or `None` if it has no such list.
pub fn arguments(meta: &Meta) -> Option<Vec<Meta>> {
    let list =
        meta.require_list().ok()?.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    Some(list.ok()?.into_iter().collect())
}

/// Returns the string after an attribute's `=`, or `None` if it has no such string.
pub fn text(meta: &Meta) -> Option<String> {
    let value = meta.require_name_value().ok()?.value.to_token_stream();
    Some(syn::parse2::<syn::LitStr>(value).ok()?.value())
}

/// Returns the attributes of `item`, or `None` for a kind of item that no emitter puts attributes
/// on.
pub fn attributes_of(item: &mut Item) -> Option<&mut Vec<Attribute>> {
    match item {
        Item::Const(item) => Some(&mut item.attrs),
        Item::Enum(item) => Some(&mut item.attrs),
        Item::ExternCrate(item) => Some(&mut item.attrs),
        Item::Fn(item) => Some(&mut item.attrs),
        Item::Impl(item) => Some(&mut item.attrs),
        Item::Mod(item) => Some(&mut item.attrs),
        Item::Struct(item) => Some(&mut item.attrs),
        Item::Type(item) => Some(&mut item.attrs),
        Item::Use(item) => Some(&mut item.attrs),
        _ => None,
    }
}
