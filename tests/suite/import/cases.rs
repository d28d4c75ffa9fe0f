//! Tests the crates in `tests/data/cases/crates`. Each must import with the right bytes, and the
//! gate must catch its breaking edit.

use serde_json::Value;

use super::crates::files;
use crate::support::{Sandbox, data, read_json};

#[test]
fn each_case_imports_with_its_bytes_and_its_breaking_edit_is_caught() {
    let expected = read_json(data("cases/crates/expected.json"));
    for (name, case) in expected.as_object().unwrap() {
        let text = |pointer: &str| case.pointer(pointer).unwrap().as_str().unwrap();
        let sandbox = Sandbox::named(&format!("case-{name}"));
        let originals = files(&data(&format!("cases/crates/{name}")));
        for (path, bytes) in &originals {
            sandbox.write(&format!("theirs/{}", path.display()), bytes);
        }
        let dir = format!("theirs/{}", text("/crate"));
        let import = format!("import {dir} --out contract.json");
        sandbox.run(&format!("{import} --type message={}", text("/type"))).expect(0, &["parts: 0"]);
        let decoded = sandbox.pipe("decode contract.json message --hex", text("/hex"));
        let decoded: Value = serde_json::from_str(&decoded.expect(0, &[]).stdout).unwrap();
        assert_eq!(decoded, case["value"], "{name}");
        sandbox.run(&format!("verify contract.json {dir}")).expect(0, &["warnings: 0"]);
        sandbox.run("release contract.json").expect(0, &[]);
        assert!(files(&sandbox.path("theirs")) == originals, "{name} was written to");

        let file = format!("theirs/{}", text("/breaking_edit/file"));
        let edited =
            sandbox.read(&file).replace(text("/breaking_edit/from"), text("/breaking_edit/to"));
        sandbox.write(&file, edited);
        sandbox.run(&format!("{import} --check")).expect(1, &["differs"]);
        sandbox.run(&format!("verify contract.json {dir}")).expect(1, &["witness"]);
        sandbox.run(&import).expect(0, &["wrote"]);
        sandbox.run("compat contract.json").expect(1, &[]);
    }
}
