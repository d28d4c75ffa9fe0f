//! The `types` module: a file for each type, with its definition and its codec.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::definition::definition;
use super::shapes::{Flavor, Place};
use super::syntax::{InherentImpl, number};
use super::{
    Crate, Plan, accessors, aliases, builders, decode, encode, from_str, names, repr, serde, text,
};
use crate::contract::TypeId;

pub fn emit(out: &mut Crate<'_>) {
    let plan = out.plan;
    let contract = &*out.plan.contract;
    for id in contract.type_ids() {
        out.rust_file(&format!("types/{}", out.module(id)), file(plan, id));
    }
    let aliases = aliases::emit(out, Flavor::Owned);
    let (modules, exports) = index(out, contract.type_ids(), aliases);
    let doc = plan.runtime().types_module_doc();
    let file = quote! {
        #![doc = #doc]
        #modules
        #exports
    };
    out.rust_file("types", file);
}

/// Declares the files of the types and `aliases`, and exports each, in the order of their names.
pub fn index(
    out: &Crate<'_>,
    ids: impl Iterator<Item = TypeId>,
    aliases: Vec<(Ident, Ident)>,
) -> (TokenStream, TokenStream) {
    let types = ids.map(|id| (out.module(id), names::of_type(&out.plan.contract[id].item)));
    let mut pairs: Vec<_> = types.chain(aliases).collect();
    pairs.sort();
    let (modules, names): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    let distinct = modules.chunk_by(|a, b| a == b).map(|run| &run[0]);
    (quote!(#(mod #distinct;)*), quote!(#(pub use self::#modules::#names;)*))
}

fn file(plan: &Plan, id: TypeId) -> TokenStream {
    let def = &plan.contract[id];
    let place = Place::root(plan, Flavor::Owned);
    let name = names::of_type(&def.item);
    let definition = definition(place, id);

    let mut inherent = InherentImpl::default();
    inherent.push(max_encoded_len(def.facts.max_wire_len, false), false);
    builders::add_struct_constructor(&mut inherent, place, id);
    inherent.push(text::parse(def), false);
    accessors::add_to(&mut inherent, place, id);
    let inherent = inherent.finish(quote!(self::#name), place.generics_of_type(id));
    let elided = place.eliding().generics_of_type(id);

    let default = def.default.as_ref().filter(|_| !plan[id].derives_default).map(|value| {
        let value = place.named_literal(id, quote!(Self), value);
        quote!(impl Default for self::#name #elided { fn default() -> Self { #value } })
    });
    let encode = encode::encode_impl(plan, id, Flavor::Owned);
    let decode = decode::decode_impl(plan, id);
    let try_from = def.repr.map(|repr| repr::try_from(def, repr));
    let serde = def.value_tag().map(|int| serde::by_value(place, id, int));
    let from_str = from_str::impls(place, id);
    let text = text::impls(place, id);
    quote!(#definition #inherent #default #from_str #try_from #encode #decode #serde #text)
}

pub fn max_encoded_len(length: Option<usize>, has_formats: bool) -> TokenStream {
    let format = if has_formats { " in the current format" } else { "" };
    let doc = format!(" No value encodes to more bytes than this{format}.");
    let length = length.map(number).into_iter();
    quote! {#(
        #[doc = #doc]
        pub const MAX_ENCODED_LEN: usize = #length;
    )*}
}
