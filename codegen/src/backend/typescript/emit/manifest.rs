//! The package's `package.json`.

use serde_json::Value;

use super::commonjs;
use super::syntax::{LAYOUT, string};
use crate::backend::scripting::Package;
use crate::contract::Checked;

/// The modules that have declarations and no code. TypeScript must be able to import each of them,
/// to write the declaration of a user's function whose inferred type comes from it.
const TYPES_ONLY: [&str; 3] = ["types", "inputs", "runtime/api"];

/// Adds `package.json`. `modules` are the paths below `src` that users may import, besides `index`.
///
/// It is formatted without a JSON serializer, because the order of its keys matters: `$comment`
/// marks the file as generated, and the first matching condition of an export wins.
pub fn emit(contract: &Checked, modules: &[String], out: &mut Package) {
    let modules = || modules.iter().map(String::as_str).chain(["runtime/errors"]);
    let of_services = (!contract.services.is_empty()).then_some("runtime/services/api");
    let types_only = || TYPES_ONLY.into_iter().chain(of_services);
    let exports = [(".".into(), conditions("index"))]
        .into_iter()
        .chain(modules().map(|path| (format!("./{path}"), conditions(path))))
        .chain(types_only().map(|path| (format!("./{path}"), declarations(path))))
        .chain([("./package.json".into(), text("./package.json"))]);
    // `moduleResolution: node` ignores `exports`, and finds a subpath's types through this table.
    let subpaths = modules().chain(types_only()).map(|path| {
        (path, format!("[{}]", string(&format!("./{}/{path}.d.ts", commonjs::FOLDER))))
    });
    let info = &contract.package;
    let about = [
        ("$comment", text(&out.header.join(" "))),
        ("name", text(info.npm.as_ref().unwrap_or(&out.name))),
        ("version", text(&contract.version.to_string())),
        ("description", text(info.description.as_ref().unwrap_or(&out.description))),
    ];
    let repository = |url| object([("type", text("git")), ("url", text(&format!("git+{url}")))]);
    let optional = [
        info.license.as_ref().map(|license| ("license", text(license))),
        info.repository.as_ref().map(|url| ("repository", repository(url))),
        info.is_private.then(|| ("private", "true".into())),
    ];
    let contents = [
        ("type", text("module")),
        ("sideEffects", "false".into()),
        ("main", text(&format!("./{}/index.js", commonjs::FOLDER))),
        ("types", text(&format!("./{}/index.d.ts", commonjs::FOLDER))),
        ("exports", object(exports)),
        ("typesVersions", object([("*", object(subpaths))])),
        ("files", r#"["src", "REFERENCE.md"]"#.into()),
        ("engines", r#"{ "node": ">=20" }"#.into()),
    ];
    let members = about.into_iter().chain(optional.into_iter().flatten()).chain(contents);
    out.files.insert("package.json", object(members) + "\n");
}

/// Returns the export conditions of the module at `path`. Bundlers (`module`) and recent Node
/// (`module-sync`) get the ES module even for `require`, so that a program has one `DecodeError`.
fn conditions(path: &str) -> String {
    let es_module = ["import", "module", "module-sync"].map(|condition| (condition, "src"));
    let all = es_module.into_iter().chain([("default", commonjs::FOLDER)]);
    object(all.map(|(condition, folder)| (condition, text(&format!("./{folder}/{path}.js")))))
}

fn declarations(path: &str) -> String {
    let all = [("import", "src"), ("default", commonjs::FOLDER)];
    let files =
        all.map(|(condition, folder)| (condition, text(&format!("./{folder}/{path}.d.ts"))));
    object([("types", object(files))])
}

fn text(text: &str) -> String {
    Value::from(text).to_string()
}

fn object(members: impl IntoIterator<Item = (impl AsRef<str>, String)>) -> String {
    let members =
        members.into_iter().map(|(key, value)| format!("{}: {value}", text(key.as_ref())));
    LAYOUT.under("{", &[members.collect::<Vec<_>>().join(",\n")]) + "\n}"
}
