//! Tests that a `compat` report lists each change once, and shows only what is relevant to it.

use serde_json::{Map, Value, json};

use crate::evolution::{assert_findings, compat, edited};
use crate::support::{Sandbox, choice, contract, fixture, read_json, record};

fn body(fields: &[&str]) -> Value {
    contract("Body", json!({ "Body": record(fields), "W": { "tuple": ["u64"] } }))
}

#[test]
fn a_breaking_change_is_not_also_reported_as_reshaped() {
    assert_findings(&body(&["n: W"]), &body(&["n: u8"]), &["breaking shape-changed Body.n"]);
    assert_findings(&body(&["n: u8"]), &body(&["n: W"]), &["breaking shape-changed W.0"]);
    assert_findings(
        &body(&["n: W", "m: W"]),
        &body(&["n: u8", "m: u64"]),
        &["breaking shape-changed Body.n", "allowed reshaped Body.m"],
    );
}

#[test]
fn a_witness_shows_its_own_change_and_nothing_else() {
    let old = body(&["far: array<string, 30>", "a: u8", "b: u16", "c: f32"]);
    let new = body(&["far: array<string, 30>", "a: i8", "b: i16", "c: f32"]);
    let text = compat(&old, &new, "text").expect(1, &[]).stdout;
    let readings: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("    ")).collect();
    assert_eq!(
        readings,
        ["old reads a = 255", "new reads a = -1", "old reads b = 7", "new reads b = -4"]
    );

    // The finding for `b` has no example message (`witness`): the two contracts already disagree
    // about the bytes of `a`, which comes first.
    let run = compat(&body(&["a: u8", "b: u16"]), &body(&["a: f32", "b: i16"]), "json");
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert!(report["findings"][0]["witness"].is_object());
    assert_eq!(
        (&report["findings"][1]["path"], &report["findings"][1]["witness"]),
        (&json!("Body.b"), &Value::Null)
    );
}

#[test]
fn a_change_is_reported_once_for_all_formats() {
    let old = read_json(fixture("profile-3"));
    let mut new = old.clone();
    new["types"]["Item"]["struct"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "name": "z", "type": "u8" }));
    assert_findings(&old, &new, &["breaking field-added Item.z"]);
}

#[test]
fn a_change_is_reported_once_for_all_releases() {
    let of = |version: &str, variants| {
        edited(&contract("Mode", json!({ "Mode": choice(variants) })), "/version", json!(version))
    };
    let sandbox = Sandbox::new();
    let releases: [(_, &[_]); 3] =
        [("1.0.0", &["A", "Idle"]), ("1.1.0", &["A", "B"]), ("1.2.0", &["A", "B"])];
    for (version, variants) in releases {
        sandbox.write_json("contract.json", &of(version, variants));
        sandbox.run("release contract.json").expect(0, &[]);
    }
    sandbox.write_json("contract.json", &of("1.3.0", &["A"]));
    let run = sandbox
        .run("compat contract.json")
        .expect(1, &["against released/1.2.0.json", "track 1: 1\n"]);
    assert_eq!(run.stdout.matches("variant-removed").count(), 1);
}

#[test]
fn a_finding_names_every_payload_that_uses_the_changed_type() {
    let of = |leaf| {
        let types = json!({ "Leaf": choice(leaf), "Ring": choice(&["End: Leaf", "On: Round"]), "Round": record(&["ring: Ring"]) });
        let payload = |shape| contract(shape, json!({}))["payloads"]["message"].take();
        let shapes = [("a", "Ring"), ("b", "u8"), ("c", "list<Round>"), ("d", "Leaf")];
        let payloads: Map<_, _> =
            shapes.map(|(name, shape)| (name.into(), payload(shape))).into_iter().collect();
        edited(&contract("u8", types), "/payloads", payloads.into())
    };
    compat(&of(&["A"]), &of(&["A", "B"]), "text").expect(0, &["payloads: a, c, d\n"]);
}

#[test]
fn a_new_format_lists_what_it_adds_and_removes() {
    let [first, third] = ["profile-1", "profile-3"].map(|name| read_json(fixture(name)));
    compat(&first, &third, "text")
        .expect(0, &["format 2 adds `", "format 2 removes `Item.note`", "`Kind::Map`"]);
}

#[test]
fn contract_text_cannot_inject_a_github_workflow_command() {
    let command = "1\n::error::one\r::error::two";
    let mut old = edited(&body(&["n: option<u8>"]), "/track/id", json!(command));
    old["pending"] = json!({ "Later": { "work": command } });
    let new = edited(&old, "/types/Body/struct/0/type", json!("option<pending(Later)>"));
    let sandbox = Sandbox::with(&new);
    sandbox.write_json("old.json", &old);
    sandbox.write_json("open.json", &edited(&new, "/track/status", json!("open")));
    sandbox.write_json("faulty.json", &contract(command, json!({ command: record(&[]) })));
    for arguments in [
        "compat old.json contract.json --format github",
        "compat old.json contract.json",
        "compat open.json old.json --format github",
        "compat contract.json --format github",
        "compat faulty.json --format github",
        "pending contract.json",
        "release open.json",
        "release contract.json",
    ] {
        let run = sandbox.run(arguments);
        let all = run.stdout + &run.stderr;
        assert!(all.contains("::error::one"), "{arguments}: {all}");
        assert!(
            !all.split(['\n', '\r']).any(|line| line.trim_start().starts_with("::error::")),
            "{arguments}: {all}"
        );
    }
}
