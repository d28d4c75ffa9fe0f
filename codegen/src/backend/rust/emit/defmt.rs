//! The attributes behind the `defmt` feature, which only a crate with no heap has.

use proc_macro2::TokenStream;
use quote::quote;

use super::Plan;
use crate::backend::rust::uses::is_unsorted;
use crate::contract::Shape;

pub fn derive(plan: &Plan) -> Option<TokenStream> {
    plan.package
        .features
        .may_be_on("defmt")
        .then(|| quote!(#[cfg_attr(feature = "defmt", derive(defmt::Format))]))
}

/// The device prints by `Debug` the maps and sets of `heapless`, which have no `Format`, and the
/// user's own types, which may have none.
pub fn of_field(plan: &Plan, shape: &Shape) -> Option<TokenStream> {
    let lacks_format =
        shape.parts().into_iter().any(is_unsorted) || plan.substitutes.replace_in(shape);
    (plan.package.features.may_be_on("defmt") && lacks_format)
        .then(|| quote!(#[cfg_attr(feature = "defmt", defmt(Debug2Format))]))
}
