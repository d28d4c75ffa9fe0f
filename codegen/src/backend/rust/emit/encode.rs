//! A type's `Encode` impl, which is the same for the owned type and its view.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::members::{construct, members_of};
use super::shapes::{Flavor, Place, inline_attribute, integer, number, range};
use super::signatures::{self, Writes};
use super::ways::Way;
use super::{Plan, names, repr, tables};
use crate::contract::{Body, Fields, Style, TypeDef, TypeId, Variant};

/// A longer chain of calls is split into statements, since tools recurse along it.
pub const LONGEST_CHAIN: usize = 24;

pub fn encode_impl(plan: &Plan, id: TypeId, flavor: Flavor) -> TokenStream {
    let def = &plan.contract[id];
    let name = names::of_type(&def.item);
    let place = Place::root(plan, flavor);
    let lifetime = place.eliding().generics_of_type(id);
    let body = match &def.body {
        Body::Record(fields) if fields.list.is_empty() => Writes::Nothing,
        Body::Record(fields) => {
            let values = members_of(quote!(self), fields).map(|value| quote!(&#value));
            let mut calls = puts(place, fields, &values.collect::<Vec<_>>());
            if let Some(current) = def.envelope.map(|envelope| number(envelope.current)) {
                calls[0] = quote!(.version(#current));
            }
            Writes::Calls(chain(&calls))
        }
        Body::Enum(variants) if variants.is_empty() => Writes::Never(quote!(*self)),
        Body::Enum(variants) => Writes::Calls(
            cast(def, variants).or_else(|| table(plan, variants)).unwrap_or_else(|| {
                let arms = variants.iter().enumerate().map(|(at, it)| arm(place, def, at, it));
                quote!(match self { #(#arms)* })
            }),
        ),
    };
    let inline = inline_attribute(plan[id].writer);
    let writer = signatures::writer(plan, body);
    quote!(impl Encode for self::#name #lifetime { #inline #writer })
}

/// The whole body, if a variant's discriminant is all that there is to write.
fn cast(def: &TypeDef, variants: &[Variant]) -> Option<TokenStream> {
    let is_plain = |variant: &Variant| {
        let Variant { fields, formats, value, tag, .. } = variant;
        fields.style == Style::Unit && !formats.is_marked() && *value == tag.number
    };
    variants.iter().all(is_plain).then(|| match def.value_tag().map(integer) {
        Some(int) => quote!(out.put(&(*self as #int))),
        None => quote!(out.tag(*self as u32)),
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

fn arm(place: Place<'_>, def: &TypeDef, index: usize, variant: &Variant) -> TokenStream {
    let Variant { item, fields, formats, .. } = variant;
    let name = names::of_type(item);
    let index = number(index);
    let written = signatures::for_errors(place.plan, &item.name);
    let variables = names::variables(fields);
    let mut calls = vec![match (def.value_tag().map(integer), range(*formats)) {
        (Some(int), formats) => {
            let only = formats.map(|formats| quote!(.only_in(#formats #(, #written)*)));
            let value = repr::value(variant);
            quote!(#only.put::<#int>(&#value))
        }
        (None, Some(formats)) => quote!(.tag_in(#formats, #index #(, #written)*)),
        (None, None) => quote!(.tag(#index)),
    }];
    calls.extend(puts(place, fields, &variables));
    let pattern = construct(quote!(Self::#name), fields, variables);
    let body = chain(&calls);
    quote!(#pattern => { #body })
}

/// The calls that write `fields`, given a reference to each one's value.
fn puts(place: Place<'_>, fields: &Fields, values: &[impl ToTokens]) -> Vec<TokenStream> {
    let calls = fields.revisions_in_wire_order().into_iter().map(|(at, revision)| {
        let way = Way::to_write(place, &fields.list[at].shape).with_bytes_of(&revision.shape);
        let value = way.around(values[at].to_token_stream());
        match range(revision.formats) {
            // Only the writer with a heap looks for the path of a value that does not fit.
            Some(formats) if revision.is_superseded && place.plan.uses.heap => {
                quote!(.put_earlier(#formats, #value))
            }
            Some(formats) => quote!(.put_in(#formats, #value)),
            None => quote!(.put(#value)),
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
