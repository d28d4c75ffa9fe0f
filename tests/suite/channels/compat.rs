//! Tests what `compat` reports when a channel changes.

use expect_test::expect;
use serde_json::{Value, json};

use super::{uart, uart_with};
use crate::evolution::{assert_findings, compat, edited};
use crate::support::{Sandbox, json_lines, record};

/// Returns the [`uart`] contract with these `(id, payload)` pairs as its channel's messages.
fn with_messages(messages: &[(i32, &str)]) -> Value {
    let messages = messages.iter().map(|(id, payload)| json!({ "id": id, "payload": payload }));
    uart_with(json!({ "messages": Value::from_iter(messages) }))
}

#[test]
fn adding_a_message_or_channel_or_raising_max_frame_is_allowed() {
    let one = with_messages(&[(4, "message")]);
    assert_findings(&one, &uart(), &["allowed message-added uart::log"]);
    assert_findings(&uart(), &with_messages(&[(5, "log"), (4, "message")]), &[]);
    assert_findings(
        &uart(),
        &uart_with(json!({ "max_frame": 65 })),
        &["allowed max-frame-raised uart"],
    );
    assert_findings(
        &edited(&uart(), "/channels", json!({})),
        &uart(),
        &["allowed channel-added uart"],
    );
}

#[test]
fn renaming_a_channel_header_field_or_message_is_allowed() {
    let renamed = |from: &str, to: &str| -> Value {
        serde_json::from_str(&uart().to_string().replace(&format!("{from:?}"), &format!("{to:?}")))
            .unwrap()
    };
    assert_findings(&uart(), &renamed("uart", "serial"), &["allowed renamed serial"]);
    assert_findings(&uart(), &renamed("kind", "what"), &["allowed renamed Header.what"]);
    compat(&uart(), &renamed("log", "text"), "text").expect(0, &["allowed[renamed] uart::text"]);
}

#[test]
fn each_breaking_change_has_a_witness_frame_that_both_sides_read_as_reported() {
    let cases: [(Value, &[&str]); 8] = [
        (uart_with(json!({ "framing": "varint" })), &["breaking framing-changed uart"]),
        (uart_with(json!({ "crc": "CRC_32_ISO_HDLC" })), &["breaking crc-changed uart"]),
        (uart_with(json!({ "crc": null })), &["breaking crc-changed uart"]),
        (uart_with(json!({ "max_frame": 40 })), &["breaking max-frame-lowered uart"]),
        (with_messages(&[(4, "message")]), &["breaking message-removed uart::log"]),
        (with_messages(&[(4, "message"), (6, "log")]), &["breaking id-changed uart::log"]),
        (
            with_messages(&[(5, "message"), (4, "log")]),
            &["breaking id-changed uart::message", "breaking id-changed uart::log"],
        ),
        (
            uart_with(
                json!({ "header": null, "select": null, "messages": [{ "payload": "log" }] }),
            ),
            &["breaking header-changed uart"],
        ),
    ];
    for (new, findings) in cases {
        assert_findings(&uart(), &new, findings);
        let report: Value = serde_json::from_str(&compat(&uart(), &new, "json").stdout).unwrap();
        let witness = &report["findings"][0]["witness"];
        assert_eq!(witness["channel"], "uart", "{findings:?}");
        for (side, contract) in [("old", &uart()), ("new", &new)] {
            let hex = witness["hex"].as_str().unwrap();
            let run = Sandbox::with(contract).pipe("capture contract.json uart --hex", hex);
            let mut line = json_lines(&run.stdout).remove(0);
            line.as_object_mut().unwrap().remove("offset");
            let observed =
                line.get("error").map_or(json!({ "reads": line }), |it| json!({ "refuses": it }));
            assert_eq!(observed, witness[side], "{findings:?}");
        }
    }
}

#[test]
fn changing_a_header_or_removing_a_channel_is_breaking() {
    let with = |fields: &[&str]| edited(&uart(), "/types/Header", record(fields));
    let old = with(&["kind: u8", "seq: u8"]);
    for fields in [&["kind: u8"][..], &["seq: u8", "kind: u8"], &["kind: u16le", "seq: u8"]] {
        compat(&old, &with(fields), "text").expect(1, &["payloads: uart.header"]);
    }
    let moved = edited(&old, "/channels/uart/select", json!("seq"));
    assert_findings(&old, &moved, &["breaking header-changed uart"]);
    assert_findings(
        &old,
        &edited(&old, "/channels", json!({})),
        &["breaking channel-removed uart"],
    );
}

#[test]
fn the_id_field_is_matched_by_its_position_on_the_wire() {
    let with = |fields: &[&str], select: &str| {
        let mut contract = uart_with(json!({ "select": select }));
        contract["types"]["Header"] = record(fields);
        contract["types"]["Route"] = record(&["src: u8", "dst: u8"]);
        contract
    };
    let flat = with(&["src: u8", "dst: u8", "kind: u8", "seq: u8"], "kind");
    for fields in [
        &["route: Route", "kind: u8", "seq: u8"][..],
        &["pad: unit", "route: Route", "kind: u8", "seq: u8"],
        &["route: array<u8, 2>", "kind: u8", "seq: u8"],
    ] {
        compat(&flat, &with(fields, "kind"), "text").expect(0, &[]);
        compat(&flat, &with(fields, "seq"), "text").expect(1, &["breaking[header-changed]"]);
        compat(&with(fields, "seq"), &flat, "text").expect(1, &["breaking[header-changed]"]);
    }
    compat(&flat, &with(&["route: Route", "what: u8", "seq: u8"], "what"), "text").expect(0, &[]);
}

#[test]
fn a_message_whose_name_is_respelt_or_shortened_must_keep_its_id() {
    let named = |first: &str, second: &str| {
        let messages = [(1, first), (2, second)]
            .map(|(id, name)| json!({ "id": id, "name": name, "payload": "log" }));
        uart_with(json!({ "messages": messages }))
    };
    let old = named("motor-start", "motor-stop");
    for (start, stop) in
        [("motor_start", "motor_stop"), ("MotorStart", "MotorStop"), ("start", "stop")]
    {
        compat(&old, &named(start, stop), "text").expect(0, &["allowed[renamed]"]);
        compat(&old, &named(stop, start), "text").expect(1, &["breaking[id-changed]"]);
    }

    let with_payloads = |first: &str, second: &str| {
        let mut contract = named("first", "second");
        for (position, name) in [first, second].into_iter().enumerate() {
            contract["payloads"][name] = contract["payloads"]["log"].clone();
            contract["channels"]["uart"]["messages"][position]["payload"] = name.into();
        }
        contract
    };
    let old = with_payloads("set-speed", "set-angle");
    compat(&old, &with_payloads("set_speed", "set_angle"), "text").expect(0, &[]);
    compat(&old, &with_payloads("set_angle", "set_speed"), "text").expect(1, &["[id-changed]"]);
}

#[test]
fn a_channel_whose_name_is_respelt_must_keep_its_framing() {
    let two = |cobs: &str, varint: &str| {
        let [first, second] = [uart(), uart_with(json!({ "framing": "varint" }))]
            .map(|contract| contract["channels"]["uart"].clone());
        let mut channels = [(cobs, first), (varint, second)];
        channels.sort_by_key(|(name, _)| *name);
        edited(&uart(), "/channels", Value::from_iter(channels))
    };
    for (cobs, varint) in [("Up", "Down"), ("rx", "tx"), ("tx", "rx")] {
        compat(&two("up", "down"), &two(cobs, varint), "text").expect(0, &["allowed[renamed]"]);
    }
    compat(&two("up", "down"), &two("Down", "Up"), "text").expect(1, &["[framing-changed]"]);
}

#[test]
fn a_payload_may_be_renamed_along_with_other_allowed_changes() {
    let grown = with_messages(&[(4, "message"), (5, "log"), (6, "log")]).to_string();
    let new = grown.replace("\"log\"", "\"text\"").replace("\"uart\"", "\"serial\"");
    compat(&uart(), &serde_json::from_str(&new).unwrap(), "text")
        .expect(0, &["allowed[renamed] text", "allowed[renamed] serial", "[message-added]"]);
}

#[test]
fn lowering_max_frame_by_a_few_bytes_has_a_witness() {
    for (old, new) in [(256, 255), (256, 250), (129, 128), (135, 134), (64, 63)] {
        let [old, new] = [old, new].map(|max| uart_with(json!({ "max_frame": max })));
        compat(&old, &new, "text").expect(1, &["new refuses: frame too long"]);
    }
}

#[test]
fn a_changed_id_is_reported_with_its_witness_and_advice() {
    let new = with_messages(&[(4, "message"), (6, "log")]);
    expect![[r#"
        breaking[id-changed] uart::log: its id was 5, and is now 6
          --> new.json:59, against old.json
          payloads: log
          old bytes, new reader: some are refused
          new bytes, old reader: some are refused
          witness: 0c0505c3a9e29c938a3c55e000 as a frame of `uart`
            old reads {"header":{"kind":5},"message":"log","value":"é✓"}
            new refuses: unknown id 5; the sender may be newer
          on a released track: restore the id and its payload, and give new messages ids that were never used

    "#]].assert_eq(&compat(&uart(), &new, "text").stdout);
}
