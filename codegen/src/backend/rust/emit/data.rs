//! The generated `data` module, which loads any type from RON.

use quote::quote;

use super::CrateWriter;

pub fn emit(out: &mut CrateWriter<'_>) {
    if out.plan.requires.ron_for_any_type && out.plan.package.features.may_be_on("data") {
        let file = quote! {
            //! Loading any of the contract's types from RON that a person wrote.

            #[doc(inline)]
            pub use crate::runtime::data::{Fault, from_ron, read_ron};
        };
        out.rust_file("data", file);
    }
}
