//! The attributes behind the `serde` feature, which give the contract's names and defaults.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;

use super::names::{self, Namer};
use super::shapes::Place;
use super::verbatim::parse;
use super::{adapters, module, repr};
use crate::backend::rust::plan::Attributes;
use crate::contract::{Field, Int, Item, Style, TypeId, Variant};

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

    /// `traits` are those to derive, and `ours` the options of a twin that derives them for the type.
    pub fn of_type(&self, traits: TokenStream, mut ours: Vec<TokenStream>) -> TokenStream {
        let item = &self.place.contract[self.id].item;
        let is_twin = !ours.is_empty();
        ours.extend(rename(item, names::type_name).or_else(|| is_twin.then(|| renamed(item))));
        // In a file that a person wrote, an unknown field is a misspelt one.
        ours.extend(self.is_data().then(|| quote!(deny_unknown_fields)));
        let mut own = self.place.plan[self.id].owned.clone();
        // Serde would ask for the twin's `Default`.
        for (_, text) in own.serde.iter_mut().filter(|_| is_twin) {
            let function = format!("(default = \"{}::default\")", names::of_type(item));
            *text = text.replace("(default)", &function);
        }
        let options = options(ours, &own);
        quote!(#[cfg_attr(feature = "serde", derive(#traits))] #options)
    }

    pub fn of_variant(&self, variant: &Variant) -> TokenStream {
        let own = &self.place.plan[self.id].variants[variant.case.index as usize].owned;
        options(rename(&variant.item, names::type_name), own)
    }

    pub fn of_field(&mut self, field: &Field, style: Style, variant: Option<&str>) -> TokenStream {
        let plan = self.place.plan;
        let own = &self.place.plan[field.id].attributes.owned;
        let mut list = Vec::new();
        if field.formats.removed_in.is_some() {
            list.push(quote!(skip));
        } else {
            list.extend(rename(&field.item, names::field_name).filter(|_| style == Style::Struct));
            list.extend(self.place.generics(&field.shape).map(|_| quote!(borrow)));
            if adapters::is_needed(plan, &field.shape) {
                let adapter =
                    adapters::of(plan, &field.shape, module::root_from_a_grandchild(plan));
                let adapter = format!("serde_with::As::<{adapter}>");
                list.push(quote!(with = #adapter));
            } else if self.is_data() && style == Style::Struct && is_required_option(field) {
                // Serde takes a missing option for `None`, unless a function reads it.
                list.push(quote!(deserialize_with = "serde::Deserialize::deserialize"));
            }
        }
        if field.may_be_left_out() && !is_replaced("default", own) {
            list.push(self.default(field, variant));
        }
        options(list, own)
    }

    fn default(&mut self, field: &Field, variant: Option<&str>) -> TokenStream {
        if self.place.plan[field.id].has_plain_default {
            return quote!(default);
        }
        let name = format!("default_{}_{}", variant.unwrap_or_default(), field.item.name);
        let function = self.namer.claim(name.to_snake_case());
        let rust_type = self.place.rust_type(&field.shape);
        let value = self.place.field_default(field);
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
    let def = &place.contract[id];
    let attributes = SerdeAttributes::new(place, id);
    let name = names::of_type(&def.item).to_string();
    let twin = names::ident(&format!("{}ByName", name.trim_end_matches('_')));
    let derive = attributes.of_type(both_traits(), vec![quote!(remote = #name)]);
    let variants = def.body.variants().iter().map(|variant| {
        let rename = attributes.of_variant(variant);
        let name = names::of_type(&variant.item);
        quote!(#rename #name)
    });
    let impls = repr::serde_impls(def, int, &twin);
    quote! {
        #[cfg(feature = "serde")]
        #derive
        #[allow(clippy::enum_variant_names, clippy::upper_case_acronyms)]
        enum #twin { #(#variants),* }

        #impls
    }
}

pub fn both_traits() -> TokenStream {
    quote!(serde::Serialize, serde::Deserialize)
}

fn rename(item: &Item, rust_name: fn(&Item) -> String) -> Option<TokenStream> {
    (rust_name(item) != item.name).then(|| renamed(item))
}

fn renamed(Item { name, .. }: &Item) -> TokenStream {
    quote!(rename = #name)
}

/// Those of `ours` that the contract's `own` attributes leave, and then its own.
fn options(ours: impl IntoIterator<Item = TokenStream>, own: &Attributes) -> TokenStream {
    let name = |option: &TokenStream| option.clone().into_iter().next().map(|it| it.to_string());
    let is_left = |option: &TokenStream| name(option).is_some_and(|name| !is_replaced(&name, own));
    let ours: Vec<_> = ours.into_iter().filter(is_left).collect();
    let ours =
        (!ours.is_empty()).then(|| quote!(#[cfg_attr(feature = "serde", serde(#(#ours),*))]));
    let own = own.serde.iter().map(|(_, text)| parse(text));
    quote!(#ours #(#own)*)
}

fn is_replaced(option: &str, own: &Attributes) -> bool {
    let is_a_codec = |name: &str| name.ends_with("with");
    own.serde.iter().any(|(name, _)| name == option || (is_a_codec(name) && is_a_codec(option)))
}

fn is_required_option(field: &Field) -> bool {
    !field.optional && field.shape.option_content().is_some()
}
