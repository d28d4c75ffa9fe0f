//! `text` in `check` and the inspector. The batch tests the generated parsers.

use serde_json::{Value, json};

use crate::support::{Sandbox, contract, fixture, read_json, record, without_heap};

fn pair(fields: &[&str], text: &str) -> Value {
    let mut pair = record(fields);
    pair["text"] = text.into();
    contract("Pair", json!({ "Pair": pair }))
}

#[test]
fn a_form_that_could_not_be_read_is_refused() {
    let plain = ["a: string", "b: u8"];
    for (contract, phrase) in [
        (pair(&plain, "{a}:{b"), "unmatched `{`"),
        (pair(&plain, "{a}:{c}"), "unknown field `c`"),
        (pair(&plain, "{a}"), "lacks the required `b`"),
        (pair(&plain, "{a}:{b}:{a}"), "has `a` twice"),
        (pair(&plain, "{a}{b}"), "where `a` ends"),
        (pair(&plain, "{b}0{a}"), "where `b` ends"),
        (pair(&["a: f32"], "{a}"), "`a` is no `string`"),
        (pair(&["a: list<Pair>"], "({a})"), "is recursive"),
        (without_heap(pair(&plain, "{a}:{b}")), "needs a heap"),
    ] {
        Sandbox::with(&contract).run("check contract.json").expect(1, &[phrase, "contract.json:"]);
    }
}

#[test]
fn the_inspector_reads_a_form_as_it_reads_the_fields() {
    let sandbox = Sandbox::with(&read_json(fixture("addresses")));
    let encode = |json: Value| sandbox.pipe("encode contract.json Address --hex", json.to_string());
    let path = json!(["Deep", { "Span": { "from": -1, "to": 2 } }, { "Name": "é" }]);
    assert_eq!(
        encode(json!("a:80/**/{-1..2}/é")).expect(0, &[]).stdout,
        encode(json!({ "host": "a", "port": 80, "path": path })).stdout
    );
    encode(json!("a:0")).expect(1, &["expected a number in range at byte 2"]);
}
