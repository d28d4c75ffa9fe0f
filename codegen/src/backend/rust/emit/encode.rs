//! Generating a type's `Encode` impl. The same generator serves the owned type and its view.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::codec_adapters::Adapter;
use super::field_syntax::{construct, members_of};
use super::runtime_api::EncodeBody;
use super::syntax::{inline_attribute, integer, number, range};
use super::type_context::{Flavor, TypeContext};
use super::{CratePlan, names, repr, table_macros};
use crate::codec_plan::{FieldsPlan, SlotRole, TagPlan, TypePlan};
use crate::contract::{Body, Style, TypeId, Variant};

/// The maximum number of method calls in one chain. A longer chain is split into statements,
/// because parsers and compilers recurse along it.
pub const MAX_CHAIN_LEN: usize = 24;

pub fn encode_impl(plan: &CratePlan, id: TypeId, flavor: Flavor) -> TokenStream {
    let codec = TypePlan::new(&plan.contract, id);
    let name = names::of_type(&codec.def.item);
    let context = TypeContext::root(plan, flavor);
    let lifetime = context.with_elided_lifetime().generics_of_type(id);
    let body = match &codec.def.body {
        Body::Record(fields) if fields.list.is_empty() => EncodeBody::Nothing,
        Body::Record(fields) => {
            let values = members_of(quote!(self), fields).map(|value| quote!(&#value));
            EncodeBody::Calls(chain(&puts(
                context,
                &codec.fields(fields),
                &values.collect::<Vec<_>>(),
            )))
        }
        Body::Enum(variants) if variants.is_empty() => EncodeBody::Never(quote!(*self)),
        Body::Enum(variants) => EncodeBody::Calls(
            cast(codec.tag, variants).or_else(|| table(plan, variants)).unwrap_or_else(|| {
                let arms =
                    variants.iter().enumerate().map(|(index, it)| arm(context, codec, index, it));
                quote!(match self { #(#arms)* })
            }),
        ),
    };
    let inline = inline_attribute(plan[id].writer);
    let writer = plan.runtime().encode_function(body);
    quote!(impl Encode for self::#name #lifetime { #inline #writer })
}

/// Returns a short body for an enum's `Encode` function, which writes `self` cast to an integer.
/// Returns `None` if a cast would not do: a variant has fields, is missing from some format
/// version, or has a discriminant that differs from its tag on the wire.
fn cast(tag: TagPlan, variants: &[Variant]) -> Option<TokenStream> {
    let is_plain = |variant: &Variant| {
        let Variant { fields, formats, value, tag, .. } = variant;
        fields.style == Style::Unit && !formats.is_marked() && *value == tag.number
    };
    variants.iter().all(is_plain).then(|| match tag {
        TagPlan::Value(int) => {
            let int = integer(int);
            quote!(out.put(&(*self as #int)))
        }
        TagPlan::Index => quote!(out.tag(*self as u32)),
    })
}

fn table(plan: &CratePlan, variants: &[Variant]) -> Option<TokenStream> {
    let fits = |variant: &Variant| {
        !variant.formats.is_marked() && variant.fields.list.len() < MAX_CHAIN_LEN
    };
    let rows = table_macros::variant_rows(plan, variants).filter(|_| variants.iter().all(fits))?;
    let indexes = (0..rows.len()).map(number);
    Some(quote!(put_variant!(self, out, #(#rows = #indexes),*)))
}

fn arm(
    context: TypeContext<'_>,
    codec: TypePlan<'_>,
    index: usize,
    variant: &Variant,
) -> TokenStream {
    let Variant { item, fields, formats, .. } = variant;
    let name = names::of_type(item);
    let index = number(index);
    let written = context.plan.runtime().error_text(&item.name);
    let variables = names::variables(fields);
    let mut calls = vec![match (codec.tag, range(*formats)) {
        (TagPlan::Value(int), formats) => {
            let int = integer(int);
            let only = formats.map(|formats| quote!(.only_in(#formats #(, #written)*)));
            let value = repr::value(variant);
            quote!(#only.put::<#int>(&#value))
        }
        (TagPlan::Index, Some(formats)) => quote!(.tag_in(#formats, #index #(, #written)*)),
        (TagPlan::Index, None) => quote!(.tag(#index)),
    }];
    calls.extend(puts(context, &codec.fields(fields), &variables));
    let pattern = construct(quote!(Self::#name), fields, variables);
    let body = chain(&calls);
    quote!(#pattern => { #body })
}

/// Returns the method calls that write `fields`. `values` has a reference to each field's value.
fn puts(
    context: TypeContext<'_>,
    fields: &FieldsPlan<'_>,
    values: &[impl ToTokens],
) -> Vec<TokenStream> {
    let calls = fields.slots.iter().map(|slot| {
        let value = Adapter::to_write(context, &slot.value).around(&values[slot.position]);
        match (slot.role, range(slot.formats)) {
            (SlotRole::FormatNumber(envelope), _) => {
                let current = number(envelope.current);
                quote!(.version(#current))
            }
            (SlotRole::Earlier, Some(formats)) => {
                let put = context.plan.runtime().put_older_shape();
                quote!(.#put(#formats, #value))
            }
            (SlotRole::Latest, Some(formats)) => quote!(.put_in(#formats, #value)),
            (SlotRole::Earlier | SlotRole::Latest, None) => quote!(.put(#value)),
        }
    });
    calls.collect()
}

/// Returns code that makes the method `calls` one after another on the generated variable `out`,
/// the writer, and evaluates to that writer.
pub fn chain(calls: &[TokenStream]) -> TokenStream {
    let mut chains = calls.chunks(MAX_CHAIN_LEN).map(|calls| quote!(out #(#calls)*));
    let last = chains.next_back().unwrap_or(quote!(out));
    quote!(#(let out = #chains;)* #last)
}
