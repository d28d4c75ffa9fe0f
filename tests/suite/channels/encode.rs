//! Tests the commands that write frames: `encode --frame` and `vectors --frames`.

use std::collections::BTreeSet;

use serde_json::json;

use super::{uart, uart_with};
use crate::support::{Sandbox, contract, json_lines, link};

const ENCODE: &str = "encode contract.json uart --frame --hex";

#[test]
fn encode_selects_a_message_by_its_name_or_its_id() {
    let value = json!({ "on": true, "levels": [0, 32, 48] });
    let framings = [
        (json!({}), "0304010720308ec81a3700"),
        (json!({ "crc": null }), "03040103203000"),
        (json!({ "crc": null, "framing": "u16be" }), "00050401002030"),
    ];
    for (keys, hex) in framings {
        let sandbox = Sandbox::with(&uart_with(keys));
        for (key, given) in [("message", json!("message")), ("header", json!({ "kind": 4 }))] {
            let frame = json!({ key: given, "value": value }).to_string();
            assert_eq!(sandbox.pipe(ENCODE, frame).expect(0, &[]).stdout.trim(), hex);
        }
    }
}

#[test]
fn a_frame_that_cannot_be_written_gets_a_located_error() {
    let sandbox = Sandbox::with(&uart());
    let cases = [
        (json!({ "value": "" }), "missing key `message`"),
        (json!({ "message": "log" }), "missing key `value`"),
        (json!({ "message": "lag", "value": "" }), "unknown message `lag`"),
        (json!({ "message": "log", "valve": "" }), "did you mean `value`?"),
        (json!({ "message": "log", "value": 1 }), "expected"),
        (json!({ "message": "log", "value": "a".repeat(59) }), "frame too long"),
        (json!({ "header": { "kind": 9 }, "value": "" }), "no message has id 9"),
        (json!({ "header": { "kind": 4 }, "message": "log", "value": "" }), "is 5, and not 4"),
        (json!([]), "expected an object"),
    ];
    for (frame, phrase) in cases {
        assert!(
            sandbox
                .pipe(ENCODE, frame.to_string())
                .expect(1, &[phrase, "<stdin>:1:"])
                .stdout
                .is_empty()
        );
    }
}

#[test]
fn vectors_show_every_message_and_each_line_encodes_to_its_bytes() {
    let sandbox = Sandbox::with(&link());
    let mut shown = BTreeSet::new();
    for line in json_lines(&sandbox.run("vectors contract.json --frames").expect(0, &[]).stdout) {
        let channel = line["channel"].as_str().unwrap();
        if shown.insert(format!("{channel} {}", line["message"])) {
            let encode = format!("encode contract.json {channel} --frame --hex");
            assert_eq!(sandbox.pipe(&encode, line.to_string()).stdout.trim(), line["hex"]);
        }
    }
    assert_eq!(shown.len(), 20);
    let none = Sandbox::with(&contract("u8", json!({})));
    none.run("vectors contract.json --frames").expect(2, &["has no `channels`"]);
}

#[test]
fn one_wrong_frame_among_many_is_located_and_nothing_is_written() {
    let sandbox = Sandbox::with(&uart());
    let good = json!({ "message": "log", "value": "a" });
    assert_eq!(
        sandbox.pipe(ENCODE, format!("{good}\n{good:#}\n")).expect(0, &[]).stdout.lines().count(),
        2
    );
    for (line, phrase) in [
        (r#"{"message": "log", "value": 1}"#, "expected"),
        (r#"{"message": "log" "value": "a"}"#, "invalid JSON"),
        (r#"{"offset": 9, "error": "bad CRC", "hex": "00"}"#, "a bad frame has no value"),
    ] {
        let run = sandbox.pipe(ENCODE, format!("{good}\n\n{line}\n{good}\n"));
        assert_eq!(run.expect(1, &[phrase, "<stdin>:3:"]).stdout, "");
    }
    sandbox.pipe(ENCODE, " \n").expect(1, &["the file is empty"]);
}

#[test]
fn frames_that_one_stream_could_not_keep_apart_are_refused() {
    let twice = json!({ "message": "log", "value": "a" }).to_string().repeat(2);
    let sandbox = Sandbox::with(&uart_with(json!({ "framing": "none" })));
    sandbox.pipe("encode contract.json uart --frame", &twice).expect(1, &["would run together"]);
    assert_eq!(sandbox.pipe(ENCODE, &twice).expect(0, &[]).stdout.lines().count(), 2);

    let both = ["server", "client"]
        .map(|to| json!({ "to": to, "message": "ping", "value": 1 }).to_string());
    let run = Sandbox::with(&crate::services::lamp())
        .pipe("encode contract.json lamp --frame", both.join("\n"));
    run.expect(
        1,
        &["goes to the client, and not to the server", "<stdin>:2:", "capture --to server"],
    );
}
