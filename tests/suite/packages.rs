//! Tests of the TypeScript and Python backends that need neither Node nor Python.
//!
//! `tests/languages` runs the generated packages.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Sandbox, choice, contract, data, envelope, link, read_json, record};

/// For each language: its name, the directory in which the payload modules of the test contract
/// `link.json` are generated, and their file extension.
const LANGUAGES: [(&str, &str, &str); 2] =
    [("typescript", "out/src/payloads", "js"), ("python", "out/src/link_contract/payloads", "py")];

#[test]
fn the_drift_check_finds_what_is_changed_missing_or_left_over() {
    for (language, payloads, extension) in LANGUAGES {
        let sandbox = Sandbox::with(&link());
        let mut contract = link();
        let generate = format!("generate contract.json --out out --lang {language}");
        let check = format!("{generate} --check");
        let path = |name| format!("{payloads}/{name}.{extension}");
        sandbox.run(&generate).expect(0, &[]);
        sandbox.write(&path("log"), sandbox.read(&path("log")).replace('\n', "\r\n"));
        sandbox.write(&path("mine"), "");
        sandbox.run(&check).expect(0, &["up to date", "mine.", "left alone"]);

        sandbox.write(&path("log"), sandbox.read(&path("log")) + "edited\n");
        fs::remove_file(sandbox.path(&path("blob"))).unwrap();
        contract.as_object_mut().unwrap().remove("channels");
        contract["payloads"].as_object_mut().unwrap().remove("count");
        sandbox.write_json("contract.json", &contract);
        let states = [("changed", "log"), ("missing", "blob"), ("left over", "count")];
        let states = states.map(|(state, name)| format!("{state}: {}", path(name)));
        let advice = format!("run `postcard-contract {generate}`");
        sandbox.run(&check).expect(1, &[&states[0], &states[1], &states[2], "-edited", &advice]);

        sandbox.run(&generate).expect(0, &["deleted"]);
        sandbox.run(&check).expect(0, &[]);
        assert!(sandbox.path(&path("mine")).exists());
        assert!(!sandbox.path(&payloads.replace("payloads", "channels")).exists());
    }
}

#[test]
fn pythons_docstrings_fit_in_88_columns() {
    let mut types = json!({ "Point": record(&["x: u8"]) });
    let doc = "Each word counts. ".repeat(20);
    types["Point"]["doc"] = doc.clone().into();
    types["Point"]["struct"][0]["doc"] = doc.into();
    let sandbox = Sandbox::with(&contract("Point", types));
    sandbox.run("generate contract.json --out out --lang python").expect(0, &[]);
    let module = sandbox.read("out/src/example_contract/types.py");
    assert_eq!(module.matches("counts.").count(), 40);
    assert!(module.lines().all(|line| line.len() <= 88), "{module}");
}

#[test]
fn a_large_default_is_not_written_out_as_json() {
    let field = json!({ "name": "cells", "type": "array<u16, 30000>", "optional": true });
    let sandbox = Sandbox::with(&contract("T", json!({ "T": { "struct": [field] } })));
    for (language, path) in
        [("typescript", "src/codec/shapes.js"), ("python", "src/example_contract/_shapes.py")]
    {
        sandbox
            .run(&format!("generate contract.json --out {language} --lang {language}"))
            .expect(0, &[]);
        assert!(sandbox.read(&format!("{language}/{path}")).len() < 2000);
    }
}

#[test]
fn a_hand_written_manifest_is_not_overwritten() {
    for (language, manifest) in [("typescript", "package.json"), ("python", "pyproject.toml")] {
        let sandbox = Sandbox::with(&link());
        sandbox.write(manifest, "mine");
        sandbox
            .run(&format!("generate contract.json --out . --lang {language}"))
            .expect(2, &[manifest]);
        assert!(sandbox.read(manifest) == "mine" && !sandbox.path("src").exists());
    }
}

#[test]
fn an_error_in_one_language_is_located_and_does_not_stop_the_others() {
    let with_payloads = |first: &str, second: &str| {
        let mut contract = contract("u8", json!({}));
        contract["payloads"] =
            json!({ first: { "class": "opaque" }, second: { "class": "opaque" } });
        contract
    };
    let of_type = |def: Value| contract("T", json!({ "T": def }));
    let mut tagged = record(&["tag: u8", "tag_: u8"]);
    tagged["index"] = 0.into();
    tagged["name"] = "A".into();
    let deep = (0..65).fold(json!("End"), |inner, _| json!({ "Next": inner }));
    let deep = json!({
        "T": { "struct": [{ "name": "chain", "type": "Chain", "default": deep }] },
        "Chain": choice(&["End", "Next: Chain"]),
    });
    let flags = |first: &str, second: &str| {
        let list = json!([{ "name": first, "bit": 0 }, { "name": second, "bit": 1 }]);
        of_type(json!({ "repr": "u8", "flags": list }))
    };
    let cases = [
        ("python", flags("5g", "n5g"), "are both `N5g` in Python"),
        ("typescript", of_type(json!({ "enum": [tagged] })), "are both `tag_` in TypeScript"),
        ("typescript", with_payloads("a-1", "a1"), "are both `a1` in TypeScript"),
        ("python", of_type(record(&["from: u8", "from_: u8"])), "are both `from_` in Python"),
        ("python", of_type(record(&["_id: u8", "id_: u8"])), "are both `id_` in Python"),
        ("python", of_type(choice(&["None", "None_"])), "are both `None_` in Python"),
        ("python", with_payloads("5g", "n5g"), "are both `n5g` in Python"),
        ("python", contract("T", deep), "nests deeper than the 64 levels"),
    ];
    for (faulty, contract, fault) in cases {
        let sandbox = Sandbox::with(&contract);
        for language in ["rust", "typescript", "python"] {
            let run =
                sandbox.run(&format!("generate contract.json --out {language} --lang {language}"));
            if language == faulty {
                run.expect(1, &[fault, "--> contract.json:"]);
            }
            assert_eq!(sandbox.path(language).exists(), language != faulty, "{language}: {fault}");
        }
    }
}

#[test]
fn flags_whose_names_merge_are_a_located_error() {
    let flags = json!([{ "name": "low-water", "bit": 0 }, { "name": "LowWater", "bit": 1 }]);
    let sandbox = Sandbox::with(&contract("T", json!({ "T": { "repr": "u8", "flags": flags } })));
    for (language, ..) in LANGUAGES {
        sandbox
            .run(&format!("check contract.json --lang {language}"))
            .expect(1, &["are both `LowWater`", "--> contract.json:"]);
    }
}

#[test]
fn an_envelopes_constant_cannot_clash_with_a_generated_constant() {
    let types = json!({ "T": record(&["format: u16"]) });
    let sandbox =
        Sandbox::with(&envelope("T", json!({ "current": 1, "constant": "sites" }), types));
    for (language, ..) in LANGUAGES {
        sandbox
            .run(&format!("check contract.json --lang {language}"))
            .expect(1, &["already has a constant"]);
    }
}

#[test]
fn the_package_key_fills_each_manifest() {
    let sandbox = Sandbox::with(&read_json(data("cases/languages/ecosystem.json")));
    for language in ["rust", "typescript", "python"] {
        sandbox
            .run(&format!("generate contract.json --out {language} --lang {language}"))
            .expect(0, &[]);
    }
    let toml = |path| json!(sandbox.read(path).parse::<toml::Table>().unwrap());
    let cargo = &toml("rust/Cargo.toml")["package"];
    let python = &toml("python/pyproject.toml")["project"];
    let npm = &read_json(sandbox.path("typescript/package.json"));
    for manifest in [cargo, python, npm] {
        assert_eq!(manifest["license"], "MIT OR Apache-2.0 WITH LLVM-exception");
        assert_eq!(manifest["description"], r#"Says "héllo" \ */"#);
    }
    let url = "https://example.com/team/ecosystem.git";
    assert_eq!([&cargo["repository"], &python["urls"]["Repository"]], [url; 2]);
    assert_eq!(npm["repository"]["url"], format!("git+{url}"));
    assert_eq!([&cargo["publish"], &npm["private"]], [false, true]);
    assert_eq!(python["classifiers"], json!(["Private :: Do Not Upload"]));
    assert_eq!([&cargo["name"], &python["name"]], ["ecosystem-contract"; 2]);
    assert_eq!(npm["name"], "@team/ecosystem");
}

#[test]
fn package_details_that_a_registry_would_refuse_are_located_errors() {
    let mut contract = contract("u8", json!({}));
    contract["package"] = json!({
        "license": "Apache 2", "description": "two\nlines", "repository": "git@example.com:a/b", "npm": "@Team/x",
    });
    let faults = [
        "not an SPDX expression",
        "must be one line",
        "must be a URL",
        "`@scope/name`",
        "--> contract.json:",
    ];
    Sandbox::with(&contract).run("check contract.json").expect(1, &faults);
    for license in ["MIT or Apache-2.0", "NOASSERTION", "DocumentRef-a:LicenseRef-b", "LicenseRef-"]
    {
        contract["package"] = json!({ "license": license });
        Sandbox::with(&contract).run("check contract.json").expect(1, &["not an SPDX expression"]);
    }
}

#[test]
fn a_pre_release_that_python_cannot_sort_is_an_error_only_in_python() {
    let mut contract = contract("u8", json!({}));
    contract["version"] = "1.0.0-rc.1.2.3".into();
    let sandbox = Sandbox::with(&contract);
    sandbox
        .run("check contract.json --lang python")
        .expect(1, &["`rc.1.2.3` cannot be written", "--> contract.json:"]);
    sandbox.run("check contract.json --lang typescript").expect(0, &[]);
}

#[test]
fn a_typescript_client_renames_the_methods_that_javascript_or_the_client_needs() {
    let generate = |names: &[&str]| {
        let call = |name| json!({ "name": name, "path": name, "request": "u8", "response": "u8" });
        let calls = Vec::from_iter(names.iter().map(call));
        let mut contract = contract("u8", json!({}));
        contract["services"] =
            json!({ "hub": { "protocol": "postcard-rpc", "max_frame": 64, "calls": calls } });
        let sandbox = Sandbox::with(&contract);
        let run = sandbox.run("generate contract.json --lang typescript --out out");
        (sandbox, run)
    };
    let (sandbox, run) = generate(&["then", "constructor", "close", "bad-frames", "1st", "delete"]);
    run.expect(0, &[]);
    let code = fs::read_to_string(sandbox.path("out/src/services/hub.js")).unwrap();
    for method in ["then_", "constructor_", "close_", "badFrames_", "_1st", "delete"] {
        assert!(code.contains(&format!("\n  {method}(value, options) {{")), "{method}: {code}");
    }
    generate(&["then", "then_"]).1.expect(1, &["are both `then_` in TypeScript"]);
}
