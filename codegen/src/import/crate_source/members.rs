//! Reads the fields and variants of a type, without those that a `#[cfg]` excludes.

use cargo_platform::Cfg;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Fields, Ident};

use super::attributes::Attributes;
use super::items::{FieldDef, VariantDef, literal_number};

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
