//! The generated functions that write a payload: `encode`, `encode_into` and `encode_to_slice`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::backend::rust::emit::{CratePlan, names};

/// Returns a payload's `encode`, `encode_into` and `encode_to_slice` functions. `name` and `given`
/// are the name and type of their parameter, as in `value: &str`. `message` is the expression that
/// turns that parameter into something that implements `Encode`.
pub fn functions(
    plan: &CratePlan,
    name: &str,
    given: TokenStream,
    message: TokenStream,
) -> TokenStream {
    let [encode, encode_into, encode_to_slice] = [
        format!(" Encodes `{name}` as a message."),
        format!(" Encodes `{name}` and appends the message to `buffer`."),
        format!(
            " Encodes `{name}` into the front of `buffer`, and returns the bytes that were written."
        ),
    ];
    let alloc_gate = plan.runtime().alloc_gate();
    let encoded_len = plan.runtime().encoded_len(name, &given, &message);
    let name = names::ident(name);
    quote! {
        #[doc = #encode]
        #alloc_gate
        #[inline]
        pub fn encode(#name: #given) -> Vec<u8> {
            Encode::to_bytes(#message)
        }

        #[doc = #encode_into]
        #alloc_gate
        #[inline]
        pub fn encode_into(#name: #given, buffer: &mut Vec<u8>) {
            Encode::encode_into(#message, buffer);
        }

        #[doc = #encode_to_slice]
        #[inline]
        pub fn encode_to_slice<'a>(#name: #given, buffer: &'a mut [u8]) -> Result<&'a mut [u8], Error> {
            Encode::encode_to_slice(#message, buffer)
        }

        #encoded_len
    }
}
