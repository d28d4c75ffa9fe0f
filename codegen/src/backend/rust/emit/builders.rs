//! The `builders` module and each struct's `new`, which build a value from just its required
//! fields.

use heck::ToSnakeCase;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::doc::{Doc, doc};
use super::field_syntax::{FieldValue, construct};
use super::names::{self, Namer};
use super::syntax::InherentImpl;
use super::type_context::{Flavor, TypeContext};
use super::{CrateWriter, assumed_defaults, deprecation, table_macros};
use crate::backend::markdown;
use crate::contract::{Body, Field, Fields, Item, Shape, TypeId, Variant};
use crate::model::Impl;

/// Names of functions that callers expect to find on a standard trait, and that a generated
/// constructor of the same name would hide. Function names in users' released crates depend on this
/// list, so it must never change.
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

/// Writes the `builders` module if any variant has a builder, and returns whether it did.
pub fn emit(out: &mut CrateWriter<'_>) -> bool {
    let plan = out.plan;
    let contract = &*out.plan.contract;
    let mut modules = Vec::new();
    for id in contract.type_ids() {
        let context = TypeContext::root(plan, Flavor::Owned).inside(id);
        let variants = contract[id].body.variants().iter();
        let variants: Vec<_> =
            variants.filter(|variant| deserves_builder(context, &variant.fields)).collect();
        if !variants.is_empty() {
            out.rust_file(&format!("builders/{}", out.module(id)), file(context, id, &variants));
            modules.push((out.module(id), deprecation::attribute(&contract[id].item)));
        }
    }
    modules.sort_by(|a, b| a.0.cmp(&b.0));
    let (modules, deprecated): (Vec<_>, Vec<_>) = modules.into_iter().unzip();
    if !modules.is_empty() {
        let file = quote! {
            //! Builders for the variants that have optional fields.
            //!
            //! To get a builder, call the enum's function for that variant with the required fields.
            #(#deprecated pub mod #modules;)*
        };
        out.rust_file("builders", file);
    }
    !modules.is_empty()
}

fn deserves_builder(context: TypeContext<'_>, fields: &Fields) -> bool {
    fields.list.iter().any(Field::may_be_left_out)
        && fields.list.iter().all(|field| context.contract.has_values(&field.shape))
}

/// Adds a `new` function for the struct `id` to `block`. The struct gets one if its `new` option
/// lists the parameters, or if builders are enabled and it has both required and optional fields.
pub fn add_struct_constructor(block: &mut InherentImpl, context: TypeContext<'_>, id: TypeId) {
    let def = &context.contract[id];
    let chosen = &context.plan[id].constructors.new;
    let context = context.inside(id);
    let Body::Record(fields) = &def.body else { return };
    let is_given = |field: &Field| match chosen {
        Some(chosen) => chosen.contains(&field.id),
        None => !def.may_leave_out(field),
    };
    let given = fields.list.iter().filter(|field| is_given(field)).count();
    let is_useful = context.plan.has_builders && given > 0 && given < fields.list.len();
    if !(is_useful || chosen.is_some()) || def.facts.min_wire_len.is_none() {
        return;
    }
    let (parameters, value) = constructor(context, quote!(Self), fields, is_given);
    let is_called_new = names::type_name(&def.item).eq_ignore_ascii_case("new");
    let allow = is_called_new.then(|| quote!(#[allow(clippy::self_named_constructors)]));
    let lacks_default = given == 0 && context.plan[id].omits(Impl::Default);
    let allow_alone = lacks_default.then(|| quote!(#[allow(clippy::new_without_default)]));
    let which = if chosen.is_some() { "these" } else { "the required" };
    let others =
        if given < fields.list.len() { ", and the defaults of the other fields" } else { "" };
    let doc = Doc::default().and(&format!("A value with {which} fields{others}."));
    let doc = with_measures(doc, context, fields, is_given);
    let doc = assumed_defaults::of_fields(doc, fields.list.iter().filter(|field| !is_given(field)))
        .outer();
    let borrows =
        fields.list.iter().any(|it| is_given(it) && context.generics(&it.shape).is_some());
    block.push(
        quote!(#doc #allow #allow_alone pub fn new(#(#parameters),*) -> Self { #value }),
        borrows,
    );
}

fn file(context: TypeContext<'_>, id: TypeId, variants: &[&Variant]) -> TokenStream {
    let path = context.path(id);
    let type_name = names::type_name(&context.contract[id].item);
    let mut namer = Namer::default();
    let mut constructors = InherentImpl::default();
    for Variant { item, fields, .. } in variants {
        let name = names::of_type(item);
        let function = namer.claim(constructor_name(item, &type_name));
        let doc =
            Doc::default().and(&format!("Starts the variant `{name}` from its required fields."));
        let doc = with_measures(doc, context, fields, |field| !field.may_be_left_out());
        let deprecated = deprecation::attribute(item);
        let doc =
            assumed_defaults::of_fields(doc, fields.list.iter().filter(|it| it.may_be_left_out()))
                .outer();
        let (parameters, value) =
            constructor(context, quote!(self::#name), fields, |field| !field.may_be_left_out());
        let generics = generics(context, fields);
        constructors.push(
            quote!(#doc #deprecated #[inline] pub fn #function(#(#parameters),*) -> self::#name #generics { #value }),
            generics.is_some(),
        );
    }
    let builders = variants.iter().map(|variant| builder(context, id, &type_name, variant));
    let doc = Doc::default().and(&format!("Builders for the variants of `{type_name}`.")).inner();
    let constructors = constructors.finish(path, context.generics_of_type(id));
    quote!(#doc #constructors #(#builders)*)
}

/// Adds to a constructor's `doc` the units and scale of the fields that `is_given` accepts.
fn with_measures(
    doc: Doc,
    context: TypeContext<'_>,
    fields: &Fields,
    is_given: impl Fn(&Field) -> bool,
) -> Doc {
    let given = fields.list.iter().zip(names::variables(fields)).filter(|(it, _)| is_given(it));
    let rows = given.filter_map(|(field, variable)| {
        let measure = markdown::measure(context.contract.measure_of(field)?);
        Some(format!("- `{variable}`: {measure}\n"))
    });
    doc.and(&rows.collect::<String>())
}

/// Returns `<'a>` if the Rust type of any of `fields` has a lifetime.
fn generics(context: TypeContext<'_>, fields: &Fields) -> Option<TokenStream> {
    fields.list.iter().find_map(|field| context.generics(&field.shape))
}

pub fn constructor_name(variant: &Item, type_name: &str) -> String {
    let name = variant.identifier.as_ref().unwrap_or(&variant.name).to_snake_case();
    let is_misleading = is_misleading(&name) || name.replace('_', "") == type_name.to_lowercase();
    names::snake(&if is_misleading { format!("new_{name}") } else { name })
}

/// Whether a function called `name` would look like a standard one, such as `clone` or `is_empty`.
pub fn is_misleading(name: &str) -> bool {
    TRAIT_FUNCTIONS.contains(&name) || METHOD_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

fn builder(
    context: TypeContext<'_>,
    id: TypeId,
    type_name: &str,
    variant: &Variant,
) -> TokenStream {
    let name = names::of_type(&variant.item);
    let fields = &variant.fields;
    let doc = doc(&format!("A builder of the variant `{type_name}::{name}`."));
    let members = fields.list.iter().map(|field| {
        let name = names::of_field(field);
        let rust_type = context.rust_type(&field.shape);
        quote!(#name: #rust_type)
    });
    let mut namer = Namer::default();
    let mut setters = InherentImpl::default();
    for field in fields.list.iter().filter(|field| field.optional) {
        if let Some(setter) = setter(context, field, &mut namer) {
            setters.push(setter, context.generics(&field.shape).is_some());
        }
    }
    let generics = generics(context, fields);
    let setters = setters.finish(quote!(self::#name), generics.clone());
    let build = build(context, id, variant);
    let deprecated = deprecation::attribute(&variant.item);
    quote! {
        #doc
        #deprecated
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct #name #generics { #(#members),* }

        #setters

        #build
    }
}

/// Returns the builder's `build` method and `From` impl, which turn it into a value of the enum
/// `id`.
fn build(
    context: TypeContext<'_>,
    id: TypeId,
    Variant { item, fields, .. }: &Variant,
) -> TokenStream {
    let path = context.path(id);
    let name = names::of_type(item);
    if context.generics_of_type(id).is_none() {
        let row = table_macros::row(quote!(Self::#name), fields);
        return quote!(build_variant!(#path, #row););
    }
    let members = fields.list.iter().map(names::of_field).map(|name| quote!(builder.#name));
    let value = construct(quote!(Self::#name), fields, members);
    let builder_generics = generics(context, fields);
    // The enum has a lifetime, but this variant's fields may borrow nothing. In that case `build`
    // returns the enum with `'static`, and `From` converts to the enum with any lifetime.
    let (built, any) = match builder_generics {
        Some(_) => (quote!(#path<'a>), quote!(#path<'a>)),
        None => (quote!(#path<'static>), quote!(#path<'_>)),
    };
    quote! {
        impl #builder_generics self::#name #builder_generics {
            /// Returns the finished value.
            pub fn build(self) -> #built { self.into() }
        }

        impl #builder_generics From<self::#name #builder_generics> for #any {
            #[inline]
            fn from(builder: self::#name #builder_generics) -> Self { #value }
        }
    }
}

fn setter(context: TypeContext<'_>, field: &Field, namer: &mut Namer) -> Option<TokenStream> {
    let content = context.option_content(&field.shape);
    let shape = content.unwrap_or(&field.shape);
    if !context.contract.has_values(shape) {
        return None;
    }
    let (rust_type, converted) = argument(context, shape, &names::ident("value"));
    let value = converted.unwrap_or(quote!(value));
    let value = if content.is_some() { quote!(Some(#value)) } else { value };
    let function = namer
        .claim(format!("with_{}", names::snake(&names::field_name(&field.item)).trim_matches('_')));
    let name = names::of_field(field);
    // The runtime's `setter!` macro cannot be used for every field: it always writes the same doc
    // comment and no attribute, and it cannot wrap a value in both an option and a box.
    let measure = context.contract.measure_of(field);
    let deprecated = deprecation::attribute(&field.item);
    let has_remarks =
        field.item.doc.is_some() || field.is_assumed || measure.is_some() || deprecated.is_some();
    if !has_remarks
        && table_macros::is_plain(context.plan, field)
        && context.unboxed(shape).is_none()
    {
        return Some(quote!(setter!(#function, #name as #rust_type);));
    }
    let doc = Doc::written(&field.item.doc).or(&format!("Sets `{}`.", field.item.name));
    let doc = assumed_defaults::of_field(doc.measured(measure), context.contract, field).outer();
    Some(quote! {
        #doc
        #deprecated
        #[inline]
        pub fn #function(mut self, value: #rust_type) -> Self {
            self.#name = #value;
            self
        }
    })
}

/// Returns a parameter for each field that `is_given` accepts, and the expression that builds
/// `path` from those parameters and the other fields' defaults.
fn constructor(
    context: TypeContext<'_>,
    path: TokenStream,
    fields: &Fields,
    is_given: impl Fn(&Field) -> bool,
) -> (Vec<TokenStream>, TokenStream) {
    let mut parameters = Vec::new();
    let values = fields.list.iter().zip(names::variables(fields)).map(|(field, variable)| {
        if !is_given(field) {
            return FieldValue::Expression(context.field_default(field));
        }
        let (rust_type, converted) = argument(context, &field.shape, &variable);
        parameters.push(quote!(#variable: #rust_type));
        converted.map_or(FieldValue::Variable(variable), FieldValue::Expression)
    });
    let value = construct(path, fields, values);
    (parameters, value)
}

/// Returns the most convenient parameter type for a `shape`, such as `impl Into<String>`, and the
/// expression that converts `variable` from that type if it needs converting.
fn argument(
    context: TypeContext<'_>,
    shape: &Shape,
    variable: &Ident,
) -> (TokenStream, Option<TokenStream>) {
    if context.plan.substitutes.is_plain_string(shape) && !context.has_slices() {
        (quote!(impl Into<String>), Some(quote!(#variable.into())))
    } else if let Some((context, content)) = context.unboxed(shape) {
        let content = context.rust_type(content);
        (quote!(impl Into<#content>), Some(quote!(Box::new(#variable.into()))))
    } else {
        (context.rust_type(shape), None)
    }
}
