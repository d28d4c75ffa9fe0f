//! Tests what `compat` reports when a service's frames, calls or topics change.

use serde_json::{Value, json};

use super::{GET_LAYER, KEYBOARD, LAMP, SAMPLE, SET_LED, desk, lamp, with_keys, with_pushed};
use crate::evolution::{assert_findings, compat};
use crate::support::{Run, Sandbox, record, with_key};

fn without_first(contract: &Value, pointer: &str) -> Value {
    let mut contract = contract.clone();
    contract.pointer_mut(pointer).unwrap().as_array_mut().unwrap().remove(0);
    contract
}

#[test]
fn a_service_call_or_topic_may_be_added_but_not_removed() {
    let mut no_scale = desk();
    no_scale["services"].as_object_mut().unwrap().remove("scale");
    let cases = [
        (desk(), no_scale, "service", "scale"),
        (lamp(), without_first(&lamp(), "/services/lamp/calls"), "call", "lamp::set-led"),
        (lamp(), without_first(&lamp(), "/services/lamp/topics"), "topic", "lamp::sample"),
        (desk(), without_first(&desk(), "/services/keyboard/calls"), "call", "keyboard::get-layer"),
    ];
    for (whole, lacking, noun, path) in cases {
        assert_findings(&whole, &lacking, &[&format!("breaking {noun}-removed {path}")]);
        assert_findings(&lacking, &whole, &[&format!("allowed {noun}-added {path}")]);
    }
    assert_findings(
        &lamp(),
        &with_keys(&lamp(), SAMPLE, json!({ "to": "server" })),
        &["breaking topic-removed lamp::sample", "allowed topic-added lamp::sample"],
    );
}

#[test]
fn another_path_or_id_is_breaking() {
    let moved = with_keys(&lamp(), SET_LED, json!({ "path": "led/put" }));
    assert_findings(&lamp(), &moved, &["breaking path-changed lamp::set-led"]);
    compat(&lamp(), &moved, "text")
        .expect(1, &["`led/set`, and is now `led/put`", "new call or topic"]);
    for keys in [json!({ "id": 9 }), json!({ "reply_id": 9 }), json!({ "id": 9, "reply_id": 1 })] {
        let moved = with_keys(&desk(), GET_LAYER, keys);
        assert_findings(&desk(), &moved, &["breaking id-changed keyboard::get-layer"]);
    }
    assert_findings(&desk(), &with_keys(&desk(), GET_LAYER, json!({ "reply_id": 1 })), &[]);
}

#[test]
fn two_calls_that_swap_their_names_are_breaking() {
    let swapped = with_keys(&desk(), "/services/scale/calls/0", json!({ "name": "tare" }));
    let swapped = with_keys(&swapped, "/services/scale/calls/1", json!({ "name": "double" }));
    let expected = ["breaking id-changed scale::tare", "breaking id-changed scale::double"];
    assert_findings(&desk(), &swapped, &expected);
}

#[test]
fn a_new_name_is_unconfirmed_unless_it_is_a_spelling() {
    let named = |name: &str| with_keys(&lamp(), SET_LED, json!({ "name": name }));
    assert_findings(&lamp(), &named("paint"), &["unconfirmed renamed lamp::paint"]);
    assert_findings(&lamp(), &named("SetLed"), &["allowed renamed lamp::SetLed"]);
    let renamed = serde_json::from_str(&desk().to_string().replace("\"scale\"", "\"balance\""));
    assert_findings(&desk(), &renamed.unwrap(), &["unconfirmed renamed balance"]);

    let ping = json!({ "name": "ping", "path": "ping", "request": "u8", "response": "u8" });
    assert_findings(
        &lamp(),
        &with_pushed(&lamp(), "/services/lamp/calls", ping),
        &["allowed renamed lamp::standard-ping", "allowed call-added lamp::ping"],
    );
    let deprecated = with_keys(&lamp(), SAMPLE, json!({ "deprecated": "poll instead" }));
    assert_findings(&lamp(), &deprecated, &["allowed deprecated lamp::sample"]);
}

#[test]
fn a_change_to_the_frames_is_one_finding_for_the_service() {
    let cases = [
        (json!({ "framing": "varint" }), "breaking framing-changed keyboard"),
        (json!({ "crc": null }), "breaking crc-changed keyboard"),
        (json!({ "max_frame": 255 }), "breaking max-frame-lowered keyboard"),
        (json!({ "max_frame": 257 }), "allowed max-frame-raised keyboard"),
        (json!({ "sequence": "version" }), "breaking sequence-changed keyboard"),
        (json!({ "sequence": null }), "breaking sequence-changed keyboard"),
    ];
    for (keys, expected) in cases {
        let run = compat(&desk(), &with_keys(&desk(), KEYBOARD, keys), "json");
        let report: Value = serde_json::from_str(&run.stdout).unwrap();
        let [finding] = &report["findings"].as_array().unwrap()[..] else { panic!("{report:#}") };
        assert_eq!(
            ["severity", "rule", "path"].map(|it| finding[it].as_str().unwrap()).join(" "),
            expected
        );
    }
    assert_findings(&lamp(), &with_keys(&lamp(), LAMP, json!({ "framing": "cobs" })), &[]);
    let own = with_key(&lamp(), LAMP, desk()["services"]["doubler"].clone());
    assert_findings(&lamp(), &own, &["breaking protocol-changed lamp"]);
}

#[test]
fn the_header_is_judged_by_its_bytes_and_by_the_defaults_that_each_frame_carries() {
    let wider = with_key(&desk(), "/types/Header/struct/2/type", "u16le".into());
    assert_findings(&desk(), &wider, &["breaking shape-changed Header.seq"]);
    assert_findings(
        &desk(),
        &with_key(&desk(), "/types/Header/struct/0/default", 3.into()),
        &["unconfirmed default-changed keyboard", "allowed default-changed Header.version"],
    );
    let padded =
        with_pushed(&desk(), "/types/Header/struct", json!({ "name": "pad", "type": "unit" }));
    compat(&desk(), &padded, "text").expect(0, &[]);
    let padded = with_key(&padded, "/types/Header/struct/0/default", 3.into());
    compat(&desk(), &padded, "text").expect(1, &["was `02`, and is now `03`"]);
}

#[test]
fn the_payloads_of_a_service_with_its_own_header_are_judged_as_any_others() {
    let reordered = with_key(&desk(), "/types/Key", record(&["column: u8", "row: u8"]));
    compat(&desk(), &reordered, "text").expect(1, &["breaking", "Key.", "keyboard-label-request"]);
    assert_findings(
        &desk(),
        &with_keys(&desk(), GET_LAYER, json!({ "response": "bool" })),
        &["breaking shape-changed keyboard-get-layer-response"],
    );
}

#[test]
fn the_witness_of_a_removed_call_is_a_frame_that_capture_reads_as_reported() {
    let new = without_first(&lamp(), "/services/lamp/calls");
    let report: Value = serde_json::from_str(&compat(&lamp(), &new, "json").stdout).unwrap();
    let witness = &report["findings"][0]["witness"];
    let capture = |contract: &Value| {
        let arguments =
            format!("capture contract.json {} --hex", witness["channel"].as_str().unwrap());
        Sandbox::with(contract).pipe(&arguments, witness["hex"].as_str().unwrap())
    };
    capture(&lamp()).expect(0, &[r#""message":"set-led""#]);
    capture(&new).expect(1, &[witness["new"]["refuses"].as_str().unwrap(), "unknown key"]);
}

/// Releases the first of `versions`, and then the second with its break at `path` accepted. Returns
/// the report of `compat` on the third.
pub fn third_release(versions: [Value; 3], path: &str) -> Run {
    let sandbox = Sandbox::new();
    for (minor, contract) in versions.iter().enumerate() {
        sandbox.write_json(
            "contract.json",
            &with_key(contract, "/version", format!("1.{minor}.0").into()),
        );
        if minor == 1 {
            sandbox
                .run(&format!("compat contract.json --accept agreed --breaking {path}"))
                .expect(0, &[]);
        }
        if minor < 2 {
            sandbox.run("release contract.json").expect(0, &[]);
        }
    }
    sandbox.run("compat contract.json")
}

#[test]
fn an_id_that_an_accepted_change_freed_cannot_be_used_again() {
    let removed = without_first(&desk(), "/services/keyboard/calls");
    let moved = with_keys(&desk(), GET_LAYER, json!({ "id": 50 }));
    let call =
        |ids| with_keys(&json!({ "name": "erase", "request": "unit", "response": "u8" }), "", ids);
    let topic = |to: &str, id: u8| json!({ "name": "erase", "id": id, "to": to, "shape": "u8" });
    for second in [removed, moved] {
        let third = |list: &str, member| {
            let third = with_pushed(&second, &format!("{KEYBOARD}/{list}"), member);
            third_release([desk(), second.clone(), third], "keyboard::get-layer")
        };
        third("calls", call(json!({ "id": 1 }))).expect(1, &["erase", "get-layer"]);
        third("calls", call(json!({ "id": 9, "reply_id": 1 })))
            .expect(1, &["`erase` now has its id"]);
        third("topics", topic("server", 1)).expect(1, &["`erase` now has its id", "misread"]);
        third("topics", topic("client", 1)).expect(1, &["`erase` now has its id"]);
        third("topics", topic("client", 9)).expect(0, &[]);
    }
}

#[test]
fn a_key_that_an_accepted_change_freed_cannot_be_used_again() {
    let moved = with_keys(&lamp(), SET_LED, json!({ "path": "led/put" }));
    let topic = json!({ "name": "erase", "path": "led/set", "to": "server", "shape": "SetLed" });
    let third = with_pushed(&moved, "/services/lamp/topics", topic);
    third_release([lamp(), moved, third], "lamp::set-led").expect(1, &["`erase` now has its key"]);
}
