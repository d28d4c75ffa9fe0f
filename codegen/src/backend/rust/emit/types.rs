//! The generated `types` module: a file for each type, with its definition and its codec.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::syntax::{InherentImpl, number};
use super::type_context::{Flavor, TypeContext};
use super::type_definition::definition;
use super::{
    CratePlan, CrateWriter, accessors, aliases, builders, decode, encode, flags, from_str, names,
    repr, serde_tags, text_forms,
};
use crate::contract::{Checked, Shape, TypeId};
use crate::model::Impl;

pub fn emit(out: &mut CrateWriter<'_>) {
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

/// Returns the `mod` declarations and the `pub use` items for the types `ids` and the `aliases`,
/// sorted by name. Each alias is given as its module and its name.
pub fn index(
    out: &CrateWriter<'_>,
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

fn file(plan: &CratePlan, id: TypeId) -> TokenStream {
    let def = &plan.contract[id];
    let context = TypeContext::root(plan, Flavor::Owned);
    let name = names::of_type(&def.item);
    let definition = definition(context, id);

    let mut inherent = InherentImpl::default();
    inherent.push(max_encoded_len(&plan.contract, &Shape::Named(id)), false);
    builders::add_struct_constructor(&mut inherent, context, id);
    inherent.push(text_forms::parse(def), false);
    accessors::add_to(&mut inherent, context, id);
    let inherent = inherent.finish(quote!(self::#name), context.generics_of_type(id));
    let elided = context.with_elided_lifetime().generics_of_type(id);

    let writes_default = !plan[id].derives_default && !plan[id].omits(Impl::Default);
    let default = def.default.as_ref().filter(|_| writes_default).map(|value| {
        let value = context.named_literal(id, quote!(Self), value);
        quote!(impl Default for self::#name #elided { fn default() -> Self { #value } })
    });
    let encode = encode::encode_impl(plan, id, Flavor::Owned);
    let decode = decode::decode_impl(plan, id);
    let try_from = repr::conversion(plan, id);
    let bitflags = def.flags.as_ref().map(|flags| flags::impls(&def.item, flags));
    let serde = (!plan[id].derives_serde).then(|| match &def.flags {
        Some(flags) => flags::serde_impls(&def.item, flags),
        None => serde_tags::impls(context, id),
    });
    let from_str = from_str::impls(context, id);
    let text = text_forms::impls(context, id);
    quote!(#definition #bitflags #inherent #default #from_str #try_from #encode #decode #serde #text)
}

pub fn max_encoded_len(contract: &Checked, shape: &Shape) -> TokenStream {
    let has_formats = shape.type_id().is_some_and(|id| contract[id].envelope.is_some());
    let format = if has_formats { ", in any supported format" } else { "" };
    let doc = format!(" No value encodes to more bytes than this{format}.");
    let length = contract.max_wire_len_in_any_format(shape).map(number).into_iter();
    quote! {#(
        #[doc = #doc]
        pub const MAX_ENCODED_LEN: usize = #length;
    )*}
}
