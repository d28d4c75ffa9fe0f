//! The attributes behind the `defmt` feature, which only a crate with no heap has.

use proc_macro2::TokenStream;
use quote::quote;

use super::Plan;
use crate::backend::rust::uses::is_unsorted;
use crate::contract::Shape;

pub fn derive(plan: &Plan) -> Option<TokenStream> {
    (!plan.uses.heap).then(|| quote!(#[cfg_attr(feature = "defmt", derive(defmt::Format))]))
}

/// `heapless` gives its maps and sets no `Format`, so the device prints those by `Debug`.
pub fn of_field(plan: &Plan, shape: &Shape) -> Option<TokenStream> {
    (!plan.uses.heap && shape.parts().into_iter().any(is_unsorted))
        .then(|| quote!(#[cfg_attr(feature = "defmt", defmt(Debug2Format))]))
}
