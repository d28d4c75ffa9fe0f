//! The items of a packed payload's module: its record, a writer and a reader.

use proc_macro2::TokenStream;
use quote::quote;

use super::doc::Doc;
use super::shapes::{Flavor, Place, number};
use super::{Plan, names};
use crate::contract::Fields;

pub fn items(plan: &Plan, fields: &Fields) -> TokenStream {
    let size = number(fields.packed_size());
    let names: Vec<_> = fields.list.iter().map(names::of_field).collect();
    let docs = fields.list.iter().map(|field| Doc::of(&field.item).outer());
    let types =
        fields.list.iter().map(|field| Place::root(plan, Flavor::Owned).rust_type(&field.shape));
    let is_ordered = !fields.list.iter().any(|field| plan.contract.is_unordered(&field.shape));
    let ordered = is_ordered.then(|| quote!(, Eq, PartialOrd, Ord, Hash));
    quote! {
        /// The length of one record in a message.
        pub const RECORD_SIZE: usize = #size;

        /// One record. A message is records end to end, little-endian and with no padding.
        #[derive(Clone, Copy, Debug, PartialEq #ordered)]
        pub struct Record { #(#docs pub #names: #types),* }

        impl crate::wire::Packed for self::Record {
            const SIZE: usize = RECORD_SIZE;

            #[inline]
            fn unpack(bytes: &mut &[u8]) -> Self {
                Self { #(#names: crate::wire::unpack(bytes)),* }
            }

            #[inline]
            fn pack(&self, buffer: &mut Vec<u8>) {
                #(self.#names.pack(buffer);)*
            }
        }

        /// The message for `records`.
        pub fn encode(records: &[self::Record]) -> Vec<u8> {
            let mut buffer = Vec::new();
            encode_into(records, &mut buffer);
            buffer
        }

        /// Appends `records` to `buffer`.
        pub fn encode_into(records: &[self::Record], buffer: &mut Vec<u8>) {
            crate::wire::pack_all(records, buffer);
        }

        /// The records of a message, which are read as they are asked for, at any alignment.
        ///
        /// It is an error if the length is no whole number of records.
        pub fn decode(bytes: &[u8]) -> Result<Records<'_, self::Record>, Error> {
            Records::new(bytes)
        }
    }
}
