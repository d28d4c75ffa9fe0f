//! Tests which edits change a contract's fingerprint.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Sandbox, contract, heater, with_key};

fn fingerprint(contract: &Value) -> String {
    let sandbox = Sandbox::with(contract);
    sandbox.run("generate contract.json --out out --lang python").expect(0, &[]);
    let page = sandbox.read("out/REFERENCE.md");
    page.split_once("on the wire, is `").unwrap().1[..18].into()
}

/// Devices hold fingerprints, so a new release of the tool must compute the same ones.
#[test]
fn the_fingerprint_of_a_contract_never_changes() {
    assert_eq!(fingerprint(&heater()), "0xefcddd6e0e3607e7");
}

#[test]
fn what_is_not_on_the_wire_leaves_the_fingerprint_alone() {
    let edits = [
        ("/name", json!("boiler")),
        ("/version", json!("2.0.0")),
        ("/doc", json!("New.")),
        ("/track/status", json!("open")),
        ("/payloads/status", json!({ "shape": "Status", "owner": "rig", "trailing": "ignore" })),
        ("/types/Status/struct/0/doc", json!("New.")),
        ("/types/Status/struct/0/name", json!("Temp")),
        ("/types/Status/struct/0/deprecated", json!("soon gone")),
        ("/types/Status/struct/0/optional", json!(true)),
        ("/types/Channel/default", json!(2)),
        ("/types/Unused", json!({ "tuple": ["u8"] })),
    ];
    let edited = edits.into_iter().fold(heater(), |it, (at, value)| with_key(&it, at, value));
    let renamed = edited.to_string().replace("Outputs", "Switches").replace("Status", "State");
    assert_eq!(fingerprint(&serde_json::from_str(&renamed).unwrap()), fingerprint(&heater()));
}

#[test]
fn each_change_to_the_bytes_or_their_meaning_gives_another_fingerprint() {
    let edits = [
        ("/types/Status/struct/0/type", json!("i32")),
        ("/types/Status/struct/0/name", json!("pressure")),
        ("/types/Status/struct/0/scale", json!(0.1)),
        ("/types/Status/struct/0/units", json!("K")),
        ("/types/Status/struct/3/type", json!("array<f32, 3>")),
        ("/types/Centidegrees/scale", json!(0.1)),
        ("/types/Outputs/flags/1/bit", json!(1)),
        ("/types/Alarms/repr", json!("u16le")),
        ("/types/Cause/enum", json!(["Overheat", "Stall", "Unknown"])),
        ("/types/Cause/enum", json!(["Stall", "Overheat", "Unknown", "Leak"])),
        ("/types/Code/enum/1/value", json!(501)),
        ("/types/Code/tag", json!("index")),
        ("/payloads/by-outputs", json!("map<Outputs, list<Cause, 5>, 4>")),
        ("/payloads/settings/envelope/current", json!(3)),
        ("/payloads/samples/record/1/type", json!("u32")),
        ("/payloads/log", json!({ "class": "opaque" })),
        ("/channels/uart/framing", json!("varint")),
        ("/channels/uart/crc", json!("CRC_32_ISCSI")),
        ("/channels/uart/messages/0/id", json!(9)),
        ("/types/Header/struct/0/type", json!("u16")),
    ];
    let mut seen = HashSet::from([fingerprint(&heater())]);
    for (pointer, value) in edits {
        assert!(seen.insert(fingerprint(&with_key(&heater(), pointer, value))), "{pointer}");
    }
}

#[test]
fn values_that_only_their_types_tell_apart_cannot_swap_unnoticed() {
    let types = json!({
        "Volts": { "tuple": ["u16"] }, "Amps": { "tuple": ["u16"] },
        "Width": { "alias": "u16" }, "Height": { "alias": "u16" },
        "Name": { "tuple": ["string"] }, "Place": { "tuple": ["string"] },
        "Min": { "struct": [{ "name": "v", "type": "u8" }] },
        "Max": { "struct": [{ "name": "v", "type": "u8" }] },
    });
    let of =
        |first, second| fingerprint(&contract(&format!("tuple<{first}, {second}>"), types.clone()));
    for (a, b) in [
        ("Volts", "Amps"),
        ("Volts", "u16"),
        ("Width", "Height"),
        ("Name", "Place"),
        ("Min", "Max"),
    ] {
        assert_ne!(of(a, b), of(b, a), "{a} and {b}");
    }
}

#[test]
fn the_order_of_variants_that_are_sent_by_value_does_not_count() {
    let mut reordered = heater();
    reordered["types"]["Code"]["enum"].as_array_mut().unwrap().swap(0, 1);
    assert_eq!(fingerprint(&reordered), fingerprint(&heater()));
}
