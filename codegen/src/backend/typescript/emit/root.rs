//! The package's main module, and the modules that list payloads, channels, services and
//! constants.

use super::file::Context;
use super::module::Module;
use super::syntax::{doc, string};
use super::{flags, manifest};
use crate::backend::doc_text::{FINGERPRINT_DOC, doc_paragraphs};
use crate::backend::scripting::Package;
use crate::backend::typescript::names;
use crate::contract::Item;

pub fn emit(context: &Context<'_>, out: &mut Package) {
    let contract = context.contract;
    let mut root = Module::new(context, "index");
    let about =
        [doc_paragraphs(contract, &contract.item, None), vec![format!("{}.", out.description)]]
            .concat();
    root.declare(&[""; 0], doc(&about).trim_end());
    let version = string(&contract.version.to_string());
    root.export(&["The contract's version."], format!("export const VERSION = {version};"));
    let fingerprint = contract.fingerprint();
    root.export(&[FINGERPRINT_DOC], format!("export const FINGERPRINT = {fingerprint:#018x}n;"));
    let mut exports = Vec::new();

    let payloads: Vec<_> = contract.payloads.iter().map(|payload| &payload.item).collect();
    let channels: Vec<_> = contract.generated_channels().map(|channel| &channel.item).collect();
    let services: Vec<_> = contract.services.iter().map(|service| &service.item).collect();
    for (folder, items) in [("payloads", payloads), ("channels", channels), ("services", services)]
    {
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
    if contract.types.iter().any(|def| def.flags.is_some()) {
        flags::emit(context, out);
        root.export(&["The bits of each flags type."], namespace("flags", "flags"));
        exports.push("flags".into());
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
    if !contract.services.is_empty() {
        root.declare(&[""; 0], "export type * from \"./runtime/services/api.js\";");
        for path in ["runtime/services/errors", "runtime/services/usb"] {
            root.export(&[""; 0], format!("export * from \"./{path}.js\";"));
            exports.push(path.into());
        }
    }
    root.finish(out);
    manifest::emit(contract, &exports, out);
}

fn namespace(name: &str, path: &str) -> String {
    format!("export * as {name} from \"./{path}.js\";")
}

fn list<'c>(context: &Context<'c>, folder: &str, items: &[&'c Item], out: &mut Package) {
    let mut module = Module::new(context, folder);
    for item in items {
        let path = format!("{folder}/{}", names::file(&item.name));
        module.deprecated = item.deprecated.as_deref();
        module.export(
            &doc_paragraphs(context.contract, item, None),
            namespace(&names::module(&item.name), &path),
        );
    }
    module.finish(out);
}
