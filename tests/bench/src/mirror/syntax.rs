//! `syn` visitors that strip the attributes from a type definition, and list the names in it.

use std::collections::BTreeSet;

use syn::punctuated::Punctuated;
use syn::visit::Visit;
use syn::visit_mut::VisitMut;
use syn::{Attribute, Data, DeriveInput, Field, Ident, Path, Token, Type, Variant, parse_quote};

/// Removes every attribute from `ty` except its derives. Also removes the `Default` derive, which
/// may rely on an impl that is not copied.
pub fn strip(ty: &mut DeriveInput) {
    let derives = ty.attrs.iter().flat_map(derives).filter(|path| !path.is_ident("Default"));
    ty.attrs = vec![parse_quote!(#[derive(#(#derives),*)])];
    StripMembers.visit_data_mut(&mut ty.data);
}

fn derives(attribute: &Attribute) -> Punctuated<Path, Token![,]> {
    if !attribute.path().is_ident("derive") {
        return Punctuated::new();
    }
    attribute.parse_args_with(Punctuated::parse_terminated).expect("a derive lists paths")
}

struct StripMembers;

impl VisitMut for StripMembers {
    fn visit_variant_mut(&mut self, variant: &mut Variant) {
        variant.attrs.clear();
        self.visit_fields_mut(&mut variant.fields);
    }

    fn visit_field_mut(&mut self, field: &mut Field) {
        field.attrs.clear();
    }
}

/// Returns every identifier in the paths of a struct's or enum's field types.
pub fn names_in_data(data: &Data) -> BTreeSet<Ident> {
    let mut names = Names::default();
    names.visit_data(data);
    names.0
}

/// Returns every identifier in the paths of `ty`, including its generic arguments.
pub fn names_in_type(ty: &Type) -> BTreeSet<Ident> {
    let mut names = Names::default();
    names.visit_type(ty);
    names.0
}

#[derive(Default)]
struct Names(BTreeSet<Ident>);

impl Visit<'_> for Names {
    fn visit_path_segment(&mut self, segment: &syn::PathSegment) {
        self.0.insert(segment.ident.clone());
        self.visit_path_arguments(&segment.arguments);
    }
}
