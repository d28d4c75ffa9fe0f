//! Tests what `compat` reports of an edit that changes a postcard-rpc key, keeps it, or lies under
//! a pinned one.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::compat::third_release;
use super::{SAMPLE, SET_LED, lamp, with_keys, with_pushed};
use crate::evolution::{assert_findings, compat};
use crate::support::{Sandbox, json_lines, record, with_key};

fn findings(old: &Value, new: &Value) -> Vec<Value> {
    let run = compat(old, new, "json");
    let mut report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    serde_json::from_value(report["findings"].take()).unwrap()
}

/// The keys of the messages of the service `lamp`.
fn keys_of(contract: &Value) -> BTreeSet<String> {
    let run = Sandbox::with(contract).run("vectors contract.json lamp --frames").expect(0, &[]);
    json_lines(&run.stdout).iter().map(|line| line["header"]["key"].to_string()).collect()
}

/// Edits to the types of `set-led` that change a key, each with the cause that `compat` gives.
fn edits_of_a_key() -> Vec<(Value, &'static str)> {
    let with = |pointer: &str, value: Value| with_key(&lamp(), pointer, value);
    let index = "/types/SetLed/struct/0";
    let newtype = with("/types/Index", json!({ "tuple": ["u8"] }));
    let variant = "/types/LedError/enum/1";
    vec![
        (
            with(&format!("{index}/name"), "led".into()),
            "field `index` of `SetLed` is now called `led`",
        ),
        (
            with(&format!("{index}/name"), "Index".into()),
            "`index` of `SetLed` is now called `Index`",
        ),
        (
            with_pushed(&lamp(), "/types/LedError/enum", "Hot".into()),
            "`LedError` has a new variant `Hot`",
        ),
        (
            with_key(&newtype, &format!("{index}/type"), "Index".into()),
            "`u8` in `SetLed.index` is now `Index`",
        ),
        (with("/types/SetLed", record(&["index: u8"])), "`SetLed` has lost its field `rgb`"),
        (
            with("/types/SetLed", record(&["rgb: array<u8, 3>", "index: u8"])),
            "the fields of `SetLed` are in another order",
        ),
        (
            with("/types/SetLed", record(&["index: u8", "rgb: array<u8, 4>"])),
            "`array<u8, 3>` in `SetLed.rgb` is now `array<u8, 4>`",
        ),
        (
            with("/types/SetLed", record(&["index: u8", "rgb: tuple<u8, u8, i8>"])),
            "`u8` in `SetLed.rgb` is now `i8`",
        ),
        (
            with("/types/SetLed", json!({ "tuple": ["u8", "array<u8, 3>"] })),
            "`SetLed` was a struct, and is now a tuple of 2",
        ),
        (
            with(variant, "NoSuchLed".into()),
            "`LedError::NoSuchLed` was a tuple of 1, and is now empty",
        ),
        (
            with(&format!("{variant}/tuple/0"), "u16".into()),
            "`u8` in `LedError::NoSuchLed` is now `u16`",
        ),
        (
            with(&format!("{SET_LED}/response"), "result<u8, LedError>".into()),
            "`unit` in the response is now `u8`",
        ),
        (
            with("/types/SetLed", record(&["a: u8", "b: u8", "c: u8", "d: u8"])),
            "has a new field `c`, and there are more edits",
        ),
    ]
}

#[test]
fn a_changed_key_is_breaking_and_its_finding_names_the_edit_and_the_way_on() {
    let old_keys = keys_of(&lamp());
    for (edited, cause) in edits_of_a_key() {
        let [finding] = &findings(&lamp(), &edited)[..] else { panic!("{cause}") };
        let text = |key: &str| finding[key].as_str().unwrap();
        assert_eq!(
            ["severity", "rule", "path"].map(text),
            ["breaking", "key-changed", "lamp::set-led"]
        );
        assert!(text("message").contains(cause), "{cause}: {finding}");
        assert!(text("fix").contains("add a new call or topic"));
        for key in old_keys.symmetric_difference(&keys_of(&edited)) {
            assert!(text("message").contains(key.trim_matches('"')), "{key}: {finding}");
        }
    }
}

#[test]
fn an_edit_that_keeps_the_key_is_judged_by_its_bytes() {
    let label = |shape: &str| with_key(&lamp(), "/types/Info/struct/0/type", shape.into());
    let temp =
        |key: &str, value| with_key(&lamp(), &format!("/types/Sample/struct/1/{key}"), value);
    let renamed = lamp().to_string().replace("\"Info\"", "\"About\"");
    let cases = [
        (label("string<16>"), "breaking bound-lowered Info.label"),
        (label("string<64>"), "allowed bound-raised Info.label"),
        (temp("type", "i16le".into()), "breaking shape-changed Sample.temp"),
        (temp("scale", 0.1.into()), "breaking units-changed Sample.temp"),
        (serde_json::from_str(&renamed).unwrap(), "allowed renamed About"),
    ];
    for (edited, expected) in cases {
        assert_eq!(keys_of(&edited), keys_of(&lamp()));
        assert_findings(&lamp(), &edited, &[expected]);
    }
}

fn pinned(contract: &Value) -> Value {
    let keys = json!({ "request": "0101010101010101", "response": "0202020202020202" });
    with_keys(contract, SET_LED, json!({ "keys": keys }))
}

#[test]
fn each_edit_that_would_change_a_key_fails_under_a_pinned_one() {
    for (edited, cause) in edits_of_a_key() {
        let found = findings(&pinned(&lamp()), &pinned(&edited));
        let own = found.iter().find(|it| it["rule"] == "pinned-shape-changed").expect(cause);
        assert_eq!(own["severity"], "unconfirmed");
        assert!(own["message"].as_str().unwrap().contains(cause), "{own}");
    }
    let shorter = with_key(&lamp(), "/types/SetLed/struct/0/type", "i8".into());
    assert_findings(
        &pinned(&lamp()),
        &pinned(&shorter),
        &["breaking shape-changed SetLed.index", "unconfirmed pinned-shape-changed lamp::set-led"],
    );
}

#[test]
fn pinning_the_old_key_does_not_hide_an_edit() {
    let run = Sandbox::with(&lamp()).run("vectors contract.json lamp --frames");
    let line =
        json_lines(&run.stdout).into_iter().find(|line| line["message"] == "sample").unwrap();
    let same = with_keys(&lamp(), SAMPLE, json!({ "key": line["header"]["key"] }));
    assert_findings(&lamp(), &same, &[]);
    assert_findings(&same, &lamp(), &[]);
    let edited = with_key(&same, "/types/Sample/struct/0/name", "Number".into());
    let expected =
        ["unconfirmed pinned-shape-changed lamp::sample", "allowed renamed Sample.Number"];
    assert_findings(&lamp(), &edited, &expected);
}

#[test]
fn a_pin_that_is_added_changed_or_removed_changes_the_key() {
    let with_pin = |key: &str| with_keys(&lamp(), SAMPLE, json!({ "key": key.repeat(8) }));
    compat(&lamp(), &with_pin("01"), "text").expect(1, &["breaking", "because it is now pinned"]);
    compat(&with_pin("01"), &with_pin("02"), "text").expect(1, &["because its pin has changed"]);
    compat(&with_pin("01"), &lamp(), "text").expect(1, &["because its pin is removed"]);
}

#[test]
fn recursive_types_under_a_pinned_key_are_compared() {
    let tree = |field: &str| {
        let contract =
            with_key(&lamp(), "/types/SetLed", record(&["children: list<SetLed>", field]));
        pinned(&contract)
    };
    assert_findings(&tree("size: usize"), &tree("size: usize"), &[]);
    compat(&tree("size: usize"), &tree("size: u64"), "text")
        .expect(1, &["`usize` in `SetLed.size` is now `u64`"]);
}

#[test]
fn an_accepted_edit_under_a_pinned_key_does_not_cover_the_next() {
    let sandbox = Sandbox::new();
    sandbox.write_json("old.json", &pinned(&lamp()));
    let mut new = pinned(&with_pushed(&lamp(), "/types/LedError/enum", "Hot".into()));
    sandbox.write_json("new.json", &new);
    sandbox.run("compat old.json new.json --accept checked").expect(0, &[]);
    sandbox.run("compat old.json new.json").expect(0, &["accepted"]);
    new = with_pushed(&new, "/types/LedError/enum", "Cold".into());
    sandbox.write_json("new.json", &new);
    sandbox.run("compat old.json new.json").expect(1, &["`Cold`"]);
}

/// A service with one call and one topic, whose keys differ in one byte.
fn small() -> Value {
    let keys = json!({ "request": "0100000000000000", "response": "0200000000000000" });
    let service = json!({
        "protocol": "postcard-rpc", "max_frame": 64,
        "calls": [{ "name": "get", "path": "get", "request": "u8", "response": "u8", "keys": keys }],
        "topics": [{ "name": "tick", "path": "tick", "to": "client", "shape": "u8", "key": "0300000000000000" }],
    });
    with_keys(&lamp(), "", json!({ "types": {}, "services": { "lamp": service } }))
}

/// Adds a call whose keys fold to the bytes `request` and `response`, and differ from all others at
/// any greater length.
fn with_call(contract: &Value, name: &str, [request, response]: [&str; 2]) -> Value {
    let keys =
        json!({ "request": format!("{request:0>16}"), "response": format!("{response:0>16}") });
    let call =
        json!({ "name": name, "path": name, "request": "u8", "response": "u8", "keys": keys });
    with_pushed(contract, "/services/lamp/calls", call)
}

#[test]
fn a_new_key_that_an_older_server_folds_to_one_of_its_own_is_breaking() {
    let with_topic = |to: &str, key: &str| {
        let topic = json!({ "name": "new", "path": "new", "to": to, "shape": "u8", "key": format!("{key:0>16}") });
        with_pushed(&small(), "/services/lamp/topics", topic)
    };
    let collisions = [
        (with_call(&small(), "new", ["01", "09"]), "that server would mistake it for `get`"),
        (with_call(&small(), "new", ["bd", "09"]), "would mistake it for `ping`"),
        (
            with_call(&small(), "new", ["09", "03"]),
            "could not distinguish it from that server's `tick`",
        ),
        (with_topic("server", "01"), "would mistake it for `get`"),
        (with_topic("client", "02"), "that server's `get`"),
        (with_topic("client", "03"), "that server's `tick`"),
        (with_topic("client", "59"), "that server's `error`"),
    ];
    for (new, phrase) in collisions {
        assert_findings(&small(), &new, &["breaking key-collides lamp::new"]);
        compat(&small(), &new, "text").expect(1, &[phrase, "choose another path"]);
    }
    // Two responses are told apart by their sequence numbers, and the directions never meet.
    assert_findings(
        &small(),
        &with_call(&small(), "new", ["03", "02"]),
        &["allowed call-added lamp::new"],
    );
}

#[test]
fn a_new_key_is_compared_with_the_folded_keys_of_each_release() {
    let two_bytes = with_call(&small(), "second", ["01", "09"]);
    let third = with_call(&two_bytes, "third", ["bd", "0a"]);
    assert_findings(&two_bytes, &third, &["allowed call-added lamp::third"]);
    third_release([small(), two_bytes, third], "lamp::second")
        .expect(1, &["key-collides", "lamp::third"]);
}

#[test]
fn a_changed_key_that_folds_to_one_of_the_peers_is_misread() {
    let old = with_call(&small(), "set", ["04", "05"]);
    let with = |pointer: &str, key: &str| {
        with_key(&old, &format!("/services/lamp/{pointer}"), format!("{key:0<16}").into())
    };
    let (request, response, topic) =
        ("calls/1/keys/request", "calls/1/keys/response", "topics/0/key");
    // Each case has the verdicts for old bytes and for new bytes.
    let cases = [
        (with(request, "09"), ["refused", "refused"], "its pin has changed"),
        (
            with(request, "0001"),
            ["refused", "misread"],
            "an older server mistakes for its own `get`",
        ),
        (with(request, "04"), ["misread", "misread"], "a new server mistakes for its own `set`"),
        (with(response, "05"), ["misread", "misread"], "a new client mistakes for its own `set`"),
        (
            with(topic, "03030300"),
            ["misread", "misread"],
            "older client mistakes for its own `tick`",
        ),
        // The responses of two calls are told apart by their sequence numbers.
        (with(response, "0002"), ["refused", "refused"], "its pin has changed"),
    ];
    for (new, verdicts, phrase) in cases {
        let [finding] = &findings(&old, &new)[..] else { panic!("{phrase}") };
        assert_eq!(["old_to_new", "new_to_old"].map(|key| &finding[key]), verdicts, "{finding}");
        assert!(finding["message"].as_str().unwrap().contains(phrase), "{finding}");
    }
}

#[test]
fn a_removed_call_is_misread_if_the_new_server_folds_its_key_to_another() {
    let old = with_call(&small(), "set", ["01", "05"]);
    let [finding] = &findings(&old, &small())[..] else { panic!() };
    assert_eq!([&finding["old_to_new"], &finding["new_to_old"]], ["misread", "safe"]);
    let message = finding["message"].as_str().unwrap();
    assert!(message.ends_with("folds to 01, which a new server mistakes for its own `get`"));
}

#[test]
fn the_witness_of_a_misread_key_has_the_folded_key() {
    let old = with_call(&small(), "set", ["04", "05"]);
    let keys = json!({ "request": "0400000000000000", "response": format!("{:0>16}", "05") });
    let new = with_keys(&old, "/services/lamp/calls/1", json!({ "request": "i8", "keys": keys }));
    let witness = &findings(&old, &new)[0]["witness"];
    let [old, new] = ["old", "new"].map(|side| &witness[side]["reads"]);
    assert_eq!([&old["header"]["key"], &new["message"]], ["04", "set"], "{witness}");
    assert_ne!(old["value"], new["value"]);
}

#[test]
fn an_accepted_removal_does_not_cover_a_later_key_that_folds_to_the_removed_one() {
    let first = with_call(&small(), "set", ["04", "05"]);
    let keys = json!({ "keys": { "request": "0400000000000000", "response": "0600000000000000" } });
    let third = with_call(&small(), "erase", ["00", "00"]);
    let third = with_keys(&third, "/services/lamp/calls/1", keys);
    third_release([first, small(), third], "lamp::set")
        .expect(1, &["call-removed", "a new server mistakes for its own `erase`"]);
}

#[test]
fn the_finding_for_another_response_key_alone_says_that_the_call_still_runs() {
    let report = |new: &Value| compat(&lamp(), new, "text").stdout;
    let variant = with_pushed(&lamp(), "/types/LedError/enum", "Hot".into());
    assert!(report(&variant).contains("still runs the call"));
    let both = with_key(&variant, "/types/SetLed/struct/0/name", "led".into());
    assert!(!report(&both).contains("still runs the call"));
}

#[test]
fn the_advice_for_other_bytes_under_the_same_key_is_a_new_endpoint() {
    let fixed_width = with_key(&lamp(), "/types/Sample/struct/1/type", "i16le".into());
    compat(&lamp(), &fixed_width, "text").expect(1, &["shape-changed", "add a new call or topic"]);
}
