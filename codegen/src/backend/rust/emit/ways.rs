//! The way down to the fixed-width integers of a shape, for the runtime's `via`.

use proc_macro2::TokenStream;
use quote::quote;

use super::doc::Doc;
use super::shapes::{Flavor, tuple};
use crate::backend::rust::uses::{has_fixed_width, is_set_as_map};
use crate::contract::{Checked, Form, IntKind, Shape};

/// The way to read a `shape`. A view's needs `arena` in scope.
pub fn to_read(shape: &Shape, flavor: Flavor) -> TokenStream {
    let plain = if flavor == Flavor::View { quote!(arena) } else { quote!(Plain) };
    if !has_fixed_width(shape) {
        return plain;
    }
    let parts: Vec<_> = shape.children().into_iter().map(|part| to_read(part, flavor)).collect();
    let each = |entry: TokenStream| match flavor {
        Flavor::Owned => quote!(Each(#entry)),
        Flavor::View => quote!(EachIn(arena, #entry)),
    };
    match shape {
        Shape::Scalar(scalar)
            if scalar.as_int().is_some_and(|int| int.kind == IntKind::BigEndian) =>
        {
            quote!(Be)
        }
        Shape::Scalar(_) => quote!(Le),
        Shape::Option(_) => quote!(Maybe(#(#parts)*)),
        Shape::Result(..) => quote!(Either(#(#parts),*)),
        Shape::Array(..) => quote!(Array(#(#parts)*)),
        Shape::Tuple(_) => tuple(parts.into_iter()),
        Shape::List(_) | Shape::Set(_) => each(quote!(#(#parts)*)),
        Shape::Map(..) => each(quote!(Keyed(#(#parts),*))),
        Shape::Bounded(..) if is_set_as_map(shape) => each(quote!(Keyed(#(#parts)*, #plain))),
        Shape::Bounded(shape, _) => to_read(shape, flavor),
        Shape::Alias(_, shape) => to_read(shape, flavor),
        Shape::Unit | Shape::Bytes | Shape::Pending(_) | Shape::Named(_) => plain,
    }
}

/// Whether [`to_read`] names the arena for a view of `shape`.
pub fn needs_arena(shape: &Shape) -> bool {
    let (parts, is_repeated) = (shape.children(), matches!(shape.form(), Form::Repetition(..)));
    !has_fixed_width(shape) || is_repeated || parts.into_iter().any(needs_arena)
}

/// What writes `value`, which is a reference to a `shape`, when it is given to `put`.
pub fn to_write(shape: &Shape, value: TokenStream) -> TokenStream {
    if !has_fixed_width(shape) {
        return value;
    }
    let way = to_read(shape, Flavor::Owned);
    quote!(&With(#way, #value))
}

/// Adds to the doc of a type alias that its traits do not know the way, if it needs one.
pub fn with_warning(doc: Doc, contract: &Checked, shape: &Shape) -> Doc {
    if !has_fixed_width(shape) {
        return doc;
    }
    doc.and(&format!(
        "Types and payloads write it as `{}`. Its own `Encode`, `Decode` and serde impls are those \
         of plain integers, and use varints.",
        contract.spell(shape)
    ))
}
