//! Tests how the tool handles a field whose type differs between the format versions of an envelope
//! (a payload that starts with its version number). The generated code for such fields is tested in
//! `tests/batch/driver`.

use serde_json::{Value, json};

use crate::evolution::{assert_findings, compat};
use crate::support::{Sandbox, as_it_was, data, envelope, fixture, read_json};

/// Returns a contract with a versioned payload, whose format version 2 replaces the field `old`
/// with the field `new`. Write each field as `name: type`, such as `x: u8`.
fn with_replaced_field(old: &str, new: &str) -> Value {
    let [old, new] = [(old, "removed_in"), (new, "added_in")].map(|(field, mark)| {
        let (name, shape) = field.split_once(": ").unwrap();
        json!({ "name": name, "type": shape, mark: 2 })
    });
    let fields = json!([{ "name": "format", "type": "u16" }, old, new]);
    envelope(
        "Hello",
        json!({ "current": 2, "oldest": 1 }),
        json!({ "Hello": { "struct": fields } }),
    )
}

#[test]
fn a_field_needs_a_new_name_if_its_new_shape_cannot_hold_every_old_value() {
    for (old, new) in [
        ("u16", "u8"),
        ("i8", "u64"),
        ("u8", "i8"),
        ("u64", "usize"),
        ("string", "string<9>"),
        ("list<u8, 3>", "list<u16, 2>"),
        ("option<u8>", "u8"),
        ("string", "bytes"),
        ("f32", "f64"),
    ] {
        let old = format!("x: {old}");
        let new = format!("x: {new}");
        Sandbox::with(&with_replaced_field(&old, &new))
            .run("check contract.json")
            .expect(1, &["two names"]);
        let renamed = with_replaced_field(&old, &new.replace("x:", "y:"));
        Sandbox::with(&renamed).run("check contract.json").expect(0, &[]);
    }
}

#[test]
fn no_format_has_two_fields_of_one_name() {
    let mut contract = with_replaced_field("x: u8", "x: u16");
    contract["types"]["Hello"]["struct"][1].as_object_mut().unwrap().remove("removed_in");
    Sandbox::with(&contract)
        .run("check contract.json")
        .expect(1, &["repeated field", "removed_in"]);
}

#[test]
fn the_inspector_converts_an_old_value_to_the_current_shape() {
    let sandbox = Sandbox::with(&with_replaced_field("x: u8", "x: option<u16>"));
    let decoded = sandbox.pipe("decode contract.json message --hex", "01 c8").expect(0, &[]).stdout;
    assert_eq!(serde_json::from_str::<Value>(&decoded).unwrap(), json!({ "format": 2, "x": 200 }));
    sandbox.pipe("encode contract.json message --hex", decoded).expect(0, &["0201c801"]);
}

#[test]
fn the_inspector_fills_and_widens_fields_wherever_their_revisions_lie() {
    let mut contract = read_json(fixture("narrow-revisions"));
    contract["channels"] = json!({ "link": { "framing": "none", "max_frame": 64, "messages": [{ "payload": "message" }] } });
    let sandbox = Sandbox::with(&contract);
    // Each message holds equal values, in envelope format 1, 2 or 3. Format 1 has no `level` field,
    // so decoding fills in its default. Format 1 also stores `ids` as nonzero bytes, which decoding
    // converts to the current shape.
    for (hex, level) in [("01020506020708", 7), ("0202050602070809", 9), ("0308020506020e10", 8)] {
        let run = sandbox.pipe("decode contract.json message --hex", hex).expect(0, &[]);
        let expected = json!({
            "format": 3, "level": level, "marker": { "nothing": null }, "ids": [5, 6], "samples": [7, 8],
        });
        assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap(), expected);
        let run = sandbox.pipe("capture contract.json link --hex", hex).expect(0, &[]);
        assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap()["value"], expected);
    }
}

#[test]
fn compat_allows_widening_a_field_in_a_new_format() {
    let widened = with_replaced_field("x: u8", "x: u16");
    assert_findings(&as_it_was(&widened, 1), &widened, &["allowed format-added message"]);
    compat(&as_it_was(&widened, 1), &widened, "text").expect(0, &["changes", "Hello.x"]);

    let gauge = read_json(data("cases/rust-options/gauge.json"));
    for format in 1..=3 {
        compat(&as_it_was(&gauge, format), &gauge, "text").expect(0, &[]);
    }
}

/// In both contracts, envelope format 2 replaces a `u8` field with `x: u16`. If the old field is
/// also named `x`, decoding format 1 puts its value into the new `x`. Otherwise the new `x` gets
/// its default. So renaming the old field changes no bytes, but changes what a format 1 message
/// means.
#[test]
fn compat_refuses_to_join_or_split_the_revisions_of_a_released_field() {
    let joined = with_replaced_field("x: u8", "x: u16");
    let split = with_replaced_field("old: u8", "x: u16");
    for (old, new) in [(&joined, &split), (&split, &joined)] {
        compat(old, new, "text").expect(1, &["breaking[default-changed]"]);
    }
}

#[test]
fn a_value_that_is_carried_into_a_new_shape_must_keep_its_alias() {
    for (shape, findings) in [
        ("option<Celsius>", &["allowed format-added message"][..]),
        ("Kelvin", &["unconfirmed renamed Hello.x", "allowed format-added message"]),
    ] {
        let mut widened = with_replaced_field("x: Celsius", &format!("x: {shape}"));
        widened["types"]["Celsius"] = json!({ "alias": "u8" });
        widened["types"]["Kelvin"] = json!({ "alias": "u16" });
        assert_findings(&as_it_was(&widened, 1), &widened, findings);
    }
}
