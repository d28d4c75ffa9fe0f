//! The generated `pending` module: a stub type with no values for each part that the contract does
//! not describe yet.

use proc_macro2::TokenStream;
use quote::quote;

use super::doc::{Doc, doc};
use super::runtime_api::EncodeBody;
use super::{CratePlan, CrateWriter, defmt, names};
use crate::backend::markdown;
use crate::contract::Pending;

pub fn emit(out: &mut CrateWriter<'_>) {
    let plan = out.plan;
    let parts = &out.plan.contract.pending;
    if parts.is_empty() {
        return;
    }
    let stubs = parts.iter().map(|part| stub(plan, part));
    let views = parts.iter().map(view_stub);
    let view_module = plan.has_views().then(|| {
        quote!(
            #[cfg(feature = "views")]
            pub mod views;
        )
    });
    let file = quote! {
        //! Stubs for the parts that the contract does not describe yet.
        //!
        //! Postcard cannot skip bytes of an unknown type, so a stub has no values. No value that
        //! holds one can be built, and decoding fails when it reaches one. All other messages work
        //! as usual.
        #view_module
        #(#stubs)*
    };
    out.rust_file("pending", file);
    if view_module.is_some() {
        let file = quote! {
            //! The stubs as views.
            #(#views)*
        };
        out.rust_file("pending/views", file);
    }
}

/// Returns the stub type of a pending part, and its impls. The stub's field is private, so that
/// callers cannot see that it has no values and must still match the variants that hold it.
fn stub(plan: &CratePlan, Pending { item, work }: &Pending) -> TokenStream {
    let name = names::of_type(item);
    let written = &item.name;
    let doc =
        Doc::of(item).and(&format!("Pending: {} will describe it.", markdown::text(work))).outer();
    let message = format!("pending part {written} (to be described by {work})");
    let defmt = defmt::derive(plan);
    let runtime = plan.runtime();
    let writer = runtime.encode_function(EncodeBody::Never(quote!(self.0)));
    let decode = runtime.decode_head(quote!(self::#name), None);
    let (reader, error) = runtime.reader_types(quote!('_));
    let details = runtime.error_text(written).chain(runtime.error_text(work));
    quote! {
        #doc
        #[derive(Clone, Debug, PartialEq)]
        #defmt
        pub struct #name(Infallible);

        impl Encode for self::#name { #writer }

        #decode {
            fn read(r: &mut #reader) -> Result<Self, #error> {
                Err(r.pending(#(#details),*))
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for self::#name {
            fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> { match self.0 {} }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for self::#name {
            fn deserialize<D: serde::Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
                Err(serde::de::Error::custom(#message))
            }
        }
    }
}

fn view_stub(Pending { item, work }: &Pending) -> TokenStream {
    let name = names::of_type(item);
    let written = &item.name;
    let doc = doc(&format!("The view of the pending `{name}`, which has no values either."));
    quote! {
        #doc
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct #name<'a>(Infallible, PhantomData<&'a ()>);

        impl Encode for self::#name<'_> {
            fn encode_to_sink<S: Sink>(&self, _: S) -> S { match self.0 {} }
        }

        impl<'a> View<'a> for self::#name<'a> {
            type Owned = crate::pending::#name;

            fn into_owned(self) -> Self::Owned { match self.0 {} }

            fn view(r: &mut Reader<'a, impl Format>, _: &'a Arena) -> Result<Self, Error> {
                Err(r.pending(#written, #work))
            }
        }
    }
}
