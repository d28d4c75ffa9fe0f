//! Tests that a `compat` report lists each change once, and shows only what is relevant to it.

use expect_test::expect;
use serde_json::{Map, Value, json};

use crate::evolution::{assert_findings, compat, edited};
use crate::support::{Run, Sandbox, choice, contract, fixture, read_json, record};

fn body(fields: &[&str]) -> Value {
    contract("Body", json!({ "Body": record(fields), "W": { "tuple": ["u64"] } }))
}

#[test]
fn a_breaking_change_is_not_also_reported_as_reshaped() {
    assert_findings(
        &body(&["n: W"]),
        &body(&["n: u8"]),
        &["breaking shape-changed Body.n", "unconfirmed renamed Body.n"],
    );
    assert_findings(&body(&["n: u8"]), &body(&["n: W"]), &["breaking shape-changed W.0"]);
    assert_findings(
        &body(&["n: u8", "m: u64"]),
        &body(&["n: W", "m: W"]),
        &["breaking shape-changed W.0", "allowed reshaped Body.m"],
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
        [("1.0.0", &["A", "b"]), ("1.1.0", &["A", "B"]), ("1.2.0", &["A", "B"])];
    for (version, variants) in releases {
        sandbox.write_json("contract.json", &of(version, variants));
        sandbox.run("release contract.json").expect(0, &[]);
    }
    sandbox.write_json("contract.json", &of("1.3.0", &["A"]));
    let run = sandbox.run("compat contract.json").expect(
        1,
        &["against released/1.2.0.json", "error: 1 breaking change on released track 1\n"],
    );
    assert_eq!(run.stdout.matches("[variant-removed]").count(), 1);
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

/// Two versions in which three variants rename `id`, two fields change shape, and a variant is new.
fn with_several_edits() -> [Value; 2] {
    [("id: u8", "u8", 3), ("key: u8", "i8", 4)].map(|(field, shape, count)| {
        let variants = (0..count).map(|index| json!({ "index": index, "name": format!("V{index}"), "struct": record(&[field])["struct"] }));
        let body = record(&[&format!("a: {shape}"), &format!("b: list<{shape}, 2>"), "node: Node"]);
        contract("Body", json!({ "Body": body, "Node": { "enum": Value::from_iter(variants) } }))
    })
}

#[test]
fn a_report_groups_like_findings_gives_advice_once_and_ends_with_what_fails() {
    let [old, new] = with_several_edits();
    expect![[r#"
        allowed[variant-added] Node::V3: it is new (index 3)
          --> new.json:68, against old.json
          payloads: message
          old bytes, new reader: safe
          new bytes, old reader: sometimes refused
          TypeScript, Python, C and Rust code that uses the generated types may need an edit

        unconfirmed[renamed] Node::V0.key: it was called `id`
          --> new.json:41, against old.json
          also at Node::V1.key, Node::V2.key
          payloads: message
          TypeScript, Python, C and Rust code that uses the generated types may need an edit

        help for renamed: if the value still means the same, accept the change; if not, keep the old name, and add the new value beside it
        to accept: postcard-contract compat old.json new.json --accept WHY

        breaking[shape-changed] Body.a: `u8` is now `i8`
          --> new.json:21, against old.json
          also at Body.b
          witness: ff000000 as `message`
            old reads a = 255
            new reads a = -1
          payloads: message
          old bytes, new reader: may be misread, or refused
          new bytes, old reader: may be misread, or refused
          C and Rust code that uses the generated types may need an edit

        help for shape-changed: undo this change, and put the new layout in a new last variant or a new payload; or move to a new track
        to accept: postcard-contract compat old.json new.json --accept WHY --breaking Body.a --breaking Body.b

    "#]].assert_eq(&compat(&old, &new, "text").stdout);
    expect![[r#"
        ## Contract changes

        ### Allowed (1)

        - **variant-added**, against `old.json`
          - `Node::V3`: it is new (index 3)
          - payloads: message
          - old bytes, new reader: safe
          - new bytes, old reader: sometimes refused
          - TypeScript, Python, C and Rust code that uses the generated types may need an edit

        ### Unconfirmed (3)

        - **renamed**, against `old.json`
          - `Node::V0.key`, `Node::V1.key`, `Node::V2.key`: it was called `id`
          - payloads: message
          - TypeScript, Python, C and Rust code that uses the generated types may need an edit

        Help for renamed: if the value still means the same, accept the change; if not, keep the old name, and add the new value beside it.

        To accept: `postcard-contract compat old.json new.json --accept WHY`

        ### Breaking (2)

        - **shape-changed**, against `old.json`
          - `Body.a`, `Body.b`: `u8` is now `i8`
            - witness: ff000000 as `message`
            - old reads a = 255
            - new reads a = -1
          - payloads: message
          - old bytes, new reader: may be misread, or refused
          - new bytes, old reader: may be misread, or refused
          - C and Rust code that uses the generated types may need an edit

        Help for shape-changed: undo this change, and put the new layout in a new last variant or a new payload; or move to a new track.

        To accept: `postcard-contract compat old.json new.json --accept WHY --breaking Body.a --breaking Body.b`
    "#]].assert_eq(&compat(&old, &new, "markdown").expect(1, &[]).stdout);
}

#[test]
fn a_reason_stays_text_in_markdown_and_in_a_terminal() {
    let sandbox = Sandbox::with(&body(&["b: u8"]));
    sandbox.write_json("old.json", &body(&["a: u8"]));
    let why = "<img src=x> [link](y) `a``b`\n# heading \u{1b}[2J";
    let mut command = sandbox.command("compat old.json contract.json --format markdown --accept");
    let markdown = Run::of(command.arg(why), "").expect(0, &[]).stdout;
    assert!(
        markdown.contains(r"\<img src=x\> \[link\](y) \`a\`\`b\` # heading \u{1b}\[2J"),
        "{markdown}"
    );
    sandbox.run("compat old.json contract.json").expect(0, &[r"\n# heading \u{1b}[2J"]);
}

#[test]
fn an_older_reader_refuses_all_messages_of_a_new_format() {
    let [first, second] = ["profile-1", "profile-2"].map(|name| read_json(fixture(name)));
    compat(&first, &second, "text").expect(0, &["new bytes, old reader: always refused"]);
}
