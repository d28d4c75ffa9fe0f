//! Deciding where generated code can call the runtime's table macros. Such a macro, like
//! `read_fields!`, takes a list of fields in place of code for each one.
//!
//! Every macro argument is a valid expression, so that the syn visitors that rewrite a generated
//! file can parse and edit it.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Expr, Macro, Token};

use super::field_syntax::construct;
use super::{CratePlan, names};
use crate::backend::rust::special_shapes::needs_adapter;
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

/// Whether a runtime macro such as `read_fields!` can handle `field` from its name alone. The field
/// must keep its name in Rust, exist in every format version, and need no special encoding or
/// conversion.
pub fn is_plain(plan: &CratePlan, field: &Field) -> bool {
    // The macros also declare a variable with the field's name, which trips a lint if the name
    // starts with `_` or is not in snake case.
    let is_odd =
        field.item.name.starts_with('_') || names::snake(&field.item.name) != field.item.name;
    names::of_field(field) == field.item.name
        && !is_odd
        && !field.formats.is_marked()
        && has_plain_type(plan, field)
}

fn has_plain_type(plan: &CratePlan, field: &Field) -> bool {
    !needs_adapter(&field.shape) && !plan.substitutes.has_replacement(&field.shape)
}

/// Whether the fields are named, and a runtime macro such as `read_fields!` can handle each of them
/// from its name alone.
pub fn can_list(plan: &CratePlan, Fields { style, list, .. }: &Fields) -> bool {
    *style == Style::Struct && !list.is_empty() && list.iter().all(|field| is_plain(plan, field))
}

/// Returns `path` with a variable for each field, as in `Self::Move { x, y }`.
pub fn row(path: TokenStream, fields: &Fields) -> TokenStream {
    match fields.style {
        Style::Struct => construct(path, fields, fields.list.iter().map(names::of_field)),
        Style::Tuple | Style::Unit => construct(path, fields, names::variables(fields)),
    }
}

/// Returns a macro argument such as `Self::Move { x, y }` for each variant, for a runtime macro
/// such as `put_variant!`. Returns `None` if the macros cannot handle some variant, or if no
/// variant has named fields, since a `match` is then just as short.
pub fn variant_rows(plan: &CratePlan, variants: &[Variant]) -> Option<Vec<TokenStream>> {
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

/// Returns the parsed arguments of `call`, or `None` if the macro is not one of the runtime's that
/// are listed in `MACROS`, such as `read_fields!`.
pub fn arguments(call: &Macro) -> Option<Vec<Expr>> {
    call.path.get_ident().filter(|name| MACROS.iter().any(|known| name == known))?;
    let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).ok()?;
    Some(arguments.into_iter().collect())
}

/// Runs `visitor` on the arguments of `call`, if the macro is one of the runtime's that are listed
/// in `MACROS`, such as `read_fields!`.
pub fn visit_arguments(visitor: &mut impl VisitMut, call: &mut Macro) {
    if let Some(mut arguments) = arguments(call) {
        arguments.iter_mut().for_each(|argument| visitor.visit_expr_mut(argument));
        call.tokens = quote!(#(#arguments),*);
    }
}
