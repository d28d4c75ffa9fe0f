//! The `struct` or `enum` item of a type, owned or as a view.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::doc::Doc;
use super::serde::{SerdeAttributes, parse};
use super::shapes::{Flavor, Place, integer};
use super::{defmt, names, repr};
use crate::backend::rust::plan::Attributes;
use crate::contract::{Body, Fields, Formats, Style, TypeId};

/// Clippy objects once variants differ by more than this many bytes.
const LARGE_VARIANT: usize = 200;

pub fn definition(place: Place<'_>, id: TypeId) -> TokenStream {
    let (plan, def, place) = (place.plan, &place.contract[id], place.inside(id));
    let owned = place.flavor == Flavor::Owned;
    let mut serde = (owned && def.value_tag().is_none()).then(|| SerdeAttributes::new(place, id));
    let derives_default = owned && plan[id].derives_default;

    let name = names::of_type(&def.item);
    let doc = Doc::of(&def.item).outer();
    let attributes =
        attributes(if owned { &plan[id].owned } else { &plan[id].view }, defmt::derive(plan));
    let serde_derive = serde.as_ref().map(SerdeAttributes::of_type);
    let lifetime = place.generics_of_type(id);
    let item = match &def.body {
        Body::Record(fields) => {
            let members = members(place, fields, quote!(pub), None, &mut serde);
            let end = (fields.style != Style::Struct).then(|| quote!(;));
            quote!(pub struct #name #lifetime #members #end)
        }
        Body::Enum(variants) => {
            let size = |fields| plan.memory.layout_of_fields(fields, id).size;
            let is_large = variants.iter().any(|variant| size(&variant.fields) > LARGE_VARIANT);
            let allow = is_large.then(|| quote!(#[allow(clippy::large_enum_variant)]));
            let variants = variants.iter().map(|variant| {
                let name = names::of_type(&variant.item);
                let doc = with_formats(Doc::of(&variant.item), variant.formats).outer();
                let is_default =
                    derives_default && def.default == Some(variant.holding(Vec::new()));
                let default = is_default.then(|| quote!(#[default]));
                let rename = serde.as_ref().map(|serde| serde.of_variant(variant));
                let members =
                    members(place, &variant.fields, quote!(), Some(&variant.item.name), &mut serde);
                let value = def.repr.map(|_| repr::value(variant)).into_iter();
                quote!(#doc #default #rename #name #members #(= #value)*)
            });
            let repr = def.repr.map(|repr| integer(repr.int)).into_iter();
            quote!(#allow #(#[repr(#repr)])* pub enum #name #lifetime { #(#variants),* })
        }
    };
    let default_functions = serde.map(SerdeAttributes::into_functions);
    quote!(#doc #attributes #serde_derive #item #default_functions)
}

fn members(
    place: Place<'_>,
    fields: &Fields,
    visibility: TokenStream,
    variant: Option<&str>,
    serde: &mut Option<SerdeAttributes<'_>>,
) -> TokenStream {
    let members = fields.list.iter().map(|field| {
        let doc = with_formats(Doc::of(&field.item), field.formats).outer();
        let serde = serde.as_mut().map(|serde| serde.of_field(field, fields.style, variant));
        let name = (fields.style == Style::Struct).then(|| names::of_field(field)).into_iter();
        let rust_type = place.rust_type(&field.shape);
        let defmt = defmt::of_field(place.plan, &field.shape);
        quote!(#doc #defmt #serde #visibility #(#name:)* #rust_type)
    });
    match fields.style {
        Style::Unit => quote!(),
        Style::Tuple => quote!((#(#members),*)),
        Style::Struct => quote!({ #(#members),* }),
    }
}

fn with_formats(mut doc: Doc, formats: Formats) -> Doc {
    if let Some(format) = formats.added_in {
        doc = doc.and(&format!("Added in format {format}."));
    }
    if let Some(format) = formats.removed_in {
        doc = doc.and(&format!("Removed in format {format}: only older formats carry it."));
    }
    doc
}

/// Derives come first, since rustc refuses an attribute before the derive that defines it.
fn attributes(
    Attributes { derives, others, .. }: &Attributes,
    defmt_derive: Option<TokenStream>,
) -> TokenStream {
    let (derives, others) = (derives.iter().map(parse), others.iter().map(parse));
    quote!(#[derive(#(#derives),*)] #defmt_derive #(#others)*)
}

/// A struct or variant with one of `values` for each field, as an expression or a pattern.
pub fn construct(
    path: TokenStream,
    fields: &Fields,
    values: impl IntoIterator<Item: ToTokens>,
) -> TokenStream {
    let values = values.into_iter().map(ToTokens::into_token_stream);
    match fields.style {
        Style::Unit => path,
        Style::Tuple => quote!(#path(#(#values),*)),
        Style::Struct => {
            let members =
                fields.list.iter().map(names::of_field).zip(values).map(|(name, value)| {
                    if name == value.to_string() { value } else { quote!(#name: #value) }
                });
            quote!(#path { #(#members),* })
        }
    }
}

/// `self.name` or `self.0`, for each field.
pub fn accessors(fields: &Fields) -> impl Iterator<Item = TokenStream> {
    fields.list.iter().enumerate().map(|(index, field)| {
        let member: syn::Member = match fields.style {
            Style::Struct => names::of_field(field).into(),
            Style::Tuple | Style::Unit => index.into(),
        };
        quote!(self.#member)
    })
}
