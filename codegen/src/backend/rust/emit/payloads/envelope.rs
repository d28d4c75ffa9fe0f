//! Generating the extra constants and functions for an envelope (a payload that starts with its
//! format's version number), such as `FORMAT_VERSION` and `peek_version`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::backend::rust::emit::names;
use crate::backend::rust::emit::syntax::number;
use crate::backend::rust::emit::type_context::TypeContext;
use crate::contract::{Envelope, Schema};

/// Returns three pieces of the module for an envelope (a payload that starts with its format's
/// version number): the value of its `VERSIONING` constant, constants such as `FORMAT_VERSION`, and
/// functions such as `peek_version`.
pub fn items(
    context: TypeContext<'_>,
    schema: &Schema,
    envelope: Envelope,
) -> (TokenStream, TokenStream, TokenStream) {
    let oldest = number(envelope.oldest);
    let current = number(envelope.current);
    let alias = schema.constant.iter().map(|constant| names::constant(&constant.name));
    let alias = alias.filter(|name| name != "FORMAT_VERSION").map(|name| names::ident(&name));
    let versioning =
        quote!(Versioning::Envelope { oldest: OLDEST_FORMAT_VERSION, current: FORMAT_VERSION });
    let constants = quote! {
        /// The oldest format that can be decoded.
        pub const OLDEST_FORMAT_VERSION: u16 = #oldest;
        /// The current format number. `encode` writes this format, and decoding converts older
        /// formats to it.
        pub const FORMAT_VERSION: u16 = #current;
        #(
            /// Another name for [`FORMAT_VERSION`], which the contract chooses.
            pub const #alias: u16 = FORMAT_VERSION;
        )*
    };
    let generics = context.with_elided_lifetime().generics(&schema.shape);
    let with_limits = context.plan.runtime().decode_versioned_with();
    let encoders = context.plan.runtime().versioned_encoders(quote!(self::Value #generics));
    let functions = quote! {
        /// Like [`decode`], and also returns the format that the message is in.
        ///
        /// The first field of the decoded value always holds the current format number.
        #[inline]
        pub fn decode_versioned(bytes: &[u8]) -> Result<(self::Value #generics, u16), Error> {
            Ok((decode(bytes)?, peek_version(bytes)?))
        }

        #with_limits

        /// Returns a message's format number, even if `decode` would refuse it.
        #[inline]
        pub fn peek_version(bytes: &[u8]) -> Result<u16, Error> {
            crate::wire::peek_version(bytes)
        }

        #encoders
    };
    (versioning, constants, functions)
}
