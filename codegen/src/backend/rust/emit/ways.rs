//! The way down to the parts of a shape that their Rust types do not describe, for the runtime's `via`.

use proc_macro2::TokenStream;
use quote::quote;

use super::doc::Doc;
use super::shapes::{Flavor, tuple};
use crate::backend::rust::uses::{has_fixed_width, is_set_as_map, needs_way};
use crate::contract::{Checked, Form, IntKind, Shape};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Read(Flavor),
    Write,
}

/// The way to read a `shape`. A view's may need `arena` in scope.
pub fn to_read(shape: &Shape, flavor: Flavor) -> TokenStream {
    way(shape, Purpose::Read(flavor))
}

/// What writes `value`, which is a reference to a `shape`, when it is given to `put`.
pub fn to_write(shape: &Shape, value: TokenStream) -> TokenStream {
    if !has_fixed_width(shape) {
        return value;
    }
    let way = of_writing(shape);
    quote!(&With(#way, #value))
}

/// The way to write a `shape`.
pub fn of_writing(shape: &Shape) -> TokenStream {
    if has_fixed_width(shape) { way(shape, Purpose::Write) } else { quote!(Plain) }
}

fn way(shape: &Shape, purpose: Purpose) -> TokenStream {
    let is_view = purpose == Purpose::Read(Flavor::View);
    let plain = if is_view { quote!(arena) } else { quote!(Plain) };
    if !needs_way(shape) {
        return plain;
    }
    let parts = || shape.children().into_iter().map(|part| way(part, purpose)).collect::<Vec<_>>();
    let each = |entry| if is_view { quote!(EachIn(arena, #entry)) } else { quote!(Each(#entry)) };
    let of_parts = |name: TokenStream| {
        let parts = parts();
        quote!(#name(#(#parts),*))
    };
    match shape {
        Shape::Scalar(scalar)
            if scalar.as_int().is_some_and(|int| int.kind == IntKind::BigEndian) =>
        {
            quote!(Be)
        }
        Shape::Scalar(_) => quote!(Le),
        Shape::Option(_) => of_parts(quote!(Maybe)),
        Shape::Result(..) => of_parts(quote!(Either)),
        Shape::Array(..) => of_parts(quote!(Array)),
        Shape::Tuple(_) => tuple(parts().into_iter()),
        Shape::List(entry) | Shape::Set(entry) => each(way(entry, purpose)),
        Shape::Map(..) => each(of_parts(quote!(Keyed))),
        Shape::Bounded(..) if is_set_as_map(shape) && purpose == Purpose::Write => {
            let key = parts();
            each(quote!(Keyed(#(#key)*, Plain)))
        }
        Shape::Bounded(..) if is_set_as_map(shape) => each(of_parts(quote!(Sole))),
        Shape::Bounded(shape, _) => way(shape, purpose),
        Shape::Alias(_, shape) => way(shape, purpose),
        Shape::Unit | Shape::Bytes | Shape::Pending(_) | Shape::Named(_) => plain,
    }
}

/// Whether [`to_read`] names the arena for a view of `shape`.
pub fn needs_arena(shape: &Shape) -> bool {
    let (parts, is_repeated) = (shape.children(), matches!(shape.form(), Form::Repetition(..)));
    !needs_way(shape) || is_repeated || parts.into_iter().any(needs_arena)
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
