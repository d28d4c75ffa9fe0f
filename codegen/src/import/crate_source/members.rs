//! Reads the fields and variants of a type, without those that a `#[cfg]` excludes.

use cargo_platform::Cfg;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Fields, Ident, Item};

use super::attributes::{Attributes, depends_on_the_build};
use super::items::{FieldDef, VariantDef, literal_number};
use crate::source::Span;

pub fn fields(fields: Fields, cfg: &[Cfg]) -> Vec<FieldDef> {
    let member = |field: syn::Field| {
        let span = field.ident.as_ref().map_or_else(|| field.ty.span(), Ident::span);
        Some(FieldDef {
            name: field.ident.as_ref().map(|it| it.unraw().to_string()).unwrap_or_default(),
            attributes: Attributes::read(&field.attrs, cfg)?,
            span: span.byte_range().into(),
            ty: field.ty,
        })
    };
    fields.into_iter().filter_map(member).collect()
}

pub fn variants(written: impl IntoIterator<Item = syn::Variant>, cfg: &[Cfg]) -> Vec<VariantDef> {
    let mut next = Some(0);
    let variant = |variant: syn::Variant| {
        let attributes = Attributes::read(&variant.attrs, cfg)?;
        let discriminant = variant.discriminant.map_or(next, |(_, it)| literal_number(&it));
        next = discriminant.and_then(|value| value.checked_add(1));
        let name = variant.ident.unraw().to_string();
        let members = fields(variant.fields, cfg);
        Some(VariantDef { name, attributes, members, discriminant })
    };
    written.into_iter().filter_map(variant).collect()
}

/// Returns the spans of the attributes on the fields and variants of `item` that depend on the
/// target or the build profile.
pub fn build_conditions(item: &Item) -> Vec<Span> {
    let of_fields = |fields| Fields::iter(fields).flat_map(|field| &field.attrs);
    let attributes: Vec<_> = match item {
        Item::Struct(it) => of_fields(&it.fields).collect(),
        Item::Enum(it) => {
            it.variants.iter().flat_map(|it| it.attrs.iter().chain(of_fields(&it.fields))).collect()
        }
        _ => Vec::new(),
    };
    let build_conditions = attributes.into_iter().filter(|it| depends_on_the_build(&it.meta));
    build_conditions.map(|it| it.span().byte_range().into()).collect()
}
