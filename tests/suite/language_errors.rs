//! Tests that an error specific to one output language stops only the commands that generate or
//! check that language.

use serde_json::{Value, json};

use crate::support::{Sandbox, choice, contract, record};

/// Returns contracts whose wire format is valid but which the Rust backend refuses, each with a
/// phrase from its error.
fn invalid_in_rust() -> [(Value, &'static str); 4] {
    let mut option = contract("u8", json!({}));
    option["rust"] = json!({ "attributes": ["non_exhaustive"] });
    let tree = record(&["page: array<u64, 300>", "next: option<Tree>"]);
    [
        (contract("Mode", json!({ "Mode": choice(&["low_power", "LowPower"]) })), "in Rust"),
        (contract("array<u64, 9000>", json!({})), "65536 bytes in memory"),
        (contract("Tree", json!({ "Tree": tree })), "2048 bytes in memory"),
        (option, "expected one attribute"),
    ]
}

#[test]
fn rust_errors_are_reported_by_default_and_with_lang_rust() {
    for (contract, fault) in invalid_in_rust() {
        let sandbox = Sandbox::with(&contract);
        for command in [
            "check",
            "check --lang rust",
            "generate --out a",
            "generate --out a --lang rust",
            "release",
        ] {
            sandbox.run(&format!("{command} contract.json")).expect(1, &[fault]);
        }
    }
    let sandbox = Sandbox::with(&contract("u8", json!({})));
    sandbox
        .run("check contract.json --lang cobol")
        .expect(2, &["possible values: rust, typescript, python, c"]);
}

#[test]
fn commands_that_write_no_rust_ignore_rust_errors() {
    for (contract, _) in invalid_in_rust() {
        let sandbox = Sandbox::with(&contract);
        sandbox.run("compat contract.json contract.json").expect(0, &["compatible"]);
        for language in ["typescript", "python", "c"] {
            // The contract with `Mode` fails in Python and C too, since its names `low_power` and
            // `LowPower` clash there as they do in Rust.
            let status =
                i32::from(language != "typescript" && contract["types"].get("Mode").is_some());
            sandbox.run(&format!("check contract.json --lang {language}")).expect(status, &[]);
        }
        sandbox.run("pending contract.json").expect(0, &["nothing is pending"]);
        let vectors = sandbox.run("vectors contract.json").expect(0, &[]).stdout;
        let first: Value = serde_json::from_str(vectors.lines().next().unwrap()).unwrap();
        let hex = first["hex"].as_str().unwrap();
        let json = sandbox.pipe("decode contract.json message --hex", hex).expect(0, &[]).stdout;
        sandbox.pipe("encode contract.json message --hex", json).expect(0, &[hex]);
    }
}

#[test]
fn one_run_reports_contract_errors_and_rust_errors_once_each() {
    let types = json!({
        "Mode": choice(&["low_power", "LowPower: Missing"]),
        "Huge": record(&["cells: array<array<u8, 60000>, 60000>"]),
    });
    let run = Sandbox::with(&contract("tuple<Mode, Huge>", types)).run("check contract.json");
    let run = run.expect(1, &["unknown type `Missing`", "in Rust", "`Huge` exceeds"]);
    assert_eq!(run.stderr.matches("error:").count(), 3, "{}", run.stderr);
}

#[test]
fn a_value_too_large_for_any_language_is_refused_by_every_command() {
    let wide = json!({ "Wide": choice(&["None", "Page: array<u8, 60000>"]) });
    let tree = json!({ "Tree": choice(&["Leaf", "Fork: array<Tree, 3000>"]) });
    for (shape, types) in [("list<array<Wide, 60000>>", wide), ("Tree", tree)] {
        let sandbox = Sandbox::with(&contract(shape, types));
        for command in ["vectors", "pending", "compat contract.json"] {
            sandbox.run(&format!("{command} contract.json")).expect(1, &["exceeds the limit"]);
        }
    }
}
