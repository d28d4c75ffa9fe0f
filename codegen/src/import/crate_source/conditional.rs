//! Finds what `cfg` does to an item.

use cargo_platform::Cfg;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Attribute, Fields, Item, ItemEnum, ItemMod, ItemStruct, ItemType};

use super::attributes::Attributes;
use crate::probe::{Library, capitalized_names, conditions};
use crate::source::Span;

/// Returns the names that `item` would define, if a `#[cfg]` excludes it.
pub fn excluded_names(item: &Item, cfg: &[Cfg]) -> Vec<String> {
    let (attributes, names) = match item {
        Item::Struct(ItemStruct { attrs, ident, .. })
        | Item::Enum(ItemEnum { attrs, ident, .. })
        | Item::Type(ItemType { attrs, ident, .. })
        | Item::Mod(ItemMod { attrs, ident, .. }) => (attrs, vec![ident.unraw().to_string()]),
        Item::Use(it) => (&it.attrs, capitalized_names(it.tree.to_token_stream())),
        _ => return Vec::new(),
    };
    if Attributes::read(attributes, cfg).is_none() { names } else { Vec::new() }
}

/// Returns the tokens of `item`, if it is compiled and may hold items that are never read.
pub fn unread_tokens(item: &Item, cfg: &[Cfg]) -> Option<TokenStream> {
    let attributes = match item {
        Item::Fn(it) => &it.attrs,
        Item::Impl(it) => &it.attrs,
        Item::Const(it) => &it.attrs,
        Item::Macro(it) if it.ident.is_some() => &it.attrs,
        _ => return None,
    };
    let is_test = attributes.iter().any(|it| it.path().is_ident("test"));
    Attributes::read(attributes, cfg).filter(|_| !is_test).map(|_| item.to_token_stream())
}

/// Returns the spans of the `cfg` options that decide the bytes of `item`, and that may be set
/// otherwise in the user's own build of `library` than in the probe's.
pub fn build_conditions(item: &Item, library: &Library) -> Vec<Span> {
    let of_fields = |fields| Fields::iter(fields).flat_map(|field| &field.attrs);
    let attributes: Vec<_> = match item {
        Item::Struct(it) => of_fields(&it.fields).collect(),
        Item::Enum(it) => {
            it.variants.iter().flat_map(|it| it.attrs.iter().chain(of_fields(&it.fields))).collect()
        }
        _ => Vec::new(),
    };
    let mut code: Vec<_> = attributes
        .into_iter()
        .filter(|it| decides_bytes(it))
        .map(ToTokens::to_token_stream)
        .collect();
    code.extend(matches!(item, Item::Type(_) | Item::Const(_)).then(|| item.to_token_stream()));
    let first = |tokens| conditions(tokens).into_iter().find(|it| library.may_differ_in(it));
    code.into_iter().filter_map(first).map(|condition| condition.range.into()).collect()
}

/// Whether `attribute` is a `cfg`, or a `cfg_attr` with options for serde.
fn decides_bytes(attribute: &Attribute) -> bool {
    let has_serde = || attribute.to_token_stream().to_string().contains("serde (");
    attribute.path().is_ident("cfg") || attribute.path().is_ident("cfg_attr") && has_serde()
}
