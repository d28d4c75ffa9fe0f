//! Generating the module that has a constant for each flag.

use super::file::Context;
use super::module::Module;
use super::syntax::{block, integer, item_doc, object};
use crate::backend::doc_text::doc_paragraphs;
use crate::backend::scripting::Package;
use crate::backend::typescript::names;

/// Adds the module `flags`, which has an object for each flags type.
pub fn emit(context: &Context<'_>, out: &mut Package) {
    let contract = context.contract;
    let mut module = Module::new(context, "flags");
    for def in &contract.types {
        let Some(flags) = &def.flags else { continue };
        let name = names::type_name(&def.item);
        let mut properties = Vec::new();
        let mut declarations = Vec::new();
        for flag in &flags.list {
            let mask = integer(format!("{:#x}", flag.mask()), flags.int);
            let property = format!("{}: {mask}", names::type_name(&flag.item));
            let doc = item_doc(&flag.item, &doc_paragraphs(contract, &flag.item, None));
            declarations.push(format!("{doc}readonly {property};"));
            properties.push(property);
        }
        let doc = item_doc(&def.item, &doc_paragraphs(contract, &def.item, None));
        let declaration = block(&format!("export const {name}:"), &declarations);
        module.declare(&[""; 0], &format!("{doc}{declaration};"));
        module.define(format!("export const {name} = {};", object(properties)));
    }
    module.finish(out);
}
