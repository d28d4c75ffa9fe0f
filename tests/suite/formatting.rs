//! Tests the formatting of generated Rust source.

use std::process::Command;

use postcard_contract::Contract;
use serde_json::json;

use crate::random_contract::random_contracts;
use crate::support::{Sandbox, contract, manifold};

#[test]
fn imports_are_in_the_order_that_rustfmt_gives() {
    let mut imports = String::new();
    let random = random_contracts(0..6).map(|(_, contract)| Sandbox::with(&contract));
    let sandboxes: Vec<_> = random.collect();
    for path in sandboxes.iter().map(|sandbox| sandbox.path("contract.json")).chain([manifold()]) {
        let files = Contract::load(path).unwrap().generate();
        for (_, text) in files.iter().filter(|(path, _)| path.ends_with(".rs")) {
            let is_imports =
                |lines: &&str| lines.starts_with("use ") || lines.starts_with("pub use ");
            imports.extend(text.split("\n\n").filter(is_imports).flat_map(|lines| [lines, "\n\n"]));
        }
    }
    assert!(imports.matches("use ").count() > 1000);

    let sandbox = Sandbox::new();
    sandbox.write("imports.rs", &imports);
    let rustfmt = Command::new("rustfmt")
        .args(["--edition", "2024"])
        .arg(sandbox.path("imports.rs"))
        .status();
    assert!(rustfmt.unwrap().success());
    let statements = |text: &str| -> Vec<String> {
        text.split(';')
            .map(|statement| statement.replace([' ', '\n'], "").replace(",}", "}"))
            .collect()
    };
    for (ours, sorted) in statements(&imports).iter().zip(&statements(&sandbox.read("imports.rs")))
    {
        assert_eq!(ours, sorted);
    }
}

#[test]
fn a_doc_that_looks_like_the_placeholder_of_a_table_stays_text() {
    let fields = json!([
        { "name": "a", "type": "u8", "optional": true, "doc": "`table!()` or `table_!()`" },
        { "name": "b", "type": "u8", "optional": true },
    ]);
    let variants = json!([{ "index": 0, "name": "Only", "struct": fields }]);
    let sandbox = Sandbox::with(&contract("Note", json!({ "Note": { "enum": variants } })));
    let files = Contract::load(sandbox.path("contract.json")).unwrap().generate();
    let (_, builders) = files.iter().find(|(path, _)| *path == "src/builders/note.rs").unwrap();
    for line in ["    /// `table!()` or `table_!()`", "    setter!(with_b, b as u8);"] {
        assert!(builders.lines().any(|written| written == line), "{builders}");
    }
}
