//! The `types` module: a file for each type, with its definition and its codec.

use proc_macro2::TokenStream;
use quote::quote;

use super::definition::definition;
use super::shapes::{Flavor, Place, number};
use super::{Crate, Plan, builders, decode, encode, names};
use crate::contract::TypeId;

pub fn emit(out: &mut Crate<'_>) {
    let (plan, contract) = (out.plan, &*out.plan.contract);
    for id in contract.type_ids() {
        out.rust_file(&format!("types/{}", out.module(id)), file(plan, id));
    }
    let (modules, exports) = index(out, contract.type_ids());
    let file = quote! {
        //! The contract's types, which own their data.
        #modules
        #exports
    };
    out.rust_file("types", file);
}

/// Declares the file of each type and exports the type, in the order of their names.
pub fn index(out: &Crate<'_>, ids: impl Iterator<Item = TypeId>) -> (TokenStream, TokenStream) {
    let mut pairs: Vec<_> =
        ids.map(|id| (out.module(id), names::of_type(&out.plan.contract[id].item))).collect();
    pairs.sort();
    let (modules, names): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    (quote!(#(mod #modules;)*), quote!(#(pub use self::#modules::#names;)*))
}

fn file(plan: &Plan, id: TypeId) -> TokenStream {
    let (def, place) = (&plan.contract[id], Place::root(plan, Flavor::Owned));
    let name = names::of_type(&def.item);
    let definition = definition(place, id);

    let mut members = max_encoded_len(def.facts.greatest_wire);
    members.extend(builders::struct_constructor(place, id));
    let inherent = (!members.is_empty()).then(|| quote!(impl self::#name { #members }));

    let default = def.default.as_ref().filter(|_| !plan[id].derives_default).map(|value| {
        let value = place.named_literal(id, quote!(Self), value);
        quote!(impl Default for self::#name { fn default() -> Self { #value } })
    });
    let (encode, decode) =
        (encode::encode_impl(plan, id, Flavor::Owned), decode::decode_impl(plan, id));
    quote!(#definition #inherent #default #encode #decode)
}

pub fn max_encoded_len(length: Option<usize>) -> TokenStream {
    let length = length.map(number).into_iter();
    quote! {#(
        /// No value encodes to more bytes than this.
        pub const MAX_ENCODED_LEN: usize = #length;
    )*}
}
