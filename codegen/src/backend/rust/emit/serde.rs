//! The attributes behind the `serde` feature, which give the contract's names and defaults.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;

use super::names::{self, Namer};
use super::shapes::Place;
use super::verbatim::parse;
use super::{adapters, module, repr};
use crate::backend::rust::plan::{Attributes, SerdeOption, conditional_attribute};
use crate::contract::{Field, Int, Item, Style, TypeId, Variant};

/// A serde option that the generator sets: its name, and its value if it has one.
type GeneratedOption = (&'static str, Option<String>);

/// The attributes of one type, and the functions that they name.
pub struct SerdeAttributes<'c> {
    place: Place<'c>,
    id: TypeId,
    namer: Namer,
    functions: TokenStream,
}

impl<'c> SerdeAttributes<'c> {
    pub fn new(place: Place<'c>, id: TypeId) -> Self {
        Self { place, id, namer: Namer::default(), functions: TokenStream::new() }
    }

    /// Whether people write the type by hand, in a registry's files.
    fn is_data(&self) -> bool {
        self.place.contract[self.id].facts.is_data
    }

    /// Returns the attributes that derive `traits`. For a serde twin, `remote` is the real type's name.
    pub fn of_type(&self, traits: TokenStream, remote: Option<&str>) -> TokenStream {
        let item = &self.place.contract[self.id].item;
        let mut ours = Vec::from_iter(remote.map(|name| ("remote", Some(name.into()))));
        ours.extend(rename(item, names::type_name).or_else(|| remote.map(|_| renamed(item))));
        // In a file that a person wrote, an unknown field is a misspelt one.
        ours.extend(self.is_data().then_some(("deny_unknown_fields", None)));
        let mut own = self.place.plan[self.id].owned.clone();
        // With a plain `default`, serde would ask for the twin's `Default` impl.
        if let Some(remote) = remote {
            for option in own.serde.iter_mut().filter(|option| option.name == "default") {
                option.with_value.get_or_insert(format!("default = \"{remote}::default\""));
            }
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
            list.push(("skip", None));
        } else {
            list.extend(rename(&field.item, names::field_name).filter(|_| style == Style::Struct));
            list.extend(self.place.generics(&field.shape).map(|_| ("borrow", None)));
            if adapters::is_needed(plan, &field.shape) {
                let adapter =
                    adapters::of(plan, &field.shape, module::root_from_a_grandchild(plan));
                list.push(("with", Some(format!("serde_with::As::<{adapter}>"))));
            } else if self.is_data() && style == Style::Struct && is_required_option(field) {
                // Serde takes a missing option for `None`, unless a function reads it.
                list.push(("deserialize_with", Some("serde::Deserialize::deserialize".into())));
            }
        }
        if field.may_be_left_out() && !is_replaced("default", own) {
            list.push(self.default(field, variant));
        }
        options(list, own)
    }

    fn default(&mut self, field: &Field, variant: Option<&str>) -> GeneratedOption {
        if self.place.plan[field.id].has_plain_default {
            return ("default", None);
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
        ("default", Some(function.to_string()))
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
    let derive = attributes.of_type(both_traits(), Some(&name));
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

fn rename(item: &Item, rust_name: fn(&Item) -> String) -> Option<GeneratedOption> {
    (rust_name(item) != item.name).then(|| renamed(item))
}

fn renamed(Item { name, .. }: &Item) -> GeneratedOption {
    ("rename", Some(name.clone()))
}

/// Those of `ours` that the contract's `own` attributes leave, and then its own.
fn options(ours: impl IntoIterator<Item = GeneratedOption>, own: &Attributes) -> TokenStream {
    let ours = ours.into_iter().filter(|(name, _)| !is_replaced(name, own)).map(|(name, value)| {
        let name = names::ident(name);
        let value = value.into_iter();
        quote!(#name #(= #value)*)
    });
    let ours: Vec<_> = ours.collect();
    let ours =
        (!ours.is_empty()).then(|| quote!(#[cfg_attr(feature = "serde", serde(#(#ours),*))]));
    let own = own.serde.iter().map(|SerdeOption { name, with_value, conditions }| {
        let option = with_value.as_ref().unwrap_or(name);
        parse(conditional_attribute(conditions, format!("serde({option})")))
    });
    quote!(#ours #(#own)*)
}

fn is_replaced(option: &str, own: &Attributes) -> bool {
    let is_a_codec = |name: &str| name.ends_with("with");
    own.serde
        .iter()
        .any(|SerdeOption { name, .. }| name == option || (is_a_codec(name) && is_a_codec(option)))
}

fn is_required_option(field: &Field) -> bool {
    !field.optional && field.shape.option_content().is_some()
}
