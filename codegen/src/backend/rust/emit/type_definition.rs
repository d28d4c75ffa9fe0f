//! The `struct` or `enum` item that defines a type or its view.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::doc::Doc;
use super::serde_attributes::{SerdeAttributes, both_traits};
use super::syntax::integer;
use super::type_context::{Flavor, TypeContext};
use super::verbatim::parse;
use super::{assumed_defaults, defmt, names, repr};
use crate::backend::rust::plan::{Attributes, MemberAttributes};
use crate::contract::{Body, Field, Fields, Formats, Style, TypeId};

/// The size in bytes above which a variant may trip `clippy::large_enum_variant`.
pub const LARGE_VARIANT: usize = 200;

pub fn definition(context: TypeContext<'_>, id: TypeId) -> TokenStream {
    let plan = context.plan;
    let def = &context.contract[id];
    let context = context.inside(id);
    let owned = context.flavor == Flavor::Owned;
    let mut serde = (owned && plan[id].derives_serde).then(|| SerdeAttributes::new(context, id));
    let derives_default = owned && plan[id].derives_default;

    let name = names::of_type(&def.item);
    let doc = Doc::of(&def.item);
    let doc = if owned { with_remarks(doc, context, id) } else { doc }.outer();
    let attributes =
        attributes(if owned { &plan[id].owned } else { &plan[id].view }, defmt::derive(plan));
    // If the struct has a `text` pattern, serde must accept either a string or its fields. That
    // takes a custom `Deserialize` impl, so derive only `Serialize`.
    let traits = if def.is_read_from_strings() { quote!(serde::Serialize) } else { both_traits() };
    let serde_derive = serde.as_ref().map(|serde| serde.of_type(traits, None));
    let lifetime = context.generics_of_type(id);
    let item = match &def.body {
        Body::Record(fields) => {
            let members = members(context, fields, quote!(pub), None, &mut serde);
            let end = (fields.style != Style::Struct).then(|| quote!(;));
            quote!(pub struct #name #lifetime #members #end)
        }
        Body::Enum(variants) => {
            let size = |fields| plan.memory.layout_of_fields(fields, id).size;
            let is_large = variants.iter().any(|variant| size(&variant.fields) > LARGE_VARIANT);
            let allow = is_large.then(|| quote!(#[allow(clippy::large_enum_variant)]));
            let variants = variants.iter().zip(&plan[id].variants).map(|(variant, extras)| {
                let name = names::of_type(&variant.item);
                let doc = with_formats(Doc::of(&variant.item), variant.formats).outer();
                let is_default =
                    derives_default && def.default == Some(variant.holding(Vec::new()));
                let default = is_default.then(|| quote!(#[default]));
                let rename = serde.as_ref().map(|serde| serde.of_variant(variant));
                let members = members(
                    context,
                    &variant.fields,
                    quote!(),
                    Some(&variant.item.name),
                    &mut serde,
                );
                let value = def.repr.map(|_| repr::value(variant)).into_iter();
                let extras = member_attributes(context, extras);
                quote!(#doc #extras #default #rename #name #members #(= #value)*)
            });
            let repr = def.repr.map(|repr| integer(repr.int)).into_iter();
            quote!(#allow #(#[repr(#repr)])* pub enum #name #lifetime { #(#variants),* })
        }
    };
    let default_functions = serde.map(SerdeAttributes::into_functions);
    quote!(#doc #attributes #serde_derive #item #default_functions)
}

fn members(
    context: TypeContext<'_>,
    fields: &Fields,
    visibility: TokenStream,
    variant: Option<&str>,
    serde: &mut Option<SerdeAttributes<'_>>,
) -> TokenStream {
    let members = fields.list.iter().map(|field| {
        let doc = field_doc(context, field);
        let extras = &context.plan[field.id].attributes;
        let extras = member_attributes(context, extras);
        let serde = serde.as_mut().map(|serde| serde.of_field(field, fields.style, variant));
        let name = (fields.style == Style::Struct).then(|| names::of_field(field)).into_iter();
        let rust_type = context.rust_type(&field.shape);
        let defmt = defmt::of_field(context.plan, &field.shape);
        quote!(#doc #extras #defmt #serde #visibility #(#name:)* #rust_type)
    });
    match fields.style {
        Style::Unit => quote!(),
        Style::Tuple => quote!((#(#members),*)),
        Style::Struct => quote!({ #(#members),* }),
    }
}

fn member_attributes(context: TypeContext<'_>, extras: &MemberAttributes) -> TokenStream {
    let extras = if context.flavor == Flavor::Owned { &extras.owned } else { &extras.view };
    extras.others.iter().map(parse).collect()
}

/// Returns a private copy of the struct `id`, called `name`. Serde's `remote` derive on the copy
/// generates the code that deserializes the real struct from its fields.
pub fn twin(context: TypeContext<'_>, id: TypeId, name: &Ident) -> TokenStream {
    let def = &context.contract[id];
    let context = context.inside(id);
    let mut serde = SerdeAttributes::new(context, id);
    let remote = names::of_type(&def.item).to_string();
    let derive = serde.of_type(quote!(serde::Deserialize), Some(&remote));
    let members = def.body.fields().map(|field| {
        let name = names::of_field(field);
        let rust_type = context.rust_type(&field.shape);
        let options = serde.of_field(field, Style::Struct, None);
        quote!(#options #name: #rust_type)
    });
    quote!(#[cfg(feature = "serde")] #derive struct #name { #(#members),* })
}

fn with_remarks(mut doc: Doc, context: TypeContext<'_>, id: TypeId) -> Doc {
    let def = &context.contract[id];
    let substitutes = &context.plan.substitutes;
    if let Some(default) = &def.default {
        doc = assumed_defaults::of_fields(doc, &def.body.group_of(default).1.list);
    }
    if let Some(fallback) = def.fallback.map(|index| &def.body.variants()[index].item) {
        let name = names::type_name(fallback);
        doc = doc.and(&format!("A variant that the reader does not know is read as `{name}`."));
    }
    if def.flags.is_some() {
        doc = doc.and("A set of flags. Reading and writing keep any bits that have no name.");
    }
    if substitutes.replacements().any(|(_, it)| it.subject == def.item.name) {
        doc = doc
            .and("A `replace` option applies to this type, so other types hold its replacement.");
    }
    doc
}

fn field_doc(context: TypeContext<'_>, field: &Field) -> TokenStream {
    let doc = Doc::of(&field.item).measured(context.contract.measure_of(field));
    let mut doc = assumed_defaults::of_field(doc, context.contract, field);
    for Field { shape, formats, .. } in field.revisions().filter(|it| it.id != field.id) {
        let shape = context.contract.spell(shape);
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

/// Returns a type's derives and other attributes. Derives come first, because rustc refuses a
/// helper attribute before the derive that defines it.
pub fn attributes(
    Attributes { derives, others, .. }: &Attributes,
    defmt_derive: Option<TokenStream>,
) -> TokenStream {
    let derives = derives.iter().map(parse);
    let others = others.iter().map(parse);
    quote!(#[derive(#(#derives),*)] #defmt_derive #(#others)*)
}
