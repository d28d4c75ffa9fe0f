//! The syntax for the fields of a struct or variant: constructors, patterns and field access.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::names;
use crate::contract::{Fields, Style};

/// The variable or expression that a generated constructor or pattern gives for one field.
pub enum FieldValue {
    /// A variable, which needs no `name:` before it if it has the field's name.
    Variable(Ident),
    Expression(TokenStream),
}

impl From<Ident> for FieldValue {
    fn from(variable: Ident) -> Self {
        Self::Variable(variable)
    }
}

impl From<TokenStream> for FieldValue {
    fn from(expression: TokenStream) -> Self {
        Self::Expression(expression)
    }
}

/// Returns the expression or pattern for the struct or variant at `path`, with one of `values` for
/// each field.
pub fn construct(
    path: TokenStream,
    fields: &Fields,
    values: impl IntoIterator<Item: Into<FieldValue>>,
) -> TokenStream {
    let members = fields.list.iter().zip(values).map(|(field, value)| {
        let name = (fields.style == Style::Struct).then(|| names::of_field(field));
        let (name, value) = match value.into() {
            FieldValue::Variable(it) => (name.filter(|name| *name != it), quote!(#it)),
            FieldValue::Expression(it) => (name, it),
        };
        let name = name.into_iter();
        quote!(#(#name:)* #value)
    });
    match fields.style {
        Style::Unit => path,
        Style::Tuple => quote!(#path(#(#members),*)),
        Style::Struct => quote!(#path { #(#members),* }),
    }
}

/// Returns `value.name` or `value.0` for each of `fields`.
pub fn members_of(value: TokenStream, fields: &Fields) -> impl Iterator<Item = TokenStream> {
    fields.list.iter().enumerate().map(move |(index, field)| {
        let member: syn::Member = match fields.style {
            Style::Struct => names::of_field(field).into(),
            Style::Tuple | Style::Unit => index.into(),
        };
        quote!(#value.#member)
    })
}
