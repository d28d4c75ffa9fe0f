//! The attributes behind the `serde` feature, which give the contract's names and defaults.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;

use super::names::{self, Namer};
use super::shapes::{Flavor, Place};
use super::{module, repr, ways};
use crate::backend::rust::uses::needs_serde_adapter;
use crate::contract::{Field, Int, Shape, Style, TypeId, Variant};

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
            list.extend(self.place.generics(&field.shape).map(|_| quote!(borrow)));
            if needs_serde_adapter(&field.shape) {
                let adapter = format!("serde_with::As::<{}>", adapter(self.place, &field.shape));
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
        let generics = self.place.generics(&field.shape);
        self.functions.extend(quote! {
            #[cfg(feature = "serde")]
            fn #function #generics() -> #rust_type { #value }
        });
        let function = function.to_string();
        quote!(default = #function)
    }

    pub fn into_functions(self) -> TokenStream {
        self.functions
    }
}

/// Serde for an enum that is tagged by its values: names where people read them, and else the values.
pub fn by_value(place: Place<'_>, id: TypeId, int: Int) -> TokenStream {
    let (def, attributes) = (&place.contract[id], SerdeAttributes::new(place, id));
    let (name, written) = (names::of_type(&def.item).to_string(), &def.item.name);
    let twin = names::ident(&format!("{}ByName", name.trim_end_matches('_')));
    let rename = (!attributes.is_added("rename")).then(|| quote!(, rename = #written));
    let own = place.plan[id].owned.serde.iter().map(|(_, text)| parse(text));
    let variants = def.body.variants().iter().map(|variant| {
        let (rename, name) = (attributes.of_variant(variant), names::of_type(&variant.item));
        quote!(#rename #name)
    });
    let impls = repr::serde_impls(def, int, &twin);
    quote! {
        #[cfg(feature = "serde")]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(remote = #name #rename)]
        #(#own)*
        #[allow(clippy::enum_variant_names, clippy::upper_case_acronyms)]
        enum #twin { #(#variants),* }

        #impls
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

/// The `serde_with` adapter that mirrors `shape` down to the parts that need one.
fn adapter(place: Place<'_>, shape: &Shape) -> String {
    const SAME: &str = "serde_with::Same";
    if !needs_serde_adapter(shape) {
        return SAME.into();
    }
    let parts: Vec<_> = shape.children().into_iter().map(|it| adapter(place, it)).collect();
    let root = module::root_from_a_grandchild(place.plan);
    let inner = parts.join(", ");
    match shape {
        Shape::Scalar(_) => format!("{root}::wire::via::{}", ways::to_read(shape, Flavor::Owned)),
        Shape::Option(_) => format!("core::option::Option<{inner}>"),
        Shape::Result(..) => format!("core::result::Result<{inner}>"),
        Shape::List(_) => format!("alloc::vec::Vec<{inner}>"),
        Shape::Set(_) => format!("alloc::collections::BTreeSet<{inner}>"),
        Shape::Map(..) => format!("alloc::collections::BTreeMap<{inner}>"),
        Shape::Bounded(..) if parts.len() == 2 => format!("{root}::wire::via::Keyed<{inner}>"),
        Shape::Bounded(..) => format!("{root}::wire::via::Each<{inner}>"),
        Shape::Array(_, length) => format!("[{inner}; {}]", length.value),
        Shape::Tuple(_) => format!("({inner},)"),
        Shape::Alias(_, shape) => adapter(place, shape),
        Shape::Unit | Shape::Bytes | Shape::Pending(_) | Shape::Named(_) => SAME.into(),
    }
}
