//! Tests what `compat` reports when a channel changes.

use expect_test::expect;
use serde_json::{Value, json};

use super::{uart, uart_with};
use crate::evolution::{assert_findings, compat, edited};
use crate::support::{Sandbox, contract, json_lines, record};

/// Returns the [`uart`] contract with these `(id, payload)` pairs as its channel's messages.
fn with_messages(messages: &[(i32, &str)]) -> Value {
    let messages = messages.iter().map(|(id, payload)| json!({ "id": id, "payload": payload }));
    uart_with(json!({ "messages": Value::from_iter(messages) }))
}

#[test]
fn a_second_unnamed_message_of_a_payload_renames_the_first() {
    let unnamed = with_messages(&[(4, "message"), (5, "log"), (6, "log")]);
    assert_findings(
        &uart(),
        &unnamed,
        &["unconfirmed renamed uart::log-5", "allowed message-added uart::log-6"],
    );
    let mut named = unnamed;
    named["channels"]["uart"]["messages"][2]["name"] = "trace".into();
    assert_findings(&uart(), &named, &["allowed message-added uart::trace"]);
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
fn renaming_a_channel_header_field_or_message_is_unconfirmed() {
    let renamed = |from: &str, to: &str| -> Value {
        serde_json::from_str(&uart().to_string().replace(&format!("{from:?}"), &format!("{to:?}")))
            .unwrap()
    };
    assert_findings(&uart(), &renamed("uart", "serial"), &["unconfirmed renamed serial"]);
    assert_findings(&uart(), &renamed("kind", "what"), &["unconfirmed renamed Header.what"]);
    assert_findings(
        &uart(),
        &renamed("log", "text"),
        &["unconfirmed renamed text", "unconfirmed renamed uart::text"],
    );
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
    ] {
        compat(&flat, &with(fields, "kind"), "text").expect(0, &[]);
        compat(&flat, &with(fields, "seq"), "text").expect(1, &["breaking[header-changed]"]);
        compat(&with(fields, "seq"), &flat, "text").expect(1, &["breaking[header-changed]"]);
    }
    let renamed = with(&["src: u8", "dst: u8", "what: u8", "seq: u8"], "what");
    assert_findings(&flat, &renamed, &["unconfirmed renamed Header.what"]);
}

#[test]
fn a_message_whose_name_is_respelt_must_keep_its_id() {
    let named = |first: &str, second: &str| {
        let messages = [(1, first), (2, second)]
            .map(|(id, name)| json!({ "id": id, "name": name, "payload": "log" }));
        uart_with(json!({ "messages": messages }))
    };
    let old = named("motor-start", "motor-stop");
    for (start, stop) in [("motor_start", "motor_stop"), ("MotorStart", "MotorStop")] {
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
    compat(&two("up", "down"), &two("Up", "Down"), "text").expect(0, &["allowed[renamed]"]);
    for (cobs, varint) in [("rx", "tx"), ("tx", "rx")] {
        assert_findings(
            &two("up", "down"),
            &two(cobs, varint),
            &["unconfirmed renamed rx", "unconfirmed renamed tx"],
        );
    }
    compat(&two("up", "down"), &two("Down", "Up"), "text").expect(1, &["[framing-changed]"]);
}

/// A channel whose messages `speed` and `torque` carry these payloads, each given with its shape.
fn motor(payloads: [(&str, &str); 2]) -> Value {
    let messages = [(1, "speed"), (2, "torque")].into_iter().zip(payloads);
    let messages = messages
        .map(|((id, name), (payload, _))| json!({ "id": id, "name": name, "payload": payload }));
    let mut motor = uart_with(json!({ "messages": Value::from_iter(messages) }));
    let payloads = payloads
        .map(|(name, shape)| (name, contract(shape, json!({}))["payloads"]["message"].take()));
    motor["payloads"] = Value::from_iter(payloads);
    motor
}

#[test]
fn a_message_that_keeps_its_name_may_carry_another_payload_of_the_same_shape() {
    let shared = motor([("value", "u16"), ("value", "u16")]);
    let own = motor([("value", "u16"), ("force", "u16")]);
    assert_findings(
        &shared,
        &own,
        &["allowed payload-added force", "allowed renamed uart::torque"],
    );
    let opaque = |mut contract: Value| {
        contract["payloads"] = Value::from_iter(
            ["value", "force"].map(|it| (it, json!({ "class": "opaque", "owner": "app" }))),
        );
        contract
    };
    assert_findings(
        &opaque(shared.clone()),
        &opaque(own.clone()),
        &["unconfirmed renamed uart::torque"],
    );
    assert_findings(&own, &shared, &["allowed renamed value"]);
    assert_findings(&own, &motor([("value", "u16"), ("load", "u16")]), &["allowed renamed load"]);
    assert_findings(
        &shared,
        &motor([("value", "u16"), ("force", "i16")]),
        &["breaking id-changed uart::torque", "allowed payload-added force"],
    );
}

#[test]
fn max_frame_may_be_lowered_to_a_size_that_no_frame_can_reach() {
    let limited =
        |contract: &Value, max: u32| edited(contract, "/channels/uart/max_frame", json!(max));
    // The id takes 1 byte, the `u32` up to 5 and the CRC 4.
    let plain = motor([("value", "u16"), ("force", "u32")]);
    assert_findings(&plain, &limited(&plain, 10), &["allowed max-frame-lowered uart"]);
    assert_findings(&plain, &limited(&plain, 9), &["breaking max-frame-lowered uart"]);

    // Senders may pad a payload that ignores trailing bytes.
    let mut padded = plain.clone();
    padded["payloads"]["value"]["trailing"] = "ignore".into();
    assert_findings(&padded, &limited(&padded, 10), &["breaking max-frame-lowered uart"]);

    // Format 1 is 17 bytes longer than the current one.
    let mut versioned = motor([("value", "u16"), ("force", "Force")]);
    versioned["payloads"]["force"]["versioning"] = "envelope".into();
    versioned["payloads"]["force"]["envelope"] = json!({ "current": 2, "oldest": 1 });
    versioned["types"]["Force"] = record(&["format: u16", "note: string<16>"]);
    versioned["types"]["Force"]["struct"][1]["removed_in"] = 2.into();
    assert_findings(&versioned, &limited(&versioned, 23), &["allowed max-frame-lowered uart"]);
    assert_findings(&versioned, &limited(&versioned, 22), &["breaking max-frame-lowered uart"]);
}

#[test]
fn names_may_not_swap_between_a_header_and_its_payload() {
    let of = |in_header: &str, in_payload: &str| {
        let mut contract = motor([("value", "Body"), ("value", "Body")]);
        contract["types"] =
            json!({ "Header": record(&["kind: u8", in_header]), "Body": record(&[in_payload]) });
        contract
    };
    let swapped = ["breaking field-moved Header.target", "breaking field-moved Body.source"];
    assert_findings(&of("source: u8", "target: u8"), &of("target: u8", "source: u8"), &swapped);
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
          witness: 0c0505c3a9e29c938a3c55e000 as a frame of `uart`
            old reads {"header":{"kind":5},"message":"log","value":"é✓"}
            new refuses: unknown id 5; the sender may be newer
          payloads: log
          old bytes, new reader: sometimes refused
          new bytes, old reader: sometimes refused

        help for id-changed: restore the id and its payload, and give new messages ids that were never used
        to accept: postcard-contract compat old.json new.json --accept WHY --breaking uart::log

    "#]].assert_eq(&compat(&uart(), &new, "text").stdout);
}
