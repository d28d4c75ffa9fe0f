//! A type's `Encode` impl, which is the same for the owned type and its view.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::codec_adapters::Adapter;
use super::members::{construct, members_of};
use super::runtime_api::EncodeBody;
use super::shapes::{Flavor, Place};
use super::syntax::{inline_attribute, integer, number, range};
use super::{Plan, names, repr, tables};
use crate::codec_plan::{FieldsPlan, SlotRole, TagPlan, TypePlan};
use crate::contract::{Body, Style, TypeId, Variant};

/// A longer chain of calls is split into statements, since tools recurse along it.
pub const LONGEST_CHAIN: usize = 24;

pub fn encode_impl(plan: &Plan, id: TypeId, flavor: Flavor) -> TokenStream {
    let codec = TypePlan::new(&plan.contract, id);
    let name = names::of_type(&codec.def.item);
    let place = Place::root(plan, flavor);
    let lifetime = place.eliding().generics_of_type(id);
    let body = match &codec.def.body {
        Body::Record(fields) if fields.list.is_empty() => EncodeBody::Nothing,
        Body::Record(fields) => {
            let values = members_of(quote!(self), fields).map(|value| quote!(&#value));
            EncodeBody::Calls(chain(&puts(
                place,
                &codec.fields(fields),
                &values.collect::<Vec<_>>(),
            )))
        }
        Body::Enum(variants) if variants.is_empty() => EncodeBody::Never(quote!(*self)),
        Body::Enum(variants) => EncodeBody::Calls(
            cast(codec.tag, variants).or_else(|| table(plan, variants)).unwrap_or_else(|| {
                let arms = variants.iter().enumerate().map(|(at, it)| arm(place, codec, at, it));
                quote!(match self { #(#arms)* })
            }),
        ),
    };
    let inline = inline_attribute(plan[id].writer);
    let writer = plan.runtime().encode_function(body);
    quote!(impl Encode for self::#name #lifetime { #inline #writer })
}

/// The whole body, if a variant's discriminant is all that there is to write.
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

fn table(plan: &Plan, variants: &[Variant]) -> Option<TokenStream> {
    let fits = |variant: &Variant| {
        !variant.formats.is_marked() && variant.fields.list.len() < LONGEST_CHAIN
    };
    let rows = tables::variant_rows(plan, variants).filter(|_| variants.iter().all(fits))?;
    let indexes = (0..rows.len()).map(number);
    Some(quote!(put_variant!(self, out, #(#rows = #indexes),*)))
}

fn arm(place: Place<'_>, codec: TypePlan<'_>, index: usize, variant: &Variant) -> TokenStream {
    let Variant { item, fields, formats, .. } = variant;
    let name = names::of_type(item);
    let index = number(index);
    let written = place.plan.runtime().error_text(&item.name);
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
    calls.extend(puts(place, &codec.fields(fields), &variables));
    let pattern = construct(quote!(Self::#name), fields, variables);
    let body = chain(&calls);
    quote!(#pattern => { #body })
}

/// The calls that write `fields`, given a reference to each one's value.
fn puts(place: Place<'_>, fields: &FieldsPlan<'_>, values: &[impl ToTokens]) -> Vec<TokenStream> {
    let calls = fields.slots.iter().map(|slot| {
        let value = Adapter::to_write(place, &slot.value).around(&values[slot.position]);
        match (slot.role, range(slot.formats)) {
            (SlotRole::FormatNumber(envelope), _) => {
                let current = number(envelope.current);
                quote!(.version(#current))
            }
            (SlotRole::Earlier, Some(formats)) => {
                let put = place.plan.runtime().put_earlier();
                quote!(.#put(#formats, #value))
            }
            (SlotRole::Latest, Some(formats)) => quote!(.put_in(#formats, #value)),
            (SlotRole::Earlier | SlotRole::Latest, None) => quote!(.put(#value)),
        }
    });
    calls.collect()
}

/// The calls, made one after another on `out`.
pub fn chain(calls: &[TokenStream]) -> TokenStream {
    let mut chains = calls.chunks(LONGEST_CHAIN).map(|calls| quote!(out #(#calls)*));
    let last = chains.next_back().unwrap_or(quote!(out));
    quote!(#(let out = #chains;)* #last)
}
