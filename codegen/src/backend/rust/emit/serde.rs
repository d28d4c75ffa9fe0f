//! The attributes behind the `serde` feature, which give the contract's names and defaults.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;

use super::names::{self, Namer};
use super::shapes::Place;
use crate::contract::{Checked, Field, Form, Shape, Style, TypeId, Variant};

/// The attributes of one type, and the functions that they name.
pub struct SerdeAttributes<'c> {
    place: Place<'c>,
    id: TypeId,
    namer: Namer,
    functions: TokenStream,
}

impl<'c> SerdeAttributes<'c> {
    pub fn new(place: Place<'c>, id: TypeId) -> Self {
        let (namer, functions) = Default::default();
        Self { place, id, namer, functions }
    }

    /// Whether people write the type by hand, in a registry's files.
    fn is_data(&self) -> bool {
        self.place.contract[self.id].facts.is_data
    }

    pub fn of_type(&self) -> TokenStream {
        let name = &self.place.contract[self.id].item.name;
        let (own, added) = (&self.place.plan[self.id].owned.serde, |name| self.is_added(name));
        // In a file that a person wrote, an unknown field is a misspelt one.
        let strict =
            (self.is_data() && !added("deny_unknown_fields")).then(|| quote!(deny_unknown_fields));
        let rename = rename(name, names::upper_camel).filter(|_| !added("rename"));
        let (options, own) =
            (options(rename.into_iter().chain(strict)), own.iter().map(|(_, text)| parse(text)));
        quote! {
            #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
            #options
            #(#own)*
        }
    }

    /// Whether the contract's own attributes set this option of the type.
    fn is_added(&self, option: &str) -> bool {
        self.place.plan[self.id].owned.serde.iter().any(|(name, _)| name == option)
    }

    pub fn of_variant(&self, variant: &Variant) -> TokenStream {
        options(rename(&variant.item.name, names::upper_camel))
    }

    pub fn of_field(&mut self, field: &Field, style: Style, variant: Option<&str>) -> TokenStream {
        let is_removed = field.formats.removed_in.is_some();
        let mut list = Vec::new();
        if is_removed {
            list.push(quote!(skip));
        } else {
            list.extend(rename(&field.item.name, names::snake).filter(|_| style == Style::Struct));
            if holds_long_array(&field.shape) {
                let adapter = format!("serde_with::As::<{}>", adapter(&field.shape));
                list.push(quote!(with = #adapter));
            } else if self.is_data() && style == Style::Struct && is_required_option(field) {
                // Serde takes a missing option for `None`, unless a function reads it.
                list.push(quote!(deserialize_with = "serde::Deserialize::deserialize"));
            }
        }
        if field.optional || is_removed {
            list.push(self.default(field, variant));
        }
        options(list)
    }

    fn default(&mut self, field: &Field, variant: Option<&str>) -> TokenStream {
        if self.place.plan[field.id].has_plain_default {
            return quote!(default);
        }
        let name = format!("default_{}_{}", variant.unwrap_or_default(), field.item.name);
        let function = self.namer.claim(name.to_snake_case());
        let (rust_type, value) =
            (self.place.rust_type(&field.shape), self.place.field_default(field));
        self.functions.extend(quote! {
            #[cfg(feature = "serde")]
            fn #function() -> #rust_type { #value }
        });
        let function = function.to_string();
        quote!(default = #function)
    }

    pub fn into_functions(self) -> TokenStream {
        self.functions
    }
}

pub fn parse(text: impl AsRef<str>) -> TokenStream {
    text.as_ref().parse().expect("lowering parsed it")
}

fn rename(name: &str, rust_name: fn(&str) -> String) -> Option<TokenStream> {
    (rust_name(name) != name).then(|| quote!(rename = #name))
}

fn options(list: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    let list: Vec<_> = list.into_iter().collect();
    if list.is_empty() {
        return quote!();
    }
    quote!(#[cfg_attr(feature = "serde", serde(#(#list),*))])
}

fn is_required_option(field: &Field) -> bool {
    !field.optional && field.shape.option_content().is_some()
}

/// Serde has no impl for an array of more than 32.
fn holds_long_array(shape: &Shape) -> bool {
    shape
        .parts()
        .into_iter()
        .any(|part| matches!(part.form(), Form::Product(row) if row.times > 32))
}

pub fn needs_serde_with(contract: &Checked) -> bool {
    let mut fields = contract.types.iter().flat_map(|def| def.body.fields());
    fields.any(|field| holds_long_array(&field.shape))
}

/// The `serde_with` adapter that mirrors `shape` down to its long arrays.
fn adapter(shape: &Shape) -> String {
    const SAME: &str = "serde_with::Same";
    if !holds_long_array(shape) {
        return SAME.into();
    }
    let inner = shape.children().into_iter().map(adapter).collect::<Vec<_>>().join(", ");
    match shape {
        Shape::Option(_) => format!("core::option::Option<{inner}>"),
        Shape::List(_) => format!("alloc::vec::Vec<{inner}>"),
        Shape::Map(..) => format!("alloc::collections::BTreeMap<{inner}>"),
        Shape::Array(_, length) => format!("[{inner}; {length}]"),
        Shape::Tuple(_) => format!("({inner},)"),
        Shape::Scalar(_) | Shape::Bytes | Shape::Pending(_) | Shape::Named(_) => SAME.into(),
    }
}
