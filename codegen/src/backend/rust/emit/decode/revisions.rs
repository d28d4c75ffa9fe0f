//! Reading fields of which one has had several shapes, and so may lie at several places.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Call, Emitter};
use crate::backend::rust::emit::members::construct;
use crate::backend::rust::emit::shapes::range;
use crate::backend::rust::names::{self, Namer};
use crate::contract::{Fields, Shape};

impl Emitter<'_> {
    /// A `let` for each of `calls`. Until a field's last, its variable is an option.
    pub(super) fn in_revisions(
        &self,
        path: TokenStream,
        fields: &Fields,
        calls: &[Call<'_>],
    ) -> TokenStream {
        let mut namer = Namer::avoiding(["r", "arena", "value"]);
        let variables = names::variables(fields).into_iter();
        let variables: Vec<_> =
            variables.map(|name| namer.claim(name.to_string().replace("r#", ""))).collect();
        let steps = calls.iter().enumerate().map(|(index, this @ Call { at, revision, call })| {
            let field = &fields.list[*at];
            let variable = &variables[*at];
            let formats = range(revision.formats);
            let has_none = |others: &[Call<'_>]| others.iter().all(|other| other.at != *at);
            let value = match (has_none(&calls[..index]), has_none(&calls[index + 1..])) {
                (true, true) => self.or_default(field, this),
                (true, false) => quote!(if r.is_in(#formats) { Some(#call?) } else { None }),
                (false, false) => quote!(if r.is_in(#formats) { Some(#call?) } else { #variable }),
                (false, true) => {
                    let last = self.or_default(field, this);
                    quote!(match #variable { Some(value) => value, None => #last })
                }
            };
            let is_unit = *field.shape.resolved() == Shape::Unit;
            let allow = is_unit.then(|| quote!(#[allow(clippy::let_unit_value)]));
            // A default's literal needs its type to be known.
            let rust_type =
                has_none(&calls[index + 1..]).then(|| self.place.rust_type(&field.shape));
            let rust_type = rust_type.into_iter();
            quote!(#allow let #variable #(: #rust_type)* = #value;)
        });
        let value = construct(path, fields, &variables);
        quote!(#(#steps)* Ok(#value))
    }
}
