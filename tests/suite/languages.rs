//! A language's own faults stop only the commands that are for that language.

use serde_json::{Value, json};

use crate::support::{Sandbox, choice, contract, record};

/// Contracts that are sound on the wire, each with the fault that Rust has with it.
fn faulty_in_rust() -> [(Value, &'static str); 4] {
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
fn rusts_faults_are_reported_by_default_and_by_name() {
    for (contract, fault) in faulty_in_rust() {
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
        .expect(2, &["possible values: rust, typescript, python"]);
}

#[test]
fn commands_that_write_no_rust_do_not_mind_them() {
    for (contract, _) in faulty_in_rust() {
        let sandbox = Sandbox::with(&contract);
        sandbox.run("compat contract.json contract.json").expect(0, &["compatible"]);
        for language in ["typescript", "python"] {
            // Python too has one name for `low_power` and `LowPower`.
            let status = i32::from(language == "python" && contract["types"].get("Mode").is_some());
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
fn one_run_reports_the_faults_of_both_stages_and_each_once() {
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
