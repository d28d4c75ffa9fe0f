//! Tests the errors that `check` gives for a channel, and the channel's section of the reference
//! page.

use serde_json::{Value, json};

use super::{uart, uart_with};
use crate::json_schema::is_valid;
use crate::support::{Sandbox, assert_one_error, link, record, without_heap};

fn with_ids(first: Value, second: Value) -> Value {
    let messages =
        json!([{ "id": first, "payload": "message" }, { "id": second, "payload": "log" }]);
    uart_with(json!({ "messages": messages }))
}

fn with_header(fields: &[&str], mut contract: Value) -> Value {
    contract["types"]["Header"] = record(fields);
    contract
}

#[test]
fn an_invalid_channel_key_gives_one_error_and_fails_the_json_schema() {
    assert!(is_valid(&uart()) && is_valid(&link()));
    let cases = [
        (json!({ "framing": "slip" }), "slip"),
        (json!({ "framing": null }), "`framing`"),
        (json!({ "max_frame": null }), "`max_frame`"),
        (json!({ "max_frame": -1 }), "-1"),
        (json!({ "max_frame": 1 << 27 }), "exceeds the limit of 67108864 bytes"),
        (json!({ "framing": "u16be", "max_frame": 65536 }), "a `u16be` length goes up to 65535"),
        (json!({ "crc": "CRC-32/ISCSI" }), "did you mean `CRC_32_ISCSI`?"),
        (json!({ "crc": "CRC_32" }), "unknown CRC `CRC_32`"),
        (json!({ "header": null }), "`select` needs a `header`"),
        (json!({ "select": null }), "needs a `header` with a `select` field"),
        (json!({ "messages": [] }), "has no messages"),
        (json!({ "messages": [{ "payload": "log" }] }), "message `log` is missing `id`"),
        (json!({ "frames": 1 }), "`frames`"),
    ];
    for (keys, phrase) in cases {
        let contract = uart_with(keys);
        assert_one_error(&contract, phrase);
        assert!(!is_valid(&contract), "{phrase}");
    }
}

#[test]
fn ids_are_distinct_and_fit_their_field() {
    assert_one_error(&with_ids(json!(4), json!(4)), "repeated id 4: `message` already has it");
    let cases = [("u8", 256), ("u8", -1), ("i8", 128), ("u16le", 65536), ("nonzero<u8>", 0)];
    for (int, id) in cases {
        let contract = with_header(&[&format!("kind: {int}")], with_ids(json!(4), json!(id)));
        assert_one_error(&contract, &format!("id {id} does not fit the `select` field, a `{int}`"));
    }
    for (int, id) in [("u8", json!(255)), ("i8", json!(-128)), ("u64", json!(u64::MAX))] {
        let contract = with_header(&[&format!("kind: {int}")], with_ids(json!(4), id));
        Sandbox::with(&contract).run("check contract.json").expect(0, &[]);
    }
}

#[test]
fn a_message_whose_shortest_frame_exceeds_max_frame_is_refused() {
    Sandbox::with(&uart_with(json!({ "max_frame": 9 }))).run("check contract.json").expect(0, &[]);
    let short = uart_with(json!({ "max_frame": 8 }));
    assert_one_error(&short, "`message` can never fit a `max_frame` of 8");
    assert_one_error(&short, "at least 9 bytes");

    // As a varint, the id 128 takes two bytes, so the shortest frame is one byte longer.
    let mut wide = with_header(&["kind: u16"], with_ids(json!(128), json!(5)));
    wide["channels"]["uart"]["max_frame"] = json!(9);
    assert_one_error(&wide, "at least 10 bytes");
}

#[test]
fn an_unknown_unsuitable_or_clashing_name_in_a_channel_is_an_error() {
    let named = |first, second| {
        json!({ "messages": [
            { "id": 1, "name": first, "payload": "log" }, { "id": 2, "name": second, "payload": "log" },
        ] })
    };
    let cases = [
        (json!({ "header": "Heeder" }), "did you mean `Header`?"),
        (json!({ "select": "kin" }), "did you mean `kind`?"),
        (json!({ "max_frame": "MOST" }), "unknown constant `MOST`"),
        (json!({ "messages": [{ "id": 1, "payload": "lag" }] }), "unknown payload `lag`"),
        (json!({ "header": "Reading", "select": "on" }), "`on` is `bool`"),
        (named("note", "note"), "`note`"),
        (named("low-power", "low_power"), "`LowPower`"),
    ];
    cases.into_iter().for_each(|(keys, phrase)| assert_one_error(&uart_with(keys), phrase));
    assert_one_error(&with_header(&["kind: u128"], uart()), "up to 64 bits");
}

#[test]
fn rust_options_that_conflict_with_a_channel_are_reported() {
    let mut contract = uart();
    contract["rust"] = json!({ "types": { "Header": { "fields": { "kind": { "box": true } } } } });
    assert_one_error(&contract, "`kind` holds the id");
    contract["rust"] = json!({ "types": { "Header": { "replace": "core::num::Wrapping<u8>" } } });
    assert_one_error(&contract, "it is a channel's header");
    contract["rust"] = json!({ "package": "crc" });
    assert_one_error(&contract, "`crc`");

    let large = without_heap(uart_with(json!({ "max_frame": 1 << 20 })));
    Sandbox::with(&large).run("check contract.json").expect(0, &["may overflow the stack"]);
}

#[test]
fn an_id_that_a_small_target_cannot_compile_gets_a_warning() {
    let contract = with_header(&["kind: usize"], with_ids(json!(1u64 << 32), json!(5)));
    Sandbox::with(&contract)
        .run("check contract.json")
        .expect(0, &["does not fit a 32-bit target"]);
}

#[test]
fn a_pending_part_in_a_header_is_listed_as_limiting_its_channel() {
    let mut contract = with_header(&["kind: u8", "route: option<pending(Route)>"], uart());
    contract["pending"] = json!({ "Route": { "work": "the mesh" } });
    let sandbox = Sandbox::with(&contract);
    sandbox.run("pending contract.json").expect(0, &["limits: uart.header"]);
    sandbox.run("generate contract.json --out out").expect(0, &[]);
    assert!(sandbox.read("out/REFERENCE.md").contains("**Affects:** [`uart`](#channel-uart)"));
}

#[test]
fn the_reference_page_has_all_that_a_peer_needs_to_write_a_frame() {
    let sandbox = Sandbox::with(&uart());
    sandbox.run("generate contract.json --out out").expect(0, &[]);
    let page = sandbox.read("out/REFERENCE.md");
    for line in [
        "### Channel `uart`",
        "- **Framing:** `cobs`: the content is COBS-encoded, and a zero follows it",
        "- **CRC:** `CRC_32_ISCSI`, in 4 bytes (width 32, poly `0x1edc6f41`, init `0xffffffff`,",
        "- **Header:** [`Header`](#type-header), whose `kind` holds the id",
        "- **Longest frame written:** 66 bytes",
        "| 4 | `message` | [`message`](#payload-message) | 9 bytes |",
        "| 5 | `log` | [`log`](#payload-log) | 6 to 64 bytes; a longer value does not fit |",
    ] {
        assert!(page.contains(line), "no `{line}` in:\n{page}");
    }
}

#[test]
fn a_bounded_message_that_may_not_fit_gets_a_warning_with_the_size_that_it_needs() {
    let assert_needs = |mut contract: Value, size: usize| {
        contract["channels"]["uart"]["max_frame"] = (size - 1).into();
        let warning = format!("warning: `log` may not fit a `max_frame` of {}", size - 1);
        let help = format!("takes up to {size} bytes");
        Sandbox::with(&contract)
            .run("check contract.json")
            .expect(0, &[&warning, &help, "--> contract.json:"]);
        contract["channels"]["uart"]["max_frame"] = size.into();
        let run = Sandbox::with(&contract).run("check contract.json").expect(0, &[]);
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    };
    // The header takes 1 byte, the length 1, and the CRC 4.
    let mut contract = uart();
    contract["payloads"]["log"]["shape"] = "bytes<32>".into();
    assert_needs(contract.clone(), 38);
    contract["payloads"]["log"]["trailing"] = "ignore".into();
    assert_needs(contract.clone(), 38);

    // Only format 1, which is still read, has the bytes. Its number takes 1 byte more.
    contract["types"]["Log"] = json!({ "struct": [
        { "name": "format", "type": "u16" },
        { "name": "text", "type": "bytes<32>", "removed_in": 2 },
    ] });
    contract["payloads"]["log"] = json!({
        "class": "schema", "owner": "example", "shape": "Log",
        "versioning": "envelope", "envelope": { "oldest": 1, "current": 2 },
    });
    assert_needs(contract, 39);
}
