//! The way down to the parts of a shape that their Rust types do not describe, for the runtime's `via`.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use super::doc::Doc;
use super::shapes::{Flavor, Place, integer, number, tuple};
use crate::backend::rust::substitutes::{Conversion, Substitute, text_in};
use crate::backend::rust::uses::{has_fixed_width, is_set_as_map, needs_way};
use crate::contract::{Int, IntKind, Shape, Widening};

/// A value in a message.
#[derive(Clone, Copy)]
pub struct Way<'c> {
    place: Place<'c>,
    /// What decides its Rust type.
    shape: &'c Shape,
    /// What decides its bytes. For a field in an older format, that may be a narrower shape.
    wire: &'c Shape,
    is_written: bool,
}

impl<'c> Way<'c> {
    pub fn to_read(place: Place<'c>, shape: &'c Shape) -> Self {
        Self { place, shape, wire: shape, is_written: false }
    }

    pub fn to_write(place: Place<'c>, shape: &'c Shape) -> Self {
        Self { is_written: true, ..Self::to_read(place, shape) }
    }

    pub fn with_bytes_of(self, wire: &'c Shape) -> Self {
        Self { wire, ..self }
    }

    /// Whether the traits of its Rust type would not do.
    pub fn is_needed(self) -> bool {
        let hides_bytes = if self.is_written { has_fixed_width } else { needs_way };
        hides_bytes(self.shape)
            || self.widening() != Widening::Nowhere
            || (self.place.flavor == Flavor::Owned
                && self.place.plan.substitutes.replace_in(self.shape))
    }

    /// What writes `value`, which is a reference, when it is given to `put`.
    pub fn around(self, value: TokenStream) -> TokenStream {
        if !self.is_needed() {
            return value;
        }
        let way = self.tokens();
        quote!(&With(#way, #value))
    }

    /// Whether [`Self::tokens`] names the arena, as that of a view may.
    pub fn needs_arena(self) -> bool {
        mentions(self.tokens(), "arena")
    }

    pub fn tokens(self) -> TokenStream {
        if !self.is_needed() {
            return self.plain();
        }
        if let Some((substitute, inner)) = self.place.plan.substitutes.of(self.shape) {
            return self.through(substitute, Self { shape: inner, ..self });
        }
        match (self.widening(), self.wire.int()) {
            (Widening::IntoOption, _) => {
                let content = Self { shape: self.shape.children()[0], ..self }.tokens();
                quote!(Present(#content))
            }
            (Widening::Integer { old, new }, _) => narrowed(old, new),
            (_, Some(int)) => byte_order(int),
            (Widening::Nowhere | Widening::Within, None) => self.within_its_bound(self.of_parts()),
        }
    }

    fn widening(self) -> Widening {
        let is_itself = std::ptr::eq(self.wire, self.shape);
        (!is_itself)
            .then(|| self.wire.widening_to(self.shape))
            .flatten()
            .unwrap_or(Widening::Nowhere)
    }

    fn is_viewed(self) -> bool {
        self.place.flavor == Flavor::View && !self.is_written
    }

    fn plain(self) -> TokenStream {
        if self.is_viewed() { quote!(arena) } else { quote!(Plain) }
    }

    fn through(self, substitute: &Substitute, inner: Self) -> TokenStream {
        let way = inner.tokens();
        match substitute {
            Substitute::Boxed if self.is_viewed() => quote!(BoxedIn(arena, #way)),
            Substitute::Boxed => quote!(Boxed(#way)),
            Substitute::Replaced(_) if self.place.flavor == Flavor::View => way,
            Substitute::Replaced(own) if own.conversion == Conversion::Text => {
                // The user's type has no bound, and only writing an older format can fail.
                let is_checked = !self.is_written || self.widening() != Widening::Nowhere;
                let bound = text_in(self.place.contract, self.wire).and_then(Shape::bound);
                at_most(bound.filter(|_| is_checked), quote!(Text))
            }
            Substitute::Replaced(own) => {
                let bridge = own.bridge_path();
                quote!(Across(#bridge, #way))
            }
        }
    }

    fn within_its_bound(self, way: TokenStream) -> TokenStream {
        at_most(self.wire.bound().filter(|bound| Some(*bound) != self.shape.bound()), way)
    }

    fn of_parts(self) -> TokenStream {
        let parts = self.shape.children().into_iter().zip(self.wire.children());
        let parts: Vec<_> = parts.map(|(shape, wire)| Self { shape, wire, ..self }).collect();
        let is_map_to_nothing = is_set_as_map(self.shape);
        if !parts.iter().any(|part| part.is_needed()) && (self.is_written || !is_map_to_nothing) {
            return self.plain();
        }
        let parts = parts.into_iter().map(Self::tokens);
        let entry = match self.shape.unbounded() {
            Shape::Option(_) => return quote!(Maybe(#(#parts),*)),
            Shape::Result(..) => return quote!(Either(#(#parts),*)),
            Shape::Array(..) => return quote!(Array(#(#parts),*)),
            Shape::Tuple(_) => return tuple(parts),
            Shape::Set(_) if is_map_to_nothing && self.is_written => {
                quote!(Keyed(#(#parts)*, Plain))
            }
            Shape::Set(_) if is_map_to_nothing => quote!(Sole(#(#parts)*)),
            Shape::Bytes | Shape::List(_) | Shape::Set(_) => quote!(#(#parts)*),
            Shape::Map(..) => quote!(Keyed(#(#parts),*)),
            Shape::Scalar(_) | Shape::Unit | Shape::Pending(_) | Shape::Named(_) => {
                return self.plain();
            }
            Shape::Bounded(..) | Shape::Alias(..) => return self.plain(),
        };
        if self.is_viewed() { quote!(EachIn(arena, #entry)) } else { quote!(Each(#entry)) }
    }
}

/// Whether `tokens` have this word or mark.
pub fn mentions(tokens: TokenStream, name: &str) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(word) => word == name,
        TokenTree::Punct(mark) => name.starts_with(mark.as_char()),
        TokenTree::Group(group) => mentions(group.stream(), name),
        TokenTree::Literal(_) => false,
    })
}

pub fn byte_order(int: Int) -> TokenStream {
    match int.kind {
        IntKind::LittleEndian => quote!(Le),
        IntKind::BigEndian => quote!(Be),
        IntKind::Usual | IntKind::Size => quote!(Plain),
    }
}

fn narrowed(old: Int, new: Int) -> TokenStream {
    // The standard library converts a `NonZero` only to another, or to its own integer.
    let steps = [old, Int { nonzero: new.nonzero, ..old }].map(integer);
    let mut way = byte_order(old);
    let new = integer(new).to_string();
    for (step, next) in steps.iter().zip([steps[1].to_string(), new]) {
        if step.to_string() != next {
            way = quote!(Narrow::<#step, _>::by(#way));
        }
    }
    way
}

fn at_most(bound: Option<usize>, way: TokenStream) -> TokenStream {
    match bound.map(number) {
        Some(bound) => quote!(AtMost::<#bound, _>(#way)),
        None => way,
    }
}

/// Adds to the doc of a type alias that its traits do not know the way, if it needs one.
pub fn with_warning(doc: Doc, place: Place<'_>, shape: &Shape) -> Doc {
    if !has_fixed_width(shape) || place.plan.substitutes.of(shape).is_some() {
        return doc;
    }
    doc.and(&format!(
        "Types and payloads write it as `{}`. Its own `Encode`, `Decode` and serde impls are those \
         of plain integers, and use varints.",
        place.contract.spell(shape)
    ))
}
