//! The generated `payloads` module: a child module for each payload, and a table of them all.

mod decoders;
mod encoders;
mod envelope;
mod packed;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::codec_adapters::Adapter;
use super::doc::Doc;
use super::type_context::{Flavor, TypeContext};
use super::{CratePlan, CrateWriter, deprecation, module_layout, names, types};
use crate::backend::markdown;
use crate::codec_plan::ShapePlan;
use crate::contract::{Class, Payload, Schema, Shape};

pub fn emit(out: &mut CrateWriter<'_>) {
    let plan = out.plan;
    let contract = &*out.plan.contract;
    let module = |payload: &Payload| names::ident(&names::module(&payload.item.name));
    let mut payloads: Vec<_> =
        contract.payloads.iter().map(|payload| (module(payload), payload)).collect();
    payloads.sort_by(|a, b| a.0.cmp(&b.0));
    for (module, payload) in &payloads {
        out.rust_file(&format!("payloads/{module}"), file(plan, payload));
    }
    let modules: Vec<_> = payloads.iter().map(|(module, _)| module).collect();
    let marker = names::ident(&plan.payload_trait);
    let validate = validate(plan, &modules);
    let deprecated = payloads.iter().map(|(_, payload)| deprecation::attribute(&payload.item));
    let file = quote! {
        //! One module for each of the contract's payloads.
        #(#deprecated pub mod #modules;)*

        /// A description of each of the contract's payloads.
        pub const ALL: &[PayloadInfo] = &[#(<self::#modules::#marker as Payload>::INFO),*];

        /// Finds the payload that is passed at `site`, a place in the contract's WIT interface.
        pub fn by_site(site: &str) -> Option<&'static PayloadInfo> {
            ALL.iter().find(|payload| payload.sites.contains(&site))
        }

        #validate
    };
    out.rust_file("payloads", file);
}

/// Returns the generated `validate` methods of `PayloadInfo`, which match on the payload's name to
/// call its validator. If `PayloadInfo` held a function pointer instead, any program that lists the
/// payloads would link every validator.
fn validate(plan: &CratePlan, modules: &[&Ident]) -> Option<TokenStream> {
    let (last, earlier) = modules.split_last()?;
    let marker = names::ident(&plan.payload_trait);
    let validate = plan.runtime().call_with_limits("validate");
    let call = |module| quote!(<self::#module::#marker as Payload>::#validate);
    let calls = earlier.iter().map(call);
    let last = call(last);
    let body = match earlier {
        [] => last,
        _ => quote!(match self.id { #(self::#earlier::NAME => #calls,)* _ => #last }),
    };
    let methods = plan.runtime().payload_info_validators(body);
    Some(quote!(impl PayloadInfo { #methods }))
}

fn file(plan: &CratePlan, payload: &Payload) -> TokenStream {
    let name = &payload.item.name;
    let mut doc = Doc::of(&payload.item).or(&format!("The `{name}` payload."));
    if let Some(origin) = &payload.origin {
        doc = doc.and(&format!("Origin: {}", markdown::code(origin)));
    }
    let doc = doc.inner();
    let owner = payload.owner.iter();
    let sites = payload.sites.iter().map(|site| &site.name);
    let class = names::ident(payload.class.name());
    let owner_or_none = payload.owner.as_ref().map_or(quote!(None), |_| quote!(Some(OWNER)));
    let rest = match &payload.class {
        Class::Schema(schema) => schema_items(plan, schema),
        Class::Packed(fields) => packed::items(plan, name, fields),
        Class::Opaque { described_by } => {
            let described_by = described_by.iter();
            quote! {#(
                /// Where this payload's encoding is documented. The contract treats it as plain bytes.
                pub const DESCRIBED_BY: &str = #described_by;
            )*}
        }
    };
    let marker = names::ident(&plan.payload_trait);
    let arguments = payload.schema().map(|schema| marker_arguments(plan, schema));
    let root = module_layout::root_path(plan);
    let marker_doc =
        format!(" This payload as a type, for code that is generic over [`{root}::{marker}`].");
    quote! {
        #doc
        /// The payload's name in the contract.
        pub const NAME: &str = #name;
        #(
            /// The person or team that maintains this payload.
            pub const OWNER: &str = #owner;
        )*
        /// The places in the contract's WIT interface where this payload is passed.
        pub const SITES: &[&str] = &[#(#sites),*];
        #rest

        #[doc = #marker_doc]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct #marker;

        impl_payload!(self::#marker, #class, #owner_or_none #arguments);
    }
}

fn schema_items(plan: &CratePlan, schema: &Schema) -> TokenStream {
    let shape = &schema.shape;
    let context = TypeContext::root(plan, Flavor::Owned);
    let owned = context.rust_type(shape);
    let generics = context.generics(shape);
    let view = plan
        .has_views()
        .then(|| TypeContext::root(plan, Flavor::View).rust_type(shape))
        .into_iter();
    let elided = context.with_elided_lifetime().generics(shape);
    let given = context.parameter_type(shape, quote!(self::Value #elided));
    let message =
        Adapter::to_write(context, &ShapePlan::new(context.contract, shape)).around(quote!(value));
    let encoders = encoders::functions(plan, "value", given, message);
    let decoders = decoders::functions(context, schema);
    let (versioning, constants, functions) = match schema.envelope {
        Some(formats) => envelope::items(context, schema, formats),
        None => (quote!(Versioning::Track), quote!(), quote!()),
    };
    let value_doc = Doc::default().and("The type of this payload's messages.");
    let mut value_doc = value_doc.measured(plan.contract.measure_of_shape(shape));
    if has_plain_fixed_width(shape) {
        value_doc = value_doc.and(&format!(
            "This module's functions write it as `{}`. Use them instead of its `Encode`, `Decode` \
             and serde impls, which write its integers as varints.",
            plan.contract.spell(shape)
        ));
    }
    let value_doc = value_doc.outer();
    let max_encoded_len = types::max_encoded_len(&plan.contract, shape);
    quote! {
        /// How this payload is versioned, which decides how it may change.
        pub const VERSIONING: Versioning = #versioning;
        #constants
        #max_encoded_len

        #value_doc
        pub type Value #generics = #owned;

        #(
            /// The borrowed form of [`Value`], which points into the message and an arena.
            #[cfg(feature = "views")]
            pub type View<'a> = #view;
        )*

        #encoders
        #decoders
        #functions
    }
}

/// Returns the extra arguments that the runtime's `impl_payload!` macro takes for a schema payload,
/// which follow the arguments that it takes for every payload.
fn marker_arguments(plan: &CratePlan, schema: &Schema) -> TokenStream {
    let context = TypeContext::root(plan, Flavor::Owned);
    let generics = context.generics(&schema.shape).into_iter();
    let adapter = Adapter::to_write(context, &ShapePlan::new(context.contract, &schema.shape));
    plan.runtime().marker_arguments(quote!(self::Value #(::#generics)*), adapter)
}

/// Whether `shape` has a fixed-width integer outside any alias, whose Rust type is a plain integer.
fn has_plain_fixed_width(shape: &Shape) -> bool {
    !shape.is_alias()
        && (shape.int().is_some_and(|int| int.is_fixed())
            || shape.children().into_iter().any(has_plain_fixed_width))
}
