//! Deciding where the runtime's table macros can stand for code that is written out.
//!
//! Their arguments are all expressions, so that the passes over a file can see inside them.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Expr, Macro, Token};

use super::members::construct;
use super::{Plan, names};
use crate::backend::rust::uses::needs_way;
use crate::contract::{Field, Fields, Style, Variant};

const MACROS: [&str; 8] = [
    "build_variant",
    "impl_payload",
    "own_fields",
    "put_variant",
    "read_fields",
    "setter",
    "skip_fields",
    "view_fields",
];

/// Whether the field's name alone tells a macro all about it.
pub fn is_plain(plan: &Plan, field: &Field) -> bool {
    // Such a name would be a poor variable.
    let is_odd =
        field.item.name.starts_with('_') || names::snake(&field.item.name) != field.item.name;
    names::of_field(field) == field.item.name
        && !is_odd
        && !field.formats.is_marked()
        && has_plain_type(plan, field)
}

fn has_plain_type(plan: &Plan, field: &Field) -> bool {
    !needs_way(&field.shape) && !plan.substitutes.replace_in(&field.shape)
}

/// Whether these are named fields that a macro can list.
pub fn can_list(plan: &Plan, Fields { style, list, .. }: &Fields) -> bool {
    *style == Style::Struct && !list.is_empty() && list.iter().all(|field| is_plain(plan, field))
}

/// `path` with the names of its fields, as in `Self::Move { x, y }`.
pub fn row(path: TokenStream, fields: &Fields) -> TokenStream {
    match fields.style {
        Style::Struct => construct(path, fields, fields.list.iter().map(names::of_field)),
        Style::Tuple | Style::Unit => construct(path, fields, names::variables(fields)),
    }
}

/// A row for each variant, if all can be listed. Without named fields, a `match` is as short.
pub fn variant_rows(plan: &Plan, variants: &[Variant]) -> Option<Vec<TokenStream>> {
    let is_listed = |Variant { fields, .. }: &Variant| match fields.style {
        Style::Struct => can_list(plan, fields),
        Style::Tuple | Style::Unit => fields.list.iter().all(|field| has_plain_type(plan, field)),
    };
    let has_names = variants.iter().any(|variant| variant.fields.style == Style::Struct);
    let rows = variants.iter().map(|variant| {
        let name = names::of_type(&variant.item);
        row(quote!(Self::#name), &variant.fields)
    });
    (has_names && variants.iter().all(is_listed)).then(|| rows.collect())
}

/// The arguments, if `call` is of one of these macros.
pub fn arguments(call: &Macro) -> Option<Vec<Expr>> {
    call.path.get_ident().filter(|name| MACROS.iter().any(|known| name == known))?;
    let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).ok()?;
    Some(arguments.into_iter().collect())
}

/// Lets `visitor` see and change the arguments.
pub fn visit_arguments(visitor: &mut impl VisitMut, call: &mut Macro) {
    if let Some(mut arguments) = arguments(call) {
        arguments.iter_mut().for_each(|argument| visitor.visit_expr_mut(argument));
        call.tokens = quote!(#(#arguments),*);
    }
}
