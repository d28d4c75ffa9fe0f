//! Limiting the work that a reader does for records that take no bytes on the wire.

use proc_macro2::TokenStream;
use quote::quote;

use super::Pass;
use crate::backend::rust::emit::syntax::{number, range};
use crate::contract::{Emptiness, TypeDef};

pub fn is_always_empty(def: &TypeDef) -> bool {
    matches!(def.facts.empty_in[..], [only] if !only.formats.is_marked() && only.levels == 0)
}

/// Returns the statements that start the generated `read`, `skip` or `view` function of `def`, to
/// limit the work that a tiny message can cause.
///
/// A type needs them if it can be encoded in zero bytes and holds two or more named types. With
/// `A(B, B)`, `B(C, C)` and so on, each level doubles the work and consumes no input. So `skip`
/// returns at once, and `read` and `view` count the value against the memory limit.
pub fn limit_empty_work(def: &TypeDef, pass: Pass) -> TokenStream {
    let held = def.body.fields().flat_map(|field| field.shape.named_types()).count();
    if held < 2 || def.facts.empty_in.is_empty() || (pass == Pass::Skip && is_always_empty(def)) {
        return quote!();
    }
    if pass != Pass::Skip {
        let held = number(held);
        return quote!(r.charge_zero_sized::<Self>(#held)?;);
    }
    let cases = def.facts.empty_in.iter().map(|Emptiness { formats, levels }| {
        let is_in = range(*formats).map(|formats| quote!(r.is_in(#formats)));
        let can_nest = (*levels > 0).then(|| number(*levels)).map(|n| quote!(r.can_nest(#n)));
        let conditions = is_in.into_iter().chain(can_nest);
        quote!(if #(#conditions)&&* { return Ok(()); })
    });
    cases.collect()
}
