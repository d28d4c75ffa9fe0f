//! Tests the keys that a contract may leave out, and the hints for a newcomer's first mistakes.

use serde_json::{Value, json};

use crate::json_schema::is_valid;
use crate::support::{Sandbox, assert_one_error, choice, contract, entries, with_key};

fn short() -> Value {
    let types = json!({ "Lamp": { "enum": ["Off", { "name": "On", "tuple": ["u8"] }] } });
    with_key(&contract("Lamp", types), "/payloads/message", json!("Lamp"))
}

#[test]
fn the_short_forms_generate_the_same_files_as_the_long_ones() {
    let long = contract("Lamp", json!({ "Lamp": choice(&["Off", "On: u8"]) }));
    let long = with_key(&long, "/payloads/message/owner", Value::Null);
    assert!(is_valid(&short()));
    for language in ["rust", "typescript", "python", "c"] {
        let sandbox = Sandbox::with(&long);
        let generate = format!("generate contract.json --out out --lang {language}");
        sandbox.run(&generate).expect(0, &[]);
        assert!(entries(sandbox.path("out")).len() > 2);
        sandbox.write_json("contract.json", &short());
        sandbox.run(&format!("{generate} --check")).expect(0, &[]);
    }
}

#[test]
fn a_fault_in_a_short_form_is_located_and_the_schema_finds_it() {
    let record = json!([{ "name": "lux", "type": "f32" }]);
    let cases = [
        ("/payloads/message", json!("list<Lamp"), "expected `>`"),
        ("/payloads/message", json!({}), "is missing `shape`"),
        ("/payloads/message", json!({ "record": record }), r#"add `"class": "packed"`"#),
        ("/payloads/message", json!({ "described_by": "UTF-8" }), r#"add `"class": "opaque"`"#),
        ("/types/Lamp/enum/0", json!("O f"), "invalid name `O f`"),
        ("/types/Lamp/enum/1/index", json!(2), "has index 2, but its position in the list is 1"),
    ];
    for (pointer, value, phrase) in cases {
        let faulty = with_key(&short(), pointer, value);
        assert_one_error(&faulty, phrase);
        assert!(!is_valid(&faulty), "{faulty}");
    }
}

#[test]
fn a_number_from_another_language_gets_a_hint() {
    let hints = [
        ("float", "write `f32` or `f64`"),
        ("Double", "write `f64`"),
        ("float32", "write `f32`"),
        ("uint64", "write `u64`"),
        ("int16_t", "write `i16`"),
        ("int", "as in `i32` or `u8`"),
        ("boolean", "write `bool`"),
    ];
    hints.into_iter().for_each(|(shape, hint)| assert_one_error(&contract(shape, json!({})), hint));
}

#[test]
fn a_missing_key_gets_an_example_that_mends_it() {
    for key in ["format", "version", "track", "payloads"] {
        let mut faulty = contract("u8", json!({}));
        faulty.as_object_mut().unwrap().remove(key);
        let run = Sandbox::with(&faulty).run("check contract.json").expect(1, &["missing key"]);
        let example =
            run.stderr.split_once("add it, as in `").unwrap().1.split('`').next().unwrap();
        let example: Value = serde_json::from_str(&format!("{{{example}}}")).unwrap();
        faulty[key] = example[key].clone();
        Sandbox::with(&faulty).run("check contract.json").expect(0, &[]);
    }
}

#[test]
fn init_writes_the_short_forms() {
    let sandbox = Sandbox::new();
    sandbox.run("init .").expect(0, &[]);
    let text = sandbox.read("contract.json");
    assert!(
        ["class", "owner", "versioning", "index"].iter().all(|key| !text.contains(key)),
        "{text}"
    );
    assert!(is_valid(&serde_json::from_str(&text).unwrap()));
}
