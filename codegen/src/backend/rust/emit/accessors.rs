//! Functions that reach a field in whichever variant a value is, if all that hold anything have it.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::builders::{constructor_name, is_misleading};
use super::doc::doc;
use super::names::{self, Namer};
use super::shapes::{Flavor, Place};
use super::syntax::InherentImpl;
use crate::contract::{Field, Shape, Style, TypeId, Variant};

/// Methods of the prelude's traits, which an accessor would hide, beyond those that constructors avoid.
const TRAIT_METHODS: [&str; 8] =
    ["borrow", "borrow_mut", "clamp", "deref", "drop", "max", "min", "type_id"];

pub fn add_to(block: &mut InherentImpl, place: Place<'_>, id: TypeId) {
    let def = &place.contract[id];
    let place = place.inside(id);
    let variants = def.body.variants();
    let holders: Vec<_> = variants.iter().filter(|it| !it.fields.list.is_empty()).collect();
    let has_names = holders.iter().all(|variant| variant.fields.style == Style::Struct);
    if !place.plan.has_builders || !has_names || holders.len() < 2 {
        return;
    }
    // A view has an accessor just where its owned type has.
    let owned = Place::root(place.plan, Flavor::Owned).inside(id);
    let key = |field: &Field| (names::of_field(field), owned.rust_type(&field.shape).to_string());
    let shared = holders[0].fields.list.iter().filter(|field| {
        let wanted = key(field);
        let is_same = |other: &Field| names::of_field(other) == wanted.0 && key(other) == wanted;
        *field.shape.resolved() != Shape::Unit
            && holders.iter().all(|variant| variant.fields.list.iter().any(is_same))
    });
    let type_name = names::type_name(&def.item);
    let constructors: Vec<_> =
        variants.iter().map(|it| constructor_name(&it.item, &type_name)).collect();
    let mut namer = Namer::avoiding(&constructors);
    for field in shared {
        let own = names::snake(&names::field_name(&field.item));
        let is_taken =
            is_misleading(&own) || TRAIT_METHODS.contains(&&*own) || constructors.contains(&own);
        let name = if is_taken { format!("get_{}", own.trim_matches('_')) } else { own };
        let accessor =
            Accessor { place, field, holders: &holders, is_total: holders.len() == variants.len() };
        let getter = namer.claim(name.clone());
        let changer = format!("{}_mut", name.trim_end_matches('_'));
        let uses_lifetime = place.generics(&field.shape).is_some();
        if place.flavor == Flavor::View {
            block.push(accessor.copied(&getter), uses_lifetime);
        } else {
            block.push(accessor.shared(&getter), uses_lifetime);
            block.push(accessor.mutable(&namer.claim(changer)), uses_lifetime);
        }
    }
}

struct Accessor<'c> {
    place: Place<'c>,
    field: &'c Field,
    holders: &'c [&'c Variant],
    /// Whether no variant lacks the field.
    is_total: bool,
}

/// What an accessor returns where a variant has the field.
struct Reach {
    output: TokenStream,
    /// What follows a reference to the field.
    calls: TokenStream,
    is_option: bool,
}

impl Accessor<'_> {
    fn shared(&self, name: &Ident) -> TokenStream {
        let content = self.place.option_content(&self.field.shape);
        let shape = content.unwrap_or(&self.field.shape);
        let target = match self.place.unboxed(shape) {
            Some((place, unboxed)) => Some(place.rust_type(unboxed)),
            None => self.place.plan.substitutes.is_plain_string(shape).then(|| quote!(str)),
        };
        let calls =
            content.map(|_| if target.is_some() { quote!(.as_deref()) } else { quote!(.as_ref()) });
        let target = target.unwrap_or_else(|| self.place.rust_type(shape));
        let output = if content.is_some() { quote!(Option<&#target>) } else { quote!(&#target) };
        let reach =
            Reach { output, calls: calls.unwrap_or_default(), is_option: content.is_some() };
        self.function(name, quote!(&self), quote!(self), reach, "")
    }

    fn mutable(&self, name: &Ident) -> TokenStream {
        let rust_type = self.place.rust_type(&self.field.shape);
        let reach = Reach { output: quote!(&mut #rust_type), calls: quote!(), is_option: false };
        self.function(name, quote!(&mut self), quote!(self), reach, ", to change it")
    }

    fn copied(&self, name: &Ident) -> TokenStream {
        let output = self.place.rust_type(&self.field.shape);
        let content = self.place.option_content(&self.field.shape);
        let reach = Reach { output, calls: quote!(), is_option: content.is_some() };
        self.function(name, quote!(&self), quote!(*self), reach, "")
    }

    fn function(
        &self,
        name: &Ident,
        receiver: TokenStream,
        matched: TokenStream,
        Reach { output, calls, is_option }: Reach,
        purpose: &str,
    ) -> TokenStream {
        let member = names::of_field(self.field);
        let written = names::field_name(&self.field.item);
        let is_a_variable = !written.starts_with('_') && names::snake(&written) == written;
        let variable = if is_a_variable { member.clone() } else { names::ident("field") };
        let binding = if is_a_variable { quote!(#member) } else { quote!(#member: #variable) };
        let variants = self.holders.iter().map(|variant| names::of_type(&variant.item));
        let (output, value) = match self.is_total || is_option {
            true => (output, quote!(#variable #calls)),
            false => (quote!(Option<#output>), quote!(Some(#variable #calls))),
        };
        let others = (!self.is_total).then(|| quote!(_ => None,));
        let doc = doc(&format!("The `{written}` of whichever variant this is{purpose}."));
        quote! {
            #doc
            pub fn #name(#receiver) -> #output {
                match #matched { #(Self::#variants { #binding, .. })|* => #value, #others }
            }
        }
    }
}
