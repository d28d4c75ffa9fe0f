//! The CommonJS copy of the package's modules, for `require` and for jest.
//!
//! The runtime and the generated modules use a few forms of `import` and `export`, each at the
//! start of a line. Text from the contract never starts a line, since it is in a comment or a
//! string.

use serde_json::Value;

use crate::backend::scripting::Package;

/// The folder that holds the copy. Its layout is that of `src`.
pub const FOLDER: &str = "src/cjs";

pub fn emit(out: &mut Package) {
    let copies = out.files.iter().filter_map(|(path, text)| {
        let path = path.strip_prefix("src/")?;
        // TypeScript reads the same declarations as CommonJS, because of the manifest below.
        let text = if path.ends_with(".js") { converted(text) } else { text.into() };
        Some((format!("{FOLDER}/{path}"), text))
    });
    for (path, text) in copies.collect::<Vec<_>>() {
        out.files.insert(&path, text);
    }
    let comment = Value::from(out.header.join(" "));
    out.files.insert(
        &format!("{FOLDER}/package.json"),
        format!("{{\n  \"$comment\": {comment},\n  \"type\": \"commonjs\",\n  \"sideEffects\": false\n}}\n"),
    );
}

/// Converts an ES module, which starts with the generated header and a blank line.
fn converted(module: &str) -> String {
    let mut names = Vec::new();
    let mut text = String::new();
    for line in module.lines().filter(|line| *line != "export {};") {
        if let Some(statement) = as_require(line) {
            text += &statement;
        } else if let Some(declaration) = line.strip_prefix("export ") {
            names.extend(declaration.trim_start_matches("async ").split([' ', '(']).nth(1));
            text += declaration;
        } else {
            text += line;
        }
        text.push('\n');
    }
    let exports: String = names.iter().map(|name| format!("exports.{name} = {name};\n")).collect();
    let text = text.replacen("\n\n", "\n\n\"use strict\";\n\n", 1);
    format!("{text}\n{exports}").trim_end().to_owned() + "\n"
}

/// Returns the CommonJS form of a line that imports or re-exports another module.
fn as_require(line: &str) -> Option<String> {
    let (clause, path) = line.strip_suffix(';')?.strip_suffix('"')?.split_once(" from \"")?;
    let module = format!("require(\"{path}\")");
    if clause == "export *" {
        Some(format!("Object.assign(exports, {module});"))
    } else if let Some(name) = clause.strip_prefix("export * as ") {
        Some(format!("exports.{name} = {module};"))
    } else {
        let names = clause.strip_prefix("import ")?;
        Some(format!("const {} = {module};", names.trim_start_matches("* as ")))
    }
}
