//! Tests the errors that `check` gives for a service, and its section of the reference page.

use serde_json::{Map, Value, json};

use super::{GET_LAYER, KEYBOARD, LAMP, SAMPLE, SET_LED, desk, lamp, with_keys, with_pushed};
use crate::json_schema::is_valid;
use crate::support::{Sandbox, assert_one_error, record, with_key};

const PING_KEY: &str = "917c6cf224efede8";

#[test]
fn an_invalid_key_of_a_service_gives_one_error_and_fails_the_json_schema() {
    assert!(is_valid(&lamp()) && is_valid(&desk()));
    let in_lamp = [
        (LAMP, json!({ "protocol": "grpc" }), "unknown value `grpc`"),
        (LAMP, json!({ "max_frame": null }), "missing key `max_frame`"),
        (LAMP, json!({ "crc": "CRC_16_MODBUS" }), "a postcard-rpc service has no `crc`"),
        (LAMP, json!({ "header": "Info" }), "a postcard-rpc service has no `header`"),
        (LAMP, json!({ "sequence": "seq" }), "a postcard-rpc service has no `sequence`"),
        (SET_LED, json!({ "path": null }), "call `set-led` is missing `path`"),
        (SET_LED, json!({ "response": null }), "missing key `response`"),
        (SET_LED, json!({ "id": 1 }), "`id` is not for a postcard-rpc service"),
        (SET_LED, json!({ "name": "set led" }), "invalid name"),
        (SET_LED, json!({ "keys": { "request": "917c" } }), "a key is 16 hex digits"),
        (SET_LED, json!({ "keys": { "request": "+17c6cf224efede8" } }), "a key is 16 hex digits"),
        (SAMPLE, json!({ "key": "0x917c6cf224efed" }), "a key is 16 hex digits"),
        (SAMPLE, json!({ "to": "host" }), "unknown value `host`"),
        (SAMPLE, json!({ "shape": "list<" }), "expected"),
        ("", json!({ "services": null }), "missing key `payloads`"),
    ];
    let in_desk = [
        (KEYBOARD, json!({ "framing": null }), "is missing `framing` or `protocol`"),
        (GET_LAYER, json!({ "id": null }), "call `get-layer` is missing `id`"),
        (GET_LAYER, json!({ "path": "layer" }), "`path` needs `\"protocol\": \"postcard-rpc\"`"),
        ("/services/doubler", json!({ "sequence": "seq" }), "`sequence` needs a `header`"),
        ("/services/doubler/calls/0", json!({ "id": 1 }), "`id` needs a `header` with a `select`"),
    ];
    let cases = in_lamp.map(|it| (lamp(), it)).into_iter().chain(in_desk.map(|it| (desk(), it)));
    for (contract, (pointer, keys, phrase)) in cases {
        let contract = with_keys(&contract, pointer, keys);
        assert_one_error(&contract, phrase);
        assert!(!is_valid(&contract), "{phrase}");
    }
}

#[test]
fn an_id_path_key_or_name_may_not_be_repeated_within_a_direction() {
    let in_lamp = [
        (SET_LED, json!({ "path": "info" }), "repeated path `info`: `set-led` already has it"),
        (SAMPLE, json!({ "path": "echo" }), "repeated path `echo`"),
        (SET_LED, json!({ "path": "postcard-rpc/ping" }), "the protocol supplies it"),
        (SET_LED, json!({ "keys": { "request": PING_KEY } }), "`ping` already has it"),
        (SAMPLE, json!({ "key": "35B333D568AF659B" }), "postcard-rpc's `error` already has it"),
        (SAMPLE, json!({ "name": "info" }), "repeated call or topic `info`"),
        (SAMPLE, json!({ "name": "set_led" }), "are both `set_led` in Rust"),
        (SAMPLE, json!({ "name": "info-request" }), "needs the payload name `lamp-info-request`"),
        ("", json!({ "payloads": { "lamp-sample": "u8" } }), "which another payload has"),
    ];
    for (pointer, keys, phrase) in in_lamp {
        assert_one_error(&with_keys(&lamp(), pointer, keys), phrase);
    }
    let in_desk = [
        (json!({ "id": 2 }), "repeated id 2: `get-layer` already has it"),
        (json!({ "reply_id": 131 }), "repeated id 131"),
        (json!({ "reply_id": 32770 }), "repeated id 32770"),
        (json!({ "id": 65536 }), "id 65536 does not fit the `select` field, a `u16le`"),
    ];
    for (keys, phrase) in in_desk {
        assert_one_error(&with_keys(&desk(), GET_LAYER, keys), phrase);
    }
    let opposite = with_keys(&lamp(), SAMPLE, json!({ "path": "brightness/set" }));
    Sandbox::with(&opposite).run("check contract.json").expect(0, &[]);
}

#[test]
fn a_service_needs_a_way_to_tell_its_messages_apart_and_a_name_of_its_own() {
    let call = json!({ "name": "halve", "request": "u8", "response": "u8" });
    let two_calls = with_pushed(&desk(), "/services/doubler/calls", call);
    assert_one_error(&two_calls, "service `doubler` needs a `header` with a `select` field");
    let empty = with_keys(&desk(), "/services/doubler", json!({ "calls": [] }));
    assert_one_error(&empty, "has no calls and no topics");

    let channel = json!({ "framing": "cobs", "max_frame": 8, "messages": [{ "payload": "byte" }] });
    for (name, phrase) in
        [("scale", "both a channel and a service"), ("scale-to-client", "needs the name")]
    {
        let keys = json!({ "payloads": { "byte": "u8" }, "channels": { name: channel } });
        assert_one_error(&with_keys(&desk(), "", keys), phrase);
    }
}

#[test]
fn the_sequence_field_is_an_integer_of_its_own_and_other_header_fields_have_defaults() {
    let sequence = |name: &str| with_keys(&desk(), KEYBOARD, json!({ "sequence": name }));
    assert_one_error(&sequence("sequence"), "unknown field `sequence`");
    assert_one_error(
        &sequence("command"),
        "`command` holds the id, so it cannot be the `sequence`",
    );
    for shape in ["bool", "u128", "array<u8, 1>", "f32"] {
        let contract = with_key(&desk(), "/types/Header/struct/2/type", shape.into());
        assert_one_error(&contract, "`sequence` names an integer field of up to 64 bits");
    }
    let field = json!({ "name": "address", "type": "nonzero<u8>" });
    assert_one_error(
        &with_pushed(&desk(), "/types/Header/struct", field),
        "`address` needs a `default`",
    );
}

#[test]
fn a_shape_with_no_schema_needs_a_pinned_key() {
    let mut base = with_key(&lamp(), "/types/Tree", record(&["children: list<Tree>"]));
    base["pending"] = json!({ "Later": { "work": "the next release" } });
    let cases = [
        ("option<Tree>", "`Tree` is recursive"),
        ("list<usize>", "`usize` has no schema"),
        ("option<pending(Later)>", "`pending(Later)` has no schema"),
    ];
    for (shape, cause) in cases {
        let contract = with_keys(&base, SAMPLE, json!({ "shape": shape }));
        assert_one_error(&contract, &format!("`{shape}` has no postcard-rpc key: {cause}"));
        let pinned = with_keys(&contract, SAMPLE, json!({ "key": "0123456789abcdef" }));
        Sandbox::with(&pinned).run("check contract.json").expect(0, &[]);
    }
}

#[test]
fn a_schema_that_doubles_with_each_type_is_refused_at_its_limit() {
    let pair = |level: usize| json!({ "tuple": vec![format!("list<T{}>", level + 1); 4] });
    let mut types: Map<_, _> = (0..25).map(|level| (format!("T{level}"), pair(level))).collect();
    types.insert("T25".into(), json!({ "tuple": ["u8"] }));
    let contract = with_keys(&lamp(), "/types", types.into());
    let contract = with_keys(&contract, SET_LED, json!({ "request": "T0", "response": "T0" }));
    assert_one_error(&contract, "exceed the limit of 4 MiB");
}

#[test]
fn a_message_that_cannot_fit_beside_the_postcard_rpc_header_is_refused() {
    let contract = with_keys(&lamp(), SAMPLE, json!({ "shape": "array<u8, 1012>" }));
    assert_one_error(&contract, "it takes at least 1025 bytes");
}

#[test]
fn a_key_that_may_fold_to_that_of_an_error_gets_a_warning() {
    // This is the error's key with its first two bytes swapped.
    let contract = with_keys(&lamp(), SAMPLE, json!({ "key": "b33533d568af659b" }));
    let warning = "`sample` and a server's error have the same";
    Sandbox::with(&contract).run("check contract.json").expect(0, &[warning]);
    assert!(!Sandbox::with(&lamp()).run("check contract.json").stderr.contains("warning"));
}

fn reference_page(contract: &Value) -> String {
    let sandbox = Sandbox::with(contract);
    sandbox.run("generate contract.json --out out").expect(0, &[]);
    sandbox.read("out/REFERENCE.md")
}

#[test]
fn the_reference_page_lists_each_call_and_topic_with_its_keys_or_ids() {
    let keys = json!({ "path": "a|`b", "key": "0123456789ABCDEF" });
    let page = reference_page(&with_keys(&lamp(), SAMPLE, keys));
    let rows = [
        format!("| `ping` | `postcard-rpc/ping` | `u32` | `{PING_KEY}` | `u32` | `{PING_KEY}` |"),
        "| `logging` | `postcard-rpc/logging` | client | `string` | `14c77a72f04987a3` |".into(),
        r"| `sample` | `` a\|`b `` | client | [`Sample`](#type-sample) | `0123456789abcdef` (pinned) |".into(),
    ];
    rows.iter().for_each(|row| assert!(page.contains(row), "{row}\n{page}"));

    let page = reference_page(&desk());
    let lines = [
        "| `label` | [`Key`](#type-key) | 3 | `result<string, u8>` | 131 (`0x83`) |",
        "- **Sequence number:** a reply copies its request's `seq`",
        "### Channel `keyboard-to-server`",
    ];
    lines.iter().for_each(|line| assert!(page.contains(line), "{line}\n{page}"));
}

#[test]
fn the_fingerprint_covers_keys_ids_and_the_sequence_field() {
    let fingerprint = |contract: Value| {
        let page = reference_page(&contract);
        page.split_once("on the wire, is ").unwrap().1[..20].to_owned()
    };
    let all = [
        lamp(),
        with_keys(&lamp(), SAMPLE, json!({ "path": "other" })),
        desk(),
        with_keys(&desk(), GET_LAYER, json!({ "reply_id": 9 })),
        with_keys(&desk(), KEYBOARD, json!({ "sequence": null })),
    ];
    assert_eq!(std::collections::BTreeSet::from(all.map(fingerprint)).len(), 5);
}
