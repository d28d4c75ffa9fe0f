//! Generating the expression that turns a field of a view (the borrowed form of a type) into its
//! owned value. That is usually a call of `into_owned`, but a part with a `replace` option must
//! also be converted to the user's type.

use proc_macro2::TokenStream;
use quote::quote;

use super::syntax::tuple;
use super::{CratePlan, conversions};
use crate::backend::rust::special_shapes::is_set_as_map;
use crate::backend::rust::substitutes::Substitute;
use crate::contract::Shape;

/// Returns the expression that converts `view`, a view of `shape`, to its owned value. `view` must
/// be an expression that a method call can follow.
pub fn owned(plan: &CratePlan, shape: &Shape, view: TokenStream) -> TokenStream {
    if !plan.substitutes.has_replacement(shape) {
        return if plan.memory.has_own_view(shape) { quote!(#view.into_owned()) } else { view };
    }
    match plan.substitutes.of(shape) {
        Some((Substitute::Boxed, content)) => {
            let content = owned(plan, content, quote!(content));
            return quote!({ let content = *#view; Box::new(#content) });
        }
        Some((substitute, wire)) => {
            return conversions::substituted(substitute, owned(plan, wire, view));
        }
        None => {}
    }
    let parts = shape.children();
    let part = |index: usize| owned(plan, parts[index], quote!(part));
    // Leave out a `map` whose closure would return its argument, since that trips a lint.
    let step = |index: usize, method: TokenStream| {
        let part = part(index);
        plan.memory.has_own_view(parts[index]).then(|| quote!(.#method(|part| #part)))
    };
    let elements = |whole: &TokenStream| {
        tuple(
            parts
                .iter()
                .zip((0..).map(syn::Index::from))
                .map(|(part, index)| owned(plan, part, quote!(#whole.#index))),
        )
    };
    let entry = match shape.unbounded() {
        Shape::Option(_) | Shape::Array(..) | Shape::Result(..) => {
            let steps = (0..parts.len()).zip([quote!(map), quote!(map_err)]);
            let steps = steps.map(|(index, method)| step(index, method));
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
