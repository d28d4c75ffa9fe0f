//! Generating the attributes that derive `defmt::Format` behind the `defmt` feature, which only a
//! no-alloc crate has.

use proc_macro2::TokenStream;
use quote::quote;

use super::CratePlan;
use crate::backend::rust::special_shapes::is_unsorted;
use crate::contract::Shape;

pub fn derive(plan: &CratePlan) -> Option<TokenStream> {
    plan.package
        .features
        .may_be_on("defmt")
        .then(|| quote!(#[cfg_attr(feature = "defmt", derive(defmt::Format))]))
}

/// Returns the attribute that prints a field of `shape` through `Debug`, if its type may lack
/// `defmt::Format`. The maps and sets of `heapless` lack it, and the user's own types may.
pub fn of_field(plan: &CratePlan, shape: &Shape) -> Option<TokenStream> {
    let lacks_format =
        shape.parts().into_iter().any(is_unsorted) || plan.substitutes.has_replacement(shape);
    (plan.package.features.may_be_on("defmt") && lacks_format)
        .then(|| quote!(#[cfg_attr(feature = "defmt", defmt(Debug2Format))]))
}
