//! Tests how the tool's commands handle text forms: patterns such as `{root}{steps}`, set with a
//! type's `text` key, that let people write a value as a string. The generated parsers are tested
//! in `tests/batch/driver`.

use serde_json::{Value, json};

use crate::evolution::{assert_findings, compat};
use crate::support::{Sandbox, contract, fixture, read_json, record, without_heap};

fn pair(fields: &[&str], text: &str) -> Value {
    let mut pair = record(fields);
    pair["text"] = text.into();
    contract("Pair", json!({ "Pair": pair }))
}

/// Returns a contract in which one `text` pattern is nested in another. The struct `Pair` has the
/// pattern `outer`, and its first field is a `Name`, which has the pattern `inner`.
fn nested(inner: &str, outer: &str) -> Value {
    let mut contract = pair(&["a: Name", "b: u8"], outer);
    contract["types"]["Name"] = json!({ "tuple": ["string"], "text": inner });
    contract
}

/// Returns a contract with a chain of `levels` enums. Both variants of each enum hold the next enum
/// and have a `text` pattern that includes it, so the fully expanded pattern doubles in size at
/// each level.
fn doubling(levels: usize) -> Value {
    let mut contract = pair(&["a: T0"], "{a}");
    for level in 0..levels {
        let next = if level + 1 < levels { format!("T{}", level + 1) } else { "u8".into() };
        let variant =
            |index, name| json!({ "index": index, "name": name, "tuple": [next], "text": "{0}" });
        contract["types"][format!("T{level}")] =
            json!({ "enum": [variant(0, "A"), variant(1, "B")] });
    }
    contract
}

#[test]
fn a_text_form_that_could_not_be_parsed_is_refused() {
    let plain = ["a: string", "b: u8"];
    for (contract, phrase) in [
        (pair(&plain, "{a}:{b"), "unmatched `{`"),
        (pair(&plain, "{a}:{c}"), "unknown field `c`"),
        (pair(&plain, "{a}"), "lacks the required `b`"),
        (pair(&plain, "{a}:{b}:{a}"), "has `a` twice"),
        (pair(&plain, "{a}{b}"), "where `a` ends"),
        (pair(&plain, "{b}0{a}"), "where `b` ends"),
        (pair(&["a: option<string>", "b: string"], "{a}{b}"), "where `a` ends"),
        (pair(&["a: list<u32>"], "{a}"), "where an entry of `a` ends"),
        (nested("{0}", "{a}{b}"), "where `a` ends"),
        (doubling(30), "more than 16384 literals and fields"),
        (pair(&["a: f32"], "{a}"), "`a` must be a `string`"),
        (pair(&["a: list<Pair>"], "({a})"), "is recursive"),
        (without_heap(pair(&plain, "{a}:{b}")), "needs a heap"),
    ] {
        Sandbox::with(&contract).run("check contract.json").expect(1, &[phrase, "contract.json:"]);
    }
}

#[test]
fn the_inspector_encodes_a_text_form_and_its_fields_to_the_same_bytes() {
    let sandbox = Sandbox::with(&read_json(fixture("addresses")));
    let encode = |json: Value| sandbox.pipe("encode contract.json Address --hex", json.to_string());
    let path = json!(["Deep", { "Span": { "from": -1, "to": 2 } }, { "Name": "é" }]);
    assert_eq!(
        encode(json!("a:80/**/{-1..2}/é")).expect(0, &[]).stdout,
        encode(json!({ "host": "a", "port": 80, "path": path })).stdout
    );
    encode(json!("a:0")).expect(1, &["expected a number in range at byte 2"]);
}

#[test]
fn a_text_form_may_be_the_key_of_a_json_object() {
    let mut contract = nested("<{0}>", "{a}{b}");
    contract["payloads"]["message"]["shape"] = json!("map<Pair, bool>");
    let encode = "encode contract.json message --hex";
    Sandbox::with(&contract).pipe(encode, r#"{"<a>7": true}"#).expect(0, &["0101610701"]);
}

#[test]
fn compat_reports_a_changed_or_removed_text_form() {
    let fields = ["x: u8", "y: u8"];
    let old = pair(&fields, "{x}:{y}");
    let plain = contract("Pair", json!({ "Pair": record(&fields) }));
    assert_findings(&old, &pair(&fields, "{y}:{x}"), &["allowed text-changed Pair"]);
    compat(&old, &plain, "text")
        .expect(0, &["text-changed", "Rust code that uses the generated types"]);
    assert_findings(&plain, &old, &[]);
    assert_findings(&old, &pair(&["x: u8", "z: u8"], "{x}:{z}"), &["unconfirmed renamed Pair.z"]);
}

#[test]
fn an_invalid_text_form_gives_no_second_error_for_a_default_that_uses_it() {
    for faulty in ["{hots}{port}{path}", "{port}{path}"] {
        let mut contract = read_json(fixture("addresses"));
        contract["types"]["Address"]["text"] = faulty.into();
        let run = Sandbox::with(&contract).run("check contract.json").expect(1, &[]);
        assert_eq!(run.stderr.matches("error:").count(), 1, "{}", run.stderr);
    }
}
