//! Generating the module of a `packed` payload, whose messages are fixed-width records end to end:
//! its `Record` struct, and the functions that write and read the records.

use proc_macro2::TokenStream;
use quote::quote;

use super::encoders;
use crate::backend::rust::emit::doc::Doc;
use crate::backend::rust::emit::syntax::number;
use crate::backend::rust::emit::type_context::{Flavor, TypeContext};
use crate::backend::rust::emit::{CratePlan, defmt, deprecation, names};
use crate::contract::{Fields, Payload};

pub fn items(plan: &CratePlan, name: &str, fields: &Fields) -> TokenStream {
    let size = number(fields.packed_size());
    let names: Vec<_> = fields.list.iter().map(names::of_field).collect();
    // The backend's copy of a record may have lost its aliases, and their units with them.
    let written = plan.original.payload(name).and_then(Payload::record).unwrap_or(fields);
    let docs = written.list.iter();
    let docs = docs.map(|it| Doc::of(&it.item).measured(plan.original.measure_of(it)).outer());
    let deprecated = fields.list.iter().map(|field| deprecation::attribute(&field.item));
    let types = fields
        .list
        .iter()
        .map(|field| TypeContext::root(plan, Flavor::Owned).rust_type(&field.shape));
    let is_ordered = !fields.list.iter().any(|field| plan.contract.is_unordered(&field.shape));
    let ordered = is_ordered.then(|| quote!(, Eq, PartialOrd, Ord, Hash));
    let defmt = defmt::derive(plan);
    let (buffer, target) = plan.runtime().pack_target();
    let writers = plan.runtime().packed_encoders(|message| {
        encoders::functions(plan, "records", quote!(&[self::Record]), message)
    });
    quote! {
        /// The length of one record in a message.
        pub const RECORD_SIZE: usize = #size;

        /// One record. A message is records end to end, little-endian and with no padding.
        #[derive(Clone, Copy, Debug, PartialEq #ordered)]
        #defmt
        pub struct Record { #(#docs #deprecated pub #names: #types),* }

        impl crate::wire::Packed for self::Record {
            const SIZE: usize = RECORD_SIZE;

            #[inline]
            fn unpack(bytes: &mut &[u8]) -> Self {
                Self { #(#names: crate::wire::unpack(bytes)),* }
            }

            #[inline]
            fn pack(&self, #buffer: &mut #target) {
                #(self.#names.pack(#buffer);)*
            }
        }

        #writers

        /// The records of a message, which are decoded lazily. The bytes need no alignment.
        ///
        /// Fails if the length is not a multiple of the record size.
        pub fn decode(bytes: &[u8]) -> Result<Records<'_, self::Record>, Error> {
            Records::new(bytes)
        }
    }
}
