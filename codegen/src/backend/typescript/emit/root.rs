//! The package's main module, and the modules that list payloads, channels and constants.

use super::file::Context;
use super::manifest;
use super::module::Module;
use super::syntax::doc;
use crate::backend::scripting::{Package, doc_paragraphs};
use crate::backend::typescript::names;
use crate::contract::Item;

pub fn emit(context: &Context<'_>, out: &mut Package) {
    let contract = context.contract;
    let mut root = Module::new(context, "index");
    let about =
        [doc_paragraphs(contract, &contract.item, None), vec![format!("{}.", out.description)]]
            .concat();
    root.declare(&[""; 0], doc(&about).trim_end());
    let mut exports = Vec::new();

    let payloads: Vec<_> = contract.payloads.iter().map(|payload| &payload.item).collect();
    let channels: Vec<_> = contract.channels.iter().map(|channel| &channel.item).collect();
    for (folder, items) in [("payloads", payloads), ("channels", channels)] {
        if folder == "payloads" || !items.is_empty() {
            list(context, folder, &items, out);
            root.export(
                &[format!("A module for each of the contract's {folder}.")],
                namespace(folder, folder),
            );
            exports.extend([folder.into(), format!("{folder}/*")]);
        }
    }
    if !contract.constants.is_empty() {
        let mut module = Module::new(context, "constants");
        for constant in &contract.constants {
            let name = names::constant(&constant.item.name);
            module.export(&[""; 0], format!("export const {name} = {};", constant.value));
        }
        module.finish(out);
        root.export(&["The contract's constants."], namespace("constants", "constants"));
        exports.push("constants".into());
    }
    root.declare(
        &["The types, as they are decoded."],
        "export type * as types from \"./types.js\";",
    );
    let about =
        "The types that `encode` takes, in which a field that has a default may be left out.";
    root.declare(&[about], "export type * as inputs from \"./inputs.js\";");
    root.declare(
        &[""; 0],
        "export type * from \"./runtime/api.js\";\nexport * from \"./runtime/errors.js\";",
    );
    root.define("export * from \"./runtime/errors.js\";".into());
    root.finish(out);
    manifest::emit(contract, &exports, out);
}

fn namespace(name: &str, path: &str) -> String {
    format!("export * as {name} from \"./{path}.js\";")
}

fn list(context: &Context<'_>, folder: &str, items: &[&Item], out: &mut Package) {
    let mut module = Module::new(context, folder);
    for item in items {
        let path = format!("{folder}/{}", names::file(&item.name));
        module.export(
            &doc_paragraphs(context.contract, item, None),
            namespace(&names::module(&item.name), &path),
        );
    }
    module.finish(out);
}
