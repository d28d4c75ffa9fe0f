//! The `struct` or `enum` item of a type, owned or as a view.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::names;
use super::print::Doc;
use super::serde::SerdeAttributes;
use super::shapes::{Flavor, Place, is_long_array};
use crate::contract::{Body, Checked, Field, Fields, Formats, Layout, Shape, Style, TypeId, Value};

/// Clippy objects once variants differ by more than this many bytes.
const LARGE_VARIANT: usize = 200;

pub fn definition(place: Place<'_>, id: TypeId) -> TokenStream {
    let (contract, place) = (place.contract, place.inside(id));
    let def = &contract[id];
    let owned = place.flavor == Flavor::Owned;
    let mut serde = owned.then(|| SerdeAttributes::new(place, id));
    let derives_default = owned && can_derive_default(contract, id);

    let name = names::of_type(&def.item);
    let doc = Doc::of(&def.item).outer();
    let attributes = attributes(place, id, derives_default);
    let serde_derive = serde.as_ref().map(SerdeAttributes::of_type);
    let lifetime = (!owned).then(|| quote!(<'a>));
    let item = match &def.body {
        Body::Record(fields) => {
            let members = members(place, fields, quote!(pub), None, &mut serde);
            let end = (fields.style == Style::Tuple).then(|| quote!(;));
            quote!(pub struct #name #lifetime #members #end)
        }
        Body::Enum(variants) => {
            let size = |fields: &Fields| {
                let layouts =
                    fields.list.iter().map(|field| contract.layout(&field.shape, Some(id)));
                Layout::of_all(layouts).size
            };
            let is_large = variants.iter().any(|variant| size(&variant.fields) > LARGE_VARIANT);
            let allow = is_large.then(|| quote!(#[allow(clippy::large_enum_variant)]));
            let variants = variants.iter().enumerate().map(|(index, variant)| {
                let name = names::of_type(&variant.item);
                let doc = with_formats(Doc::of(&variant.item), variant.formats).outer();
                let is_default =
                    derives_default && def.default == Some(Value::Variant(index, Vec::new()));
                let default = is_default.then(|| quote!(#[default]));
                let rename = serde.as_ref().map(|serde| serde.of_variant(variant));
                let members =
                    members(place, &variant.fields, quote!(), Some(&variant.item.name), &mut serde);
                quote!(#doc #default #rename #name #members)
            });
            quote!(#allow pub enum #name #lifetime { #(#variants),* })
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
        quote!(#doc #serde #visibility #(#name:)* #rust_type)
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

/// The inferred derives, and the contract's extras.
fn attributes(place: Place<'_>, id: TypeId, derives_default: bool) -> TokenStream {
    let (facts, options) = (&place.contract[id].facts, &place.contract.rust);
    let owned = place.flavor == Flavor::Owned;
    let inferred = [
        ("Clone", true),
        ("Copy", !owned || !facts.borrows),
        ("Debug", true),
        ("Default", derives_default),
        ("PartialEq", true),
        ("Eq", !facts.unordered),
        ("PartialOrd", !facts.unordered),
        ("Ord", !facts.unordered),
        ("Hash", !facts.unordered),
    ];
    let mut derives: Vec<&str> =
        inferred.iter().filter(|(_, holds)| *holds).map(|(name, _)| *name).collect();
    let mut attributes = Vec::new();
    for extras in [&options.for_all].into_iter().chain(options.for_type.get(&id)) {
        for derive in extras.derives.iter().map(|derive| derive.trim()).filter(|_| owned) {
            let is_implemented = derive == "Default" && place.contract[id].default.is_some();
            if !is_implemented && !derives.contains(&derive) {
                derives.push(derive);
            }
        }
        // A view that callers could match in full would undo the point of `non_exhaustive`.
        for attribute in extras.attributes.iter().map(|attribute| attribute.trim()) {
            if (owned || attribute == "#[non_exhaustive]") && !attributes.contains(&attribute) {
                attributes.push(attribute);
            }
        }
    }
    let parse = |text: &str| -> TokenStream { text.parse().expect("the check stage parsed it") };
    let (derives, attributes) = (derives.into_iter().map(parse), attributes.into_iter().map(parse));
    quote!(#[derive(#(#derives),*)] #(#attributes)*)
}

/// Whether `Default::default()` on the field's Rust type gives the field's default.
pub fn has_plain_default(contract: &Checked, field: &Field) -> bool {
    fn has_impl(shape: &Shape) -> bool {
        match shape {
            Shape::Array(..) | Shape::Tuple(_) => {
                !is_long_array(shape) && shape.children().into_iter().all(has_impl)
            }
            _ => true,
        }
    }
    has_impl(&field.shape) && contract.default_of_field(field) == contract.default_of(&field.shape)
}

pub fn can_derive_default(contract: &Checked, id: TypeId) -> bool {
    match (&contract[id].body, &contract[id].default) {
        (Body::Record(fields), Some(_)) => {
            fields.list.iter().all(|field| has_plain_default(contract, field))
        }
        (Body::Enum(variants), Some(Value::Variant(index, _))) => {
            variants[*index].fields.style == Style::Unit
        }
        _ => false,
    }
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
