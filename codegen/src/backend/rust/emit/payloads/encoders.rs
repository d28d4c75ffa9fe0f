//! The functions that write a message.

use proc_macro2::TokenStream;
use quote::quote;

use crate::backend::rust::emit::signatures::needs_alloc;
use crate::backend::rust::emit::{Plan, names};

/// Each takes `name` of the type `given`, and writes the `Encode` value that `message` makes of it.
pub fn functions(plan: &Plan, name: &str, given: TokenStream, message: TokenStream) -> TokenStream {
    let [encode, encode_into, encode_to_slice, encoded_len] = [
        format!(" The message for `{name}`."),
        format!(" Appends the message for `{name}` to `buffer`."),
        format!(
            " Writes the message for `{name}` into the front of `buffer`, and returns that part."
        ),
        format!(" The length of the message for `{name}`."),
    ];
    let name = names::ident(name);
    let needs_alloc = needs_alloc(plan);
    let encoded_len = (!plan.uses.heap).then(|| {
        quote! {
            #[doc = #encoded_len]
            pub fn encoded_len(#name: #given) -> usize {
                Encode::encoded_len(#message)
            }
        }
    });
    quote! {
        #[doc = #encode]
        #needs_alloc
        #[inline]
        pub fn encode(#name: #given) -> Vec<u8> {
            Encode::to_bytes(#message)
        }

        #[doc = #encode_into]
        #needs_alloc
        #[inline]
        pub fn encode_into(#name: #given, buffer: &mut Vec<u8>) {
            Encode::encode_into(#message, buffer);
        }

        #[doc = #encode_to_slice]
        pub fn encode_to_slice<'a>(#name: #given, buffer: &'a mut [u8]) -> Result<&'a mut [u8], Error> {
            Encode::encode_to_slice(#message, buffer)
        }

        #encoded_len
    }
}
