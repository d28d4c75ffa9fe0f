//! The copies of the hand-written files that the `include` option names.

use proc_macro2::TokenStream;
use quote::quote;

use super::verbatim::parse;
use super::{CratePlan, CrateWriter, names};
use crate::backend::header;
use crate::backend::rust::plan::IncludedFile;

pub fn emit(out: &mut CrateWriter<'_>) {
    let plan = out.plan;
    for IncludedFile { written, module, text, .. } in &plan.included {
        let source = format!("`{written}`, beside the contract,");
        let [first, second] = header::lines_for(&source, plan.package.regen.as_deref());
        out.files.insert(&out.source_path(module), format!("// {first}\n// {second}\n\n{text}"));
    }
}

/// Returns the root's `mod` item for each included file. A file that has only impls adds nothing
/// to the crate's paths, so its module is private.
pub fn declarations(plan: &CratePlan) -> TokenStream {
    let declarations = plan.included.iter().map(|file| {
        let module = names::ident(&file.module);
        let visibility = file.has_exports.then(|| quote!(pub));
        // Inside the user's crate, the file gets the same warnings as in a generated crate.
        let lints = ["dead_code", "unreachable_pub"].iter().chain(&plan.allowed_lints).map(parse);
        let allow = plan.package.is_module.then(|| quote!(#[allow(#(#lints),*)]));
        quote!(#allow #visibility mod #module;)
    });
    declarations.collect()
}
