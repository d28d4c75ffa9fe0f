//! A type's `Encode` impl, which is the same for the owned type and its view.

use proc_macro2::TokenStream;
use quote::quote;

use super::definition::{accessors, construct};
use super::shapes::{Flavor, inline_attribute, integer, number, range};
use super::{Plan, names, repr, tables, ways};
use crate::contract::{Body, Field, Style, TypeDef, TypeId, Variant};

/// A longer chain of calls is split into statements, since tools recurse along it.
const LONGEST_CHAIN: usize = 24;

pub fn encode_impl(plan: &Plan, id: TypeId, flavor: Flavor) -> TokenStream {
    let def = &plan.contract[id];
    let name = names::of_type(&def.item);
    let lifetime = (flavor == Flavor::View).then(|| quote!(<'_>));
    let mut out = quote!(out);
    let body = match &def.body {
        Body::Record(fields) => {
            let values = fields.list.iter().zip(accessors(fields));
            let mut calls: Vec<_> =
                values.map(|(field, value)| put(field, quote!(&#value))).collect();
            if let Some(current) = def.envelope.map(|envelope| number(envelope.current)) {
                calls[0] = quote!(.version(#current));
            }
            chain(&calls)
        }
        Body::Enum(variants) if variants.is_empty() => {
            out = quote!(_);
            quote!(match *self {})
        }
        Body::Enum(variants) if let Some(cast) = cast(def, variants) => cast,
        Body::Enum(variants) if let Some(table) = table(variants) => table,
        Body::Enum(variants) => {
            let arms = variants.iter().enumerate().map(|(index, variant)| arm(def, index, variant));
            quote!(match self { #(#arms)* })
        }
    };
    let inline = inline_attribute(plan[id].writer);
    quote! {
        impl Encode for self::#name #lifetime {
            #inline
            fn encode_to_sink<S: Sink>(&self, #out: S) -> S { #body }
        }
    }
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

fn table(variants: &[Variant]) -> Option<TokenStream> {
    let fits = |variant: &Variant| {
        !variant.formats.is_marked() && variant.fields.list.len() < LONGEST_CHAIN
    };
    let rows = tables::variant_rows(variants).filter(|_| variants.iter().all(fits))?;
    let indexes = (0..rows.len()).map(number);
    Some(quote!(put_variant!(self, out, #(#rows = #indexes),*)))
}

fn arm(def: &TypeDef, index: usize, variant: &Variant) -> TokenStream {
    let Variant { item, fields, formats, .. } = variant;
    let (name, written, index) = (names::of_type(item), &item.name, number(index));
    let variables = names::variables(fields);
    let mut calls = vec![match (def.value_tag().map(integer), range(*formats)) {
        (Some(int), formats) => {
            let (formats, value) = (formats.into_iter(), repr::value(variant));
            quote!(#(.only_in(#formats, #written))*.put::<#int>(&#value))
        }
        (None, Some(formats)) => quote!(.tag_in(#formats, #index, #written)),
        (None, None) => quote!(.tag(#index)),
    }];
    calls.extend(
        fields.list.iter().zip(&variables).map(|(field, value)| put(field, quote!(#value))),
    );
    let (pattern, body) = (construct(quote!(Self::#name), fields, variables), chain(&calls));
    quote!(#pattern => { #body })
}

fn put(field: &Field, value: TokenStream) -> TokenStream {
    let value = ways::to_write(&field.shape, value);
    match range(field.formats) {
        Some(formats) => quote!(.put_in(#formats, #value)),
        None => quote!(.put(#value)),
    }
}

/// The calls, made one after another on `out`.
pub fn chain(calls: &[TokenStream]) -> TokenStream {
    let mut chains = calls.chunks(LONGEST_CHAIN).map(|calls| quote!(out #(#calls)*));
    let last = chains.next_back().unwrap_or(quote!(out));
    quote!(#(let out = #chains;)* #last)
}
