//! Generating a Rust type alias for each of the contract's aliases. The `types` and `views` modules
//! each get one file of them.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::doc::Doc;
use super::type_context::{Flavor, TypeContext};
use super::{CrateWriter, deprecation, names};
use crate::contract::Alias;

/// Writes the file of Rust type aliases in the `types` or the `views` module, as `flavor` says.
/// Returns the module and name of each alias in it.
pub fn emit(out: &mut CrateWriter<'_>, flavor: Flavor) -> Vec<(Ident, Ident)> {
    let plan = out.plan;
    let is_view = flavor == Flavor::View;
    let aliases =
        plan.aliases().iter().filter(|it| !is_view || plan.memory.has_own_view(&it.shape));
    let aliases: Vec<_> = aliases.collect();
    let module = names::ident(&plan.alias_module);
    if !aliases.is_empty() {
        let items = aliases.iter().map(|alias| item(TypeContext::root(plan, flavor), alias));
        let folder = if is_view { "views" } else { "types" };
        out.rust_file(&format!("{folder}/{module}"), quote!(#(#items)*));
    }
    aliases.iter().map(|alias| (module.clone(), names::of_type(&alias.item))).collect()
}

fn item(context: TypeContext<'_>, alias @ Alias { item, shape, .. }: &Alias) -> TokenStream {
    let measure = context.contract.measure_of_alias(alias);
    let doc = Doc::of(item).measured(measure).outer();
    let deprecated = deprecation::attribute(item);
    let name = names::of_type(item);
    let rust_type = context.rust_type(shape);
    let lifetime = context.generics(shape);
    quote!(#doc #deprecated pub type #name #lifetime = #rust_type;)
}
