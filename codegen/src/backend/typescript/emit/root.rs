//! `package.json`, the package's main module, and the modules that list payloads, channels and
//! constants.

use serde_json::Value;

use super::file::Context;
use super::module::Module;
use super::syntax::{doc, string};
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
    let mut exports = vec![(".".to_owned(), "./src/index.js".to_owned())];

    let payloads: Vec<_> = contract.payloads.iter().map(|payload| &payload.item).collect();
    let channels: Vec<_> = contract.channels.iter().map(|channel| &channel.item).collect();
    for (folder, items) in [("payloads", payloads), ("channels", channels)] {
        if folder == "payloads" || !items.is_empty() {
            list(context, folder, &items, out);
            root.export(
                &[format!("A module for each of the contract's {folder}.")],
                namespace(folder, folder),
            );
            exports.push((format!("./{folder}/*"), format!("./src/{folder}/*.js")));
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
    manifest(context, &exports, out);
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

/// Adds `package.json`. It is formatted without a JSON serializer, to keep the `$comment` that
/// marks the file as generated as its first key.
fn manifest(context: &Context<'_>, exports: &[(String, String)], out: &mut Package) {
    let exports: Vec<_> = exports
        .iter()
        .map(|(name, path)| format!("    {}: {}", string(name), string(path)))
        .collect();
    let text = |text: &str| Value::from(text).to_string();
    let members = [
        ("$comment", text(&out.header.join(" "))),
        ("name", text(&out.name)),
        ("version", text(&context.contract.version.to_string())),
        ("description", text(&out.description)),
        ("type", text("module")),
        ("sideEffects", "false".into()),
        ("types", text("./src/index.d.ts")),
        ("exports", format!("{{\n{}\n  }}", exports.join(",\n"))),
        ("files", r#"["src", "REFERENCE.md"]"#.into()),
        ("engines", r#"{ "node": ">=20" }"#.into()),
    ];
    let members = members.map(|(key, value)| format!("  \"{key}\": {value}"));
    out.files.insert("package.json", format!("{{\n{}\n}}\n", members.join(",\n")));
}
