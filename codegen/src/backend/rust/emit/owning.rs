//! The owned value of a view. `into_owned` alone would give a replaced shape its own type.

use proc_macro2::TokenStream;
use quote::quote;

use super::syntax::tuple;
use super::{Plan, bridges};
use crate::backend::rust::substitutes::Substitute;
use crate::backend::rust::uses::is_set_as_map;
use crate::contract::Shape;

/// `view` is an expression that a method call may follow.
pub fn owned(plan: &Plan, shape: &Shape, view: TokenStream) -> TokenStream {
    if !plan.substitutes.replace_in(shape) {
        return if plan.memory.has_own_view(shape) { quote!(#view.into_owned()) } else { view };
    }
    match plan.substitutes.of(shape) {
        Some((Substitute::Boxed, content)) => {
            let content = owned(plan, content, quote!(content));
            return quote!({ let content = *#view; Box::new(#content) });
        }
        Some((own, wire)) => return bridges::substituted(own, owned(plan, wire, view)),
        None => {}
    }
    let parts = shape.children();
    let part = |at: usize| owned(plan, parts[at], quote!(part));
    // A closure that returns what it is given would trip a lint.
    let step = |at: usize, method: TokenStream| {
        let part = part(at);
        plan.memory.has_own_view(parts[at]).then(|| quote!(.#method(|part| #part)))
    };
    let elements = |whole: &TokenStream| {
        tuple(
            parts
                .iter()
                .zip((0..).map(syn::Index::from))
                .map(|(part, at)| owned(plan, part, quote!(#whole.#at))),
        )
    };
    let entry = match shape.unbounded() {
        Shape::Option(_) | Shape::Array(..) | Shape::Result(..) => {
            let steps = (0..parts.len()).zip([quote!(map), quote!(map_err)]);
            let steps = steps.map(|(at, method)| step(at, method));
            return quote!(#view #(#steps)*);
        }
        Shape::Tuple(_) => return elements(&view),
        Shape::Map(..) => elements(&quote!(part)),
        Shape::Set(_) if is_set_as_map(shape) => {
            tuple([owned(plan, parts[0], quote!(part.0)), quote!(())])
        }
        Shape::Bytes | Shape::List(_) | Shape::Set(_) => part(0),
        Shape::Scalar(_) | Shape::Unit | Shape::Pending(_) | Shape::Named(_) => return view,
        Shape::Bounded(..) | Shape::Alias(..) => return view,
    };
    quote!(#view.iter().map(|&part| #entry).collect())
}
