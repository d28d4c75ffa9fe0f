//! The attributes behind the `serde` feature, which give serde the contract's names and defaults.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;

use super::names::{self, Namer};
use super::type_context::TypeContext;
use super::verbatim::parse;
use super::{module_layout, serde_adapters};
use crate::backend::rust::plan::{Attributes, SerdeOption, conditional_attribute};
use crate::contract::{Field, Item, Style, TypeId, Variant};

/// A serde option that the generator sets: its name, and its value if it has one.
type GeneratedOption = (&'static str, Option<String>);

/// Builds the serde attributes of one type, and collects the default functions that they name.
pub struct SerdeAttributes<'c> {
    context: TypeContext<'c>,
    id: TypeId,
    namer: Namer,
    functions: TokenStream,
}

impl<'c> SerdeAttributes<'c> {
    pub fn new(context: TypeContext<'c>, id: TypeId) -> Self {
        Self { context, id, namer: Namer::default(), functions: TokenStream::new() }
    }

    /// Whether the type is part of a data registry's entry, and so is loaded from files that people
    /// write.
    fn is_data(&self) -> bool {
        self.context.contract[self.id].facts.is_data
    }

    /// Returns the attributes that derive the serde `traits` and set the type's serde options. If
    /// the attributes are for a private copy of the type, as in serde's `remote` derive, `remote`
    /// is the real type's name.
    pub fn of_type(&self, traits: TokenStream, remote: Option<&str>) -> TokenStream {
        let item = &self.context.contract[self.id].item;
        let mut generated = Vec::from_iter(remote.map(|name| ("remote", Some(name.into()))));
        generated.extend(rename(item, names::type_name).or_else(|| remote.map(|_| renamed(item))));
        // In a file that a person wrote, an unknown field is probably misspelt, so refuse it.
        generated.extend(self.is_data().then_some(("deny_unknown_fields", None)));
        let mut user = self.context.plan[self.id].owned.clone();
        // A `remote` derive is on a private copy of the type. With a plain `default`, serde would
        // call `Default` on that copy, so name the real type's function.
        if let Some(remote) = remote {
            for option in user.serde.iter_mut().filter(|option| option.name == "default") {
                option.with_value.get_or_insert(format!("default = \"{remote}::default\""));
            }
        }
        let options = options(generated, &user);
        quote!(#[cfg_attr(feature = "serde", derive(#traits))] #options)
    }

    pub fn of_variant(&self, variant: &Variant) -> TokenStream {
        let user = &self.context.plan[self.id].variants[variant.case.index as usize].owned;
        options(rename(&variant.item, names::type_name), user)
    }

    pub fn of_field(&mut self, field: &Field, style: Style, variant: Option<&str>) -> TokenStream {
        let plan = self.context.plan;
        let user = &self.context.plan[field.id].attributes.owned;
        let mut list = Vec::new();
        if field.formats.removed_in.is_some() {
            list.push(("skip", None));
        } else {
            list.extend(rename(&field.item, names::field_name).filter(|_| style == Style::Struct));
            list.extend(self.context.generics(&field.shape).map(|_| ("borrow", None)));
            if serde_adapters::is_needed(plan, &field.shape) {
                let adapter =
                    serde_adapters::of(plan, &field.shape, module_layout::root_path(plan));
                list.push(("with", Some(format!("serde_with::As::<{adapter}>"))));
                // Serde reads a missing `Option` as `None`, but not once it has a `with`. Outside a
                // registry, keep that rule the same for every option.
                let is_plain_option = style == Style::Struct
                    && is_required_option(field)
                    && !plan.substitutes.has_replacement(&field.shape);
                list.extend((is_plain_option && !self.is_data()).then_some(("default", None)));
            } else if self.is_data() && style == Style::Struct && is_required_option(field) {
                // The contract requires this `Option` field to be written out, but serde would read
                // a missing one as `None`. Giving the field any `deserialize_with` turns that off.
                list.push(("deserialize_with", Some("serde::Deserialize::deserialize".into())));
            }
        }
        if field.may_be_left_out() && !is_overridden("default", user) {
            list.push(self.default(field, variant));
        }
        options(list, user)
    }

    fn default(&mut self, field: &Field, variant: Option<&str>) -> GeneratedOption {
        if self.context.plan[field.id].has_plain_default {
            return ("default", None);
        }
        let name = format!("default_{}_{}", variant.unwrap_or_default(), field.item.name);
        let function = self.namer.claim(name.to_snake_case());
        let rust_type = self.context.rust_type(&field.shape);
        let value = self.context.field_default(field);
        let generics = self.context.generics(&field.shape);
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

pub fn both_traits() -> TokenStream {
    quote!(serde::Serialize, serde::Deserialize)
}

fn rename(item: &Item, rust_name: fn(&Item) -> String) -> Option<GeneratedOption> {
    (rust_name(item) != item.name).then(|| renamed(item))
}

fn renamed(Item { name, .. }: &Item) -> GeneratedOption {
    ("rename", Some(name.clone()))
}

/// Returns the serde attributes of one item: the `generated` options that the `user` does not
/// override, and then the user's own.
fn options(generated: impl IntoIterator<Item = GeneratedOption>, user: &Attributes) -> TokenStream {
    let generated = generated.into_iter().filter(|(name, _)| !is_overridden(name, user)).map(
        |(name, value)| {
            let name = names::ident(name);
            let value = value.into_iter();
            quote!(#name #(= #value)*)
        },
    );
    let generated: Vec<_> = generated.collect();
    let generated = (!generated.is_empty())
        .then(|| quote!(#[cfg_attr(feature = "serde", serde(#(#generated),*))]));
    let user = user.serde.iter().map(|SerdeOption { name, with_value, conditions }| {
        let option = with_value.as_ref().unwrap_or(name);
        parse(conditional_attribute(conditions, format!("serde({option})")))
    });
    quote!(#generated #(#user)*)
}

fn is_overridden(option: &str, user: &Attributes) -> bool {
    let is_a_codec = |name: &str| name.ends_with("with");
    user.serde
        .iter()
        .any(|SerdeOption { name, .. }| name == option || (is_a_codec(name) && is_a_codec(option)))
}

fn is_required_option(field: &Field) -> bool {
    !field.optional && field.shape.option_content().is_some()
}
