//! Tests the commands that manage a contract's versions: `compat`, `release` and `pending`.

use expect_test::expect;
use serde_json::{Value, json};

use crate::support::{
    Run, Sandbox, choice, contract, data, entries, fixture, manifold, manifold_with_pending_part,
    manifold_with_ui_value, read_json, record,
};

pub fn compat(old: &Value, new: &Value, format: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write_json("old.json", old);
    sandbox.write_json("new.json", new);
    sandbox.run(&format!("compat old.json new.json --format {format}"))
}

/// Whether a line that starts with a finding's severity is one that fails the gate.
pub fn fails(line: &str) -> bool {
    line.starts_with("breaking") || line.starts_with("unconfirmed")
}

/// Asserts that `compat` reports exactly the `expected` findings, each written as
/// `severity rule path`, and that it fails only if one is breaking or unconfirmed.
#[track_caller]
pub fn assert_findings(old: &Value, new: &Value, expected: &[&str]) {
    let run = compat(old, new, "json");
    let report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    let line = |finding: &Value| {
        ["severity", "rule", "path"].map(|key| finding[key].as_str().unwrap()).join(" ")
    };
    assert_eq!(
        report["findings"].as_array().unwrap().iter().map(line).collect::<Vec<_>>(),
        expected
    );
    assert_eq!(run.status, i32::from(expected.iter().any(|line| fails(line))));
}

/// A `witness` is the example message in a `compat` finding. Asserts that decoding it with
/// `contract` gives the value or error that it reports for `side`, which is `"old"` or `"new"`.
#[track_caller]
pub fn assert_witness_holds(contract: &Value, witness: &Value, side: &str) {
    let run = Sandbox::with(contract)
        .pipe("decode contract.json message --hex", witness["hex"].as_str().unwrap());
    match witness[side]["refuses"].as_str() {
        Some(error) => drop(run.expect(1, &[error])),
        None => {
            assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap(), witness[side]["reads"])
        }
    }
}

/// Returns a copy of `contract` with `value` at the JSON pointer `pointer`.
pub fn edited(contract: &Value, pointer: &str, value: Value) -> Value {
    let mut contract = contract.clone();
    *contract.pointer_mut(pointer).unwrap() = value;
    contract
}

#[test]
fn each_stored_change_is_classified_correctly_and_its_witness_decodes_as_reported() {
    for (verdict, status) in [("allowed", 0), ("unconfirmed", 1), ("breaking", 1)] {
        for (name, dir) in entries(data("cases/changes").join(verdict)) {
            let sides =
                ["old", "new"].map(|side| (side, read_json(dir.join(format!("{side}.json")))));
            let run = compat(&sides[0].1, &sides[1].1, "json").expect(status, &[]);
            let report: Value = serde_json::from_str(&run.stdout).unwrap();
            let severity = if name == "open-track" { "waived" } else { verdict };
            assert_eq!(report["findings"][0]["severity"], severity, "{name}");
            assert_eq!(report["breaking"], status == 1, "{name}");
            // A registry has no bytes, and the channel tests check the witnesses of frames.
            let has_message = verdict == "breaking"
                && !name.starts_with("registry")
                && !name.ends_with("channels");
            for (side, contract) in sides.iter().filter(|_| has_message) {
                let witness = &report["findings"][0]["witness"];
                // The old and the new contract must decode the finding's example message to
                // different JSON, unless only newtypes, aliases or a scale differ, which JSON hides.
                let is_hidden = ["swap-variant-contents", "swap-aliases-in-result", "change-scale"]
                    .contains(&&*name);
                assert_eq!(witness["old"] == witness["new"], is_hidden, "{name}");
                assert_witness_holds(contract, witness, side);
            }
        }
    }
}

#[test]
fn a_finding_is_printed_as_text_or_as_a_github_annotation() {
    let dir = data("cases/changes/breaking/swap-fields");
    let [old, new] = ["old.json", "new.json"].map(|name| read_json(dir.join(name)));
    expect![[r#"
        breaking[field-moved] Pos.x: it was at position 0, and is now at 1
          --> new.json:25, against old.json
          witness: 0e12 as `message`
            old reads x = 7, y = 9
            new reads y = 7, x = 9
          payloads: message
          old bytes, new reader: may be misread, or refused
          new bytes, old reader: may be misread, or refused
          Python, C and Rust code that uses the generated types may need an edit

        help for field-moved: restore the order; fields are known by position alone
        to accept: postcard-contract compat old.json new.json --accept WHY --breaking Pos.x

    "#]]
    .assert_eq(&compat(&old, &new, "text").stdout);
    let annotation = compat(&old, &new, "github")
        .expect(1, &["::error file=new.json,line=", ",title=field-moved::Pos.x"]);
    assert_eq!(annotation.stdout.lines().count(), 1);
}

#[test]
fn changes_that_keep_bytes_and_names_are_allowed() {
    let of = |types| contract("Body", types);
    let old = of(json!({ "Body": record(&["id: u32", "pos_x: f32", "pos_y: f32"]) }));
    let wrapped = of(
        json!({ "Body": record(&["id: Id", "pos_x: f32", "pos_y: f32"]), "Id": { "tuple": ["u32"] } }),
    );
    assert_findings(&old, &wrapped, &["allowed reshaped Body.id"]);

    let grouped = of(
        json!({ "Body": record(&["id: u32", "pos: Pos"]), "Pos": record(&["pos_x: f32", "pos_y: f32"]) }),
    );
    assert_findings(&old, &grouped, &["allowed reshaped Body"]);
    assert_findings(
        &old,
        &edited(&old, "/types/Body/struct/0/name", json!("ID")),
        &["allowed renamed Body.ID"],
    );

    let tree = |name: &str| {
        contract(name, json!({ name: choice(&["Leaf", &format!("Fork: list<{name}>")]) }))
    };
    assert_findings(&tree("Tree"), &tree("Node"), &["allowed renamed Node"]);
    assert_findings(&read_json(manifold()), &read_json(manifold()), &[]);
}

#[test]
fn swaps_are_breaking_even_under_a_rename() {
    let old = contract("Mode", json!({ "Mode": choice(&["Off", "On"]) }));
    let new = contract("State", json!({ "State": choice(&["On", "Off"]) }));
    assert_findings(&old, &new, &["breaking variant-moved State::Off", "allowed renamed State"]);

    let ids = json!({ "User": { "tuple": ["u32"] }, "Group": { "tuple": ["u32"] } });
    let old = contract("tuple<User, Group>", ids.clone());
    let new = contract("tuple<Group, User>", ids);
    let report = compat(&old, &new, "json").expect(1, &["field-moved"]);
    let report: Value = serde_json::from_str(&report.stdout).unwrap();
    let read = &report["findings"][0]["witness"]["old"]["reads"];
    assert_ne!(read[0], read[1], "equal values would hide the swap");
}

#[test]
fn an_added_field_does_not_hide_a_change_to_its_neighbour() {
    let of = |variant, inner| {
        let variants = json!([{ "index": 0, "name": "Go", "tuple": variant }]);
        contract("Order", json!({ "Order": { "enum": variants }, "To": record(&["x: u8", inner]) }))
    };
    assert_findings(
        &of(json!(["To"]), "y: u8"),
        &of(json!(["To", "u8"]), "y: i8"),
        &["breaking field-added Order::Go.1", "breaking shape-changed To.y"],
    );
}

#[test]
fn a_witness_avoids_a_variant_with_a_pending_part() {
    let of = |field| {
        let variants = choice(&["Near: tuple<pending(Later), Item>", "Far: list<list<Item>>"]);
        let mut contract = contract("Way", json!({ "Way": variants, "Item": record(&[field]) }));
        contract["pending"] = json!({ "Later": { "work": "later" } });
        contract
    };
    compat(&of("n: u8"), &of("n: i16"), "text").expect(1, &["witness: 01"]);
}

#[test]
fn a_huge_array_gets_a_short_report() {
    let [old, new] =
        ["array<u8, 60000>", "array<u8, 60001>"].map(|shape| contract(shape, json!({})));
    let run = compat(&old, &new, "text").expect(1, &["is now `array<u8, 60001>`", "witness:"]);
    assert!(run.stdout.len() < 10_000);
}

#[test]
fn a_released_track_keeps_its_payloads_sites_and_status() {
    let mut old = contract("u8", json!({}));
    old["payloads"]["message"]["sites"] = json!(["a:b/c.d#result"]);
    let emptied = edited(&old, "/payloads", json!({}));
    assert_findings(&old, &emptied, &["breaking payload-removed message"]);
    assert_findings(
        &old,
        &edited(&old, "/payloads/message/sites", json!([])),
        &["breaking site-removed message"],
    );
    assert_findings(
        &old,
        &edited(&old, "/track/status", json!("open")),
        &["breaking track-reopened track"],
    );
    assert_findings(
        &old,
        &edited(&emptied, "/track/id", json!("2")),
        &["waived payload-removed message"],
    );
    let renamed = edited(&old, "/payloads", json!({ "note": old["payloads"]["message"] }));
    assert_findings(&old, &renamed, &["allowed renamed note"]);
}

#[test]
fn an_envelope_may_add_formats_but_not_drop_or_change_released_ones() {
    let [first, second, third] =
        [1, 2, 3].map(|format| read_json(fixture(&format!("profile-{format}"))));
    assert_findings(&first, &third, &["allowed format-added profile"]);
    assert_findings(&second, &third, &["allowed format-added profile"]);

    let raised = edited(&third, "/payloads/profile/envelope/oldest", json!(2));
    assert_findings(
        &second,
        &raised,
        &["breaking format-dropped profile", "allowed format-added profile"],
    );
    let backdated = edited(&third, "/types/Kind/enum/2/added_in", json!(2));
    assert_findings(
        &second,
        &backdated,
        &["breaking variant-added Kind::Map", "allowed format-added profile"],
    );
    let rewritten = edited(&third, "/types/Item/struct/1/type", json!("u8"));
    assert_findings(&third, &rewritten, &["breaking shape-changed Item.note"]);
}

#[test]
fn widening_a_field_of_a_packed_record_is_breaking() {
    let old = read_json(fixture("packed"));
    let widened = edited(&old, "/payloads/particles/record/2/type", json!("i32"));
    assert_findings(&old, &widened, &["breaking shape-changed particles.age"]);
    compat(&old, &widened, "text")
        .expect(1, &["new reader: may be misread", "not a whole number of 25-byte records"]);
}

#[test]
fn release_needs_a_released_track_a_later_version_and_no_breaking_change() {
    let mut manifold = manifold_with_pending_part();
    let sandbox = Sandbox::with(&manifold);
    sandbox.run("release contract.json").expect(1, &["track 0.2 is open"]);
    sandbox.run("compat contract.json").expect(0, &["no release"]);

    manifold["track"]["status"] = json!("released");
    sandbox.write_json("contract.json", &manifold);
    sandbox
        .run("release contract.json")
        .expect(0, &["warning: `UiValue` is still pending", "released/0.2.0.json"]);
    sandbox.run("release contract.json").expect(0, &["already released"]);

    manifold["types"]["ClickButton"] = choice(&["Left", "Right", "Middle"]);
    sandbox.write_json("contract.json", &manifold);
    sandbox
        .run("compat contract.json")
        .expect(0, &["allowed[variant-added] ClickButton::Middle", "payloads: ui-event"]);
    sandbox.run("release contract.json").expect(1, &["version 0.2.0 is already released"]);
    manifold["version"] = json!("0.2.1");
    sandbox.write_json("contract.json", &manifold);
    sandbox.run("release contract.json").expect(0, &["released/0.2.1.json"]);

    for version in ["0.2.1+again", "0.2.1-rc.1"] {
        manifold["version"] = json!(version);
        sandbox.write_json("contract.json", &manifold);
        sandbox.run("release contract.json").expect(1, &["is not later"]);
    }

    manifold["version"] = json!("0.2.2");
    manifold["types"]["ClickButton"] = choice(&["Left", "Right"]);
    sandbox.write_json("contract.json", &manifold);
    sandbox
        .run("compat contract.json")
        .expect(1, &["breaking[variant-removed]", "against released/0.2.1.json"]);
    sandbox.run("release contract.json").expect(1, &["variant-removed"]);
    assert!(!sandbox.path("released/0.2.2.json").exists());

    manifold["track"]["id"] = json!("0.3");
    sandbox.write_json("contract.json", &manifold);
    sandbox.run("release contract.json").expect(0, &[]);
}

#[test]
fn pending_lists_each_part_and_can_deny_them() {
    let sandbox = Sandbox::with(&manifold_with_pending_part());
    expect![[r#"
        UiValue
          work: C P0 (enki/c-p0)
          at: ActionDef::Typed.1
          at: DropdownOption.value
          limits: ui-registrations (manifold:game/plugin.ui-manifest#result)
    "#]]
    .assert_eq(&sandbox.run("pending contract.json").expect(0, &[]).stdout);
    sandbox.run("pending contract.json --deny").expect(1, &[]);

    sandbox.write_json("described.json", &manifold_with_ui_value());
    sandbox.run("pending described.json --deny").expect(0, &["nothing is pending"]);
    let released = |contract| edited(&contract, "/track/status", json!("released"));
    assert_findings(
        &released(manifold_with_pending_part()),
        &released(manifold_with_ui_value()),
        &[
            "allowed pending-described ActionDef::Typed.1",
            "allowed pending-described DropdownOption.value",
        ],
    );
}
