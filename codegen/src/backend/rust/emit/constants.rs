//! The generated `constants` module.

use quote::quote;

use super::syntax::number;
use super::{CrateWriter, names};

pub fn emit(out: &mut CrateWriter<'_>) {
    let constants = &out.plan.contract.constants;
    if constants.is_empty() {
        return;
    }
    let names = constants.iter().map(|constant| names::of_constant(&constant.item));
    let values = constants.iter().map(|constant| number(constant.value));
    let file = quote! {
        //! The contract's constants.
        #(pub const #names: usize = #values;)*
    };
    out.rust_file("constants", file);
}
