//! The contract's aliases, owned or as views, in one file for each.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::doc::Doc;
use super::shapes::{Flavor, Place};
use super::{Crate, names};
use crate::contract::Alias;

/// Writes the file of those that `flavor` defines, and returns each with its module.
pub fn emit(out: &mut Crate<'_>, flavor: Flavor) -> Vec<(Ident, Ident)> {
    let plan = out.plan;
    let is_view = flavor == Flavor::View;
    let own = plan.aliases().iter().filter(|it| !is_view || plan.memory.has_own_view(&it.shape));
    let (own, module): (Vec<_>, _) = (own.collect(), names::ident(&plan.alias_module));
    if !own.is_empty() {
        let items = own.iter().map(|alias| item(Place::root(plan, flavor), alias));
        let folder = if is_view { "views" } else { "types" };
        out.rust_file(&format!("{folder}/{module}"), quote!(#(#items)*));
    }
    own.iter().map(|alias| (module.clone(), names::of_type(&alias.item))).collect()
}

fn item(place: Place<'_>, Alias { item, shape, .. }: &Alias) -> TokenStream {
    let doc = place.warn_of_fixed_width(Doc::of(item), shape).outer();
    let name = names::of_type(item);
    let rust_type = place.rust_type(shape);
    let lifetime = place.generics(shape);
    quote!(#doc pub type #name #lifetime = #rust_type;)
}
