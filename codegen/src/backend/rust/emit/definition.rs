//! The `struct` or `enum` item of a type, owned or as a view.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::doc::Doc;
use super::serde::{SerdeAttributes, both_traits};
use super::shapes::{Flavor, Place};
use super::syntax::integer;
use super::verbatim::parse;
use super::{assumptions, defmt, names, repr};
use crate::backend::rust::plan::{Attributes, MemberAttributes};
use crate::contract::{Body, Field, Fields, Formats, Style, TypeId};

/// Clippy objects once variants differ by more than this many bytes.
pub const LARGE_VARIANT: usize = 200;

pub fn definition(place: Place<'_>, id: TypeId) -> TokenStream {
    let plan = place.plan;
    let def = &place.contract[id];
    let place = place.inside(id);
    let owned = place.flavor == Flavor::Owned;
    let mut serde = (owned && def.value_tag().is_none()).then(|| SerdeAttributes::new(place, id));
    let derives_default = owned && plan[id].derives_default;

    let name = names::of_type(&def.item);
    let doc = Doc::of(&def.item);
    let doc = if owned { with_remarks(doc, place, id) } else { doc }.outer();
    let attributes =
        attributes(if owned { &plan[id].owned } else { &plan[id].view }, defmt::derive(plan));
    // A twin reads the fields of a struct that a string may stand for.
    let traits = if def.is_read_from_strings() { quote!(serde::Serialize) } else { both_traits() };
    let serde_derive = serde.as_ref().map(|serde| serde.of_type(traits, None));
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
            let variants = variants.iter().zip(&plan[id].variants).map(|(variant, own)| {
                let name = names::of_type(&variant.item);
                let doc = with_formats(Doc::of(&variant.item), variant.formats).outer();
                let is_default =
                    derives_default && def.default == Some(variant.holding(Vec::new()));
                let default = is_default.then(|| quote!(#[default]));
                let rename = serde.as_ref().map(|serde| serde.of_variant(variant));
                let members =
                    members(place, &variant.fields, quote!(), Some(&variant.item.name), &mut serde);
                let value = def.repr.map(|_| repr::value(variant)).into_iter();
                let own = member_attributes(place, own);
                quote!(#doc #own #default #rename #name #members #(= #value)*)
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
        let doc = field_doc(place, field);
        let own = &place.plan[field.id].attributes;
        let own = member_attributes(place, own);
        let serde = serde.as_mut().map(|serde| serde.of_field(field, fields.style, variant));
        let name = (fields.style == Style::Struct).then(|| names::of_field(field)).into_iter();
        let rust_type = place.rust_type(&field.shape);
        let defmt = defmt::of_field(place.plan, &field.shape);
        quote!(#doc #own #defmt #serde #visibility #(#name:)* #rust_type)
    });
    match fields.style {
        Style::Unit => quote!(),
        Style::Tuple => quote!((#(#members),*)),
        Style::Struct => quote!({ #(#members),* }),
    }
}

fn member_attributes(place: Place<'_>, own: &MemberAttributes) -> TokenStream {
    let own = if place.flavor == Flavor::Owned { &own.owned } else { &own.view };
    own.others.iter().map(parse).collect()
}

/// The struct `id` again under the `name` of a twin, for serde's derive to read it by.
pub fn twin(place: Place<'_>, id: TypeId, name: &Ident) -> TokenStream {
    let def = &place.contract[id];
    let place = place.inside(id);
    let mut serde = SerdeAttributes::new(place, id);
    let remote = names::of_type(&def.item).to_string();
    let derive = serde.of_type(quote!(serde::Deserialize), Some(&remote));
    let members = def.body.fields().map(|field| {
        let name = names::of_field(field);
        let rust_type = place.rust_type(&field.shape);
        let options = serde.of_field(field, Style::Struct, None);
        quote!(#options #name: #rust_type)
    });
    quote!(#[cfg(feature = "serde")] #derive struct #name { #(#members),* })
}

fn with_remarks(mut doc: Doc, place: Place<'_>, id: TypeId) -> Doc {
    let def = &place.contract[id];
    let substitutes = &place.plan.substitutes;
    if let Some(default) = &def.default {
        doc = assumptions::of_fields(doc, &def.body.group_of(default).1.list);
    }
    if substitutes.replacements().any(|(_, own)| own.subject == def.item.name) {
        doc = doc.and("The contract replaces this type: what holds it has another in its place.");
    }
    doc
}

fn field_doc(place: Place<'_>, field: &Field) -> TokenStream {
    let mut doc = assumptions::of_field(Doc::of(&field.item), place.contract, field);
    for Field { shape, formats, .. } in field.revisions().filter(|it| it.id != field.id) {
        let shape = place.contract.spell(shape);
        let end = formats.removed_in.unwrap_or_default();
        doc =
            doc.and(&format!("It was a `{shape}` until format {end}, and is converted from that."));
    }
    let added_in = field.revisions().next().and_then(|first| first.formats.added_in);
    with_formats(doc, Formats { added_in, ..field.formats }).outer()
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
pub fn attributes(
    Attributes { derives, others, .. }: &Attributes,
    defmt_derive: Option<TokenStream>,
) -> TokenStream {
    let derives = derives.iter().map(parse);
    let others = others.iter().map(parse);
    quote!(#[derive(#(#derives),*)] #defmt_derive #(#others)*)
}
