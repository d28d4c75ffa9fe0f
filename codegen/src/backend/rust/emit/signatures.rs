//! What generated code spells differently for the two runtimes: with a heap, and without.

use proc_macro2::TokenStream;
use quote::quote;

use super::Plan;

/// What stands above an item that needs a heap.
pub fn needs_alloc(plan: &Plan) -> Option<TokenStream> {
    (!plan.uses.heap).then(|| quote!(#[cfg(feature = "alloc")]))
}

/// The function of an `Encode` impl.
pub fn writer(plan: &Plan, body: Writes) -> TokenStream {
    match (plan.uses.heap, body) {
        (true, Writes::Nothing) => quote!(
            fn encode_to_sink<S: Sink>(&self, out: S) -> S {
                out
            }
        ),
        (true, Writes::Never(empty)) => {
            quote!(fn encode_to_sink<S: Sink>(&self, _: S) -> S { match #empty {} })
        }
        (true, Writes::Calls(calls)) => {
            quote!(fn encode_to_sink<S: Sink>(&self, out: S) -> S { #calls })
        }
        (false, Writes::Nothing) => quote!(
            fn encode_to_writer(&self, _: &mut Writer<'_>) {}
        ),
        (false, Writes::Never(empty)) => {
            quote!(fn encode_to_writer(&self, _: &mut Writer<'_>) { match #empty {} })
        }
        (false, Writes::Calls(calls)) => {
            quote!(fn encode_to_writer(&self, out: &mut Writer<'_>) { #calls; })
        }
    }
}

/// What a type's writer does.
pub enum Writes {
    Nothing,
    /// It is never called, as this expression with no values shows.
    Never(TokenStream),
    /// Calls on `out`, which end in an expression that gives it back.
    Calls(TokenStream),
}

/// The type of the reader of a message that lives for `lifetime`, and the error that it gives.
pub fn reader(plan: &Plan, lifetime: TokenStream) -> (TokenStream, TokenStream) {
    if plan.uses.heap {
        (quote!(Reader<#lifetime, impl Format>), quote!(Error))
    } else {
        (quote!(Reader<#lifetime>), quote!(NoValue))
    }
}

/// The head of the `Decode` impl for `name`, which has `generics` if it borrows.
pub fn decode_head(plan: &Plan, name: TokenStream, generics: Option<TokenStream>) -> TokenStream {
    match generics {
        _ if plan.uses.heap => quote!(impl Decode for #name),
        Some(generics) => quote!(impl #generics Decode #generics for #name #generics),
        None => quote!(impl Decode<'_> for #name),
    }
}

/// `text` as one more argument, for the errors that can hold it. Those with no heap cannot.
pub fn for_errors<'t>(plan: &Plan, text: &'t str) -> std::option::IntoIter<&'t str> {
    plan.uses.heap.then_some(text).into_iter()
}
