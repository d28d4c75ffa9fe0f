//! Short ways to build values that have optional fields.

use heck::ToSnakeCase;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::doc::{Doc, doc};
use super::members::{FieldValue, construct};
use super::names::{self, Namer};
use super::shapes::{Flavor, Place};
use super::syntax::InherentImpl;
use super::{Crate, assumptions, tables};
use crate::contract::{Body, Field, Fields, Item, Shape, TypeId, Variant};

/// Functions that callers expect to find on a trait, and that a constructor would hide. Released
/// names depend on this list, so it never changes.
const TRAIT_FUNCTIONS: [&str; 32] = [
    "new",
    "default",
    "clone",
    "clone_from",
    "eq",
    "ne",
    "lt",
    "le",
    "gt",
    "ge",
    "cmp",
    "partial_cmp",
    "hash",
    "hash_slice",
    "fmt",
    "from",
    "into",
    "try_from",
    "try_into",
    "read",
    "read_list",
    "skip",
    "skip_list",
    "write",
    "write_all",
    "view",
    "validate",
    "validate_with",
    "encoded_len",
    "serialize",
    "deserialize",
    "len",
];
const METHOD_PREFIXES: [&str; 7] = ["as_", "encode_", "from_", "into_", "is_", "take_", "to_"];

/// Returns whether there are any builders.
pub fn emit(out: &mut Crate<'_>) -> bool {
    let plan = out.plan;
    let contract = &*out.plan.contract;
    let mut modules = Vec::new();
    for id in contract.type_ids() {
        let place = Place::root(plan, Flavor::Owned).inside(id);
        let variants = contract[id].body.variants().iter();
        let variants: Vec<_> =
            variants.filter(|variant| is_worth_building(place, &variant.fields)).collect();
        if !variants.is_empty() {
            out.rust_file(&format!("builders/{}", out.module(id)), file(place, id, &variants));
            modules.push(out.module(id));
        }
    }
    modules.sort();
    if !modules.is_empty() {
        let file = quote! {
            //! Builders for the variants that have optional fields.
            //!
            //! Each starts from a function on its enum that takes the required fields.
            #(pub mod #modules;)*
        };
        out.rust_file("builders", file);
    }
    !modules.is_empty()
}

fn is_worth_building(place: Place<'_>, fields: &Fields) -> bool {
    fields.list.iter().any(Field::may_be_left_out)
        && fields.list.iter().all(|field| place.contract.has_values(&field.shape))
}

/// `new`, if the contract asks for it, or the struct has both fields to give and to leave out.
pub fn add_struct_constructor(block: &mut InherentImpl, place: Place<'_>, id: TypeId) {
    let def = &place.contract[id];
    let chosen = &place.plan[id].shortcuts.new;
    let place = place.inside(id);
    let Body::Record(fields) = &def.body else { return };
    let is_given = |field: &Field| match chosen {
        Some(chosen) => chosen.contains(&field.id),
        None => !def.may_leave_out(field),
    };
    let given = fields.list.iter().filter(|field| is_given(field)).count();
    let is_useful = place.plan.has_builders && given > 0 && given < fields.list.len();
    if !(is_useful || chosen.is_some()) || def.facts.min_wire_len.is_none() {
        return;
    }
    let (parameters, value) = constructor(place, quote!(Self), fields, is_given);
    let is_called_new = names::type_name(&def.item).eq_ignore_ascii_case("new");
    let allow = is_called_new.then(|| quote!(#[allow(clippy::self_named_constructors)]));
    let which = if chosen.is_some() { "these" } else { "the required" };
    let doc = Doc::default()
        .and(&format!("A value with {which} fields, and the default of each other one."));
    let doc =
        assumptions::of_fields(doc, fields.list.iter().filter(|field| !is_given(field))).outer();
    let borrows = fields.list.iter().any(|it| is_given(it) && place.generics(&it.shape).is_some());
    block.push(quote!(#doc #allow pub fn new(#(#parameters),*) -> Self { #value }), borrows);
}

fn file(place: Place<'_>, id: TypeId, variants: &[&Variant]) -> TokenStream {
    let path = place.path(id);
    let type_name = names::type_name(&place.contract[id].item);
    let mut namer = Namer::default();
    let mut constructors = InherentImpl::default();
    for Variant { item, fields, .. } in variants {
        let name = names::of_type(item);
        let function = namer.claim(constructor_name(item, &type_name));
        let doc =
            Doc::default().and(&format!("Starts the variant `{name}` from its required fields."));
        let doc = assumptions::of_fields(doc, fields.list.iter().filter(|it| it.may_be_left_out()))
            .outer();
        let (parameters, value) =
            constructor(place, quote!(self::#name), fields, |field| !field.may_be_left_out());
        let generics = generics(place, fields);
        constructors.push(
            quote!(#doc pub fn #function(#(#parameters),*) -> self::#name #generics { #value }),
            generics.is_some(),
        );
    }
    let builders = variants.iter().map(|variant| builder(place, id, &type_name, variant));
    let doc = Doc::default().and(&format!("Builders for the variants of `{type_name}`.")).inner();
    let constructors = constructors.finish(path, place.generics_of_type(id));
    quote!(#doc #constructors #(#builders)*)
}

/// `<'a>`, if any of `fields` borrows.
fn generics(place: Place<'_>, fields: &Fields) -> Option<TokenStream> {
    fields.list.iter().find_map(|field| place.generics(&field.shape))
}

pub fn constructor_name(variant: &Item, type_name: &str) -> String {
    let name = variant.identifier.as_ref().unwrap_or(&variant.name).to_snake_case();
    let is_misleading = is_misleading(&name) || name.replace('_', "") == type_name.to_lowercase();
    names::snake(&if is_misleading { format!("new_{name}") } else { name })
}

/// Whether callers would take a function of this name for another.
pub fn is_misleading(name: &str) -> bool {
    TRAIT_FUNCTIONS.contains(&name) || METHOD_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

fn builder(place: Place<'_>, id: TypeId, type_name: &str, variant: &Variant) -> TokenStream {
    let name = names::of_type(&variant.item);
    let fields = &variant.fields;
    let doc = doc(&format!("The variant `{type_name}::{name}` in the making."));
    let members = fields.list.iter().map(|field| {
        let name = names::of_field(field);
        let rust_type = place.rust_type(&field.shape);
        quote!(#name: #rust_type)
    });
    let mut namer = Namer::default();
    let mut setters = InherentImpl::default();
    for field in fields.list.iter().filter(|field| field.optional) {
        if let Some(setter) = setter(place, field, &mut namer) {
            setters.push(setter, place.generics(&field.shape).is_some());
        }
    }
    let generics = generics(place, fields);
    let setters = setters.finish(quote!(self::#name), generics.clone());
    let build = build(place, id, variant);
    quote! {
        #doc
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct #name #generics { #(#members),* }

        #setters

        #build
    }
}

/// `build` and `From`, which finish a variant of the enum `id`.
fn build(place: Place<'_>, id: TypeId, Variant { item, fields, .. }: &Variant) -> TokenStream {
    let path = place.path(id);
    let name = names::of_type(item);
    if place.generics_of_type(id).is_none() {
        let row = tables::row(quote!(Self::#name), fields);
        return quote!(build_variant!(#path, #row););
    }
    let members = fields.list.iter().map(names::of_field).map(|name| quote!(builder.#name));
    let value = construct(quote!(Self::#name), fields, members);
    let own = generics(place, fields);
    // A variant that borrows nothing fits any lifetime.
    let (built, any) = match own {
        Some(_) => (quote!(#path<'a>), quote!(#path<'a>)),
        None => (quote!(#path<'static>), quote!(#path<'_>)),
    };
    quote! {
        impl #own self::#name #own {
            /// The finished value.
            pub fn build(self) -> #built { self.into() }
        }

        impl #own From<self::#name #own> for #any {
            fn from(builder: self::#name #own) -> Self { #value }
        }
    }
}

fn setter(place: Place<'_>, field: &Field, namer: &mut Namer) -> Option<TokenStream> {
    let content = place.option_content(&field.shape);
    let shape = content.unwrap_or(&field.shape);
    if !place.contract.has_values(shape) {
        return None;
    }
    let (rust_type, converted) = argument(place, shape, &names::ident("value"));
    let value = converted.unwrap_or(quote!(value));
    let value = if content.is_some() { quote!(Some(#value)) } else { value };
    let function = namer
        .claim(format!("with_{}", names::snake(&names::field_name(&field.item)).trim_matches('_')));
    let name = names::of_field(field);
    // The macro has a doc of its own, and puts a value in an option or a box but not in both.
    let has_doc = field.item.doc.is_some() || field.is_assumed;
    if !has_doc && tables::is_plain(place.plan, field) && place.unboxed(shape).is_none() {
        return Some(quote!(setter!(#function, #name as #rust_type);));
    }
    let doc = Doc::written(&field.item.doc).or(&format!("Sets `{}`.", field.item.name));
    let doc = assumptions::of_field(doc, place.contract, field).outer();
    Some(quote! {
        #doc
        pub fn #function(mut self, value: #rust_type) -> Self {
            self.#name = #value;
            self
        }
    })
}

/// The parameters for the fields that are given, and the value that they make.
fn constructor(
    place: Place<'_>,
    path: TokenStream,
    fields: &Fields,
    is_given: impl Fn(&Field) -> bool,
) -> (Vec<TokenStream>, TokenStream) {
    let mut parameters = Vec::new();
    let values = fields.list.iter().zip(names::variables(fields)).map(|(field, variable)| {
        if !is_given(field) {
            return FieldValue::Expression(place.field_default(field));
        }
        let (rust_type, converted) = argument(place, &field.shape, &variable);
        parameters.push(quote!(#variable: #rust_type));
        converted.map_or(FieldValue::Variable(variable), FieldValue::Expression)
    });
    let value = construct(path, fields, values);
    (parameters, value)
}

/// The handiest type to pass a `shape` as, and how `variable` of that type becomes one.
fn argument(
    place: Place<'_>,
    shape: &Shape,
    variable: &Ident,
) -> (TokenStream, Option<TokenStream>) {
    if place.plan.substitutes.is_plain_string(shape) && !place.has_slices() {
        (quote!(impl Into<String>), Some(quote!(#variable.into())))
    } else if let Some((place, content)) = place.unboxed(shape) {
        let content = place.rust_type(content);
        (quote!(impl Into<#content>), Some(quote!(Box::new(#variable.into()))))
    } else {
        (place.rust_type(shape), None)
    }
}
