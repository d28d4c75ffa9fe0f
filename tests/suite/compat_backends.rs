//! Tests which languages' code `compat` says may need an edit.

use serde_json::{Value, json};

use crate::evolution::{compat, edited};
use crate::support::{choice, contract, envelope, record};

/// Asserts which of `rust`, `typescript`, `python` and `c` the only finding names.
#[track_caller]
fn assert_edits(old: &Value, new: &Value, expected: &str) {
    let report: Value = serde_json::from_str(&compat(old, new, "json").stdout).unwrap();
    let [finding] = &report["findings"].as_array().unwrap()[..] else { panic!("{report:#}") };
    let languages = ["rust", "typescript", "python", "c"].into_iter();
    let languages = languages.filter(|it| finding[format!("breaks_{it}")].as_bool().unwrap());
    assert_eq!(languages.collect::<Vec<_>>().join(" "), expected, "{finding:#}");
}

fn body(fields: &[&str]) -> Value {
    contract("Body", json!({ "Body": record(fields), "Id": { "tuple": ["u32"] } }))
}

#[test]
fn a_new_shape_needs_an_edit_only_where_its_type_differs() {
    for (old, new, expected) in [
        ("bytes", "list<u8>", ""),
        ("u32", "u32le", ""),
        ("u16", "u32", "rust c"),
        ("u32", "Id", "rust c"),
        ("option<u32>", "option<Id>", "rust c"),
        ("string<4>", "string<8>", "rust c"),
        ("list<u16, 4>", "list<u16>", "rust c"),
        ("u32", "u64", "rust typescript c"),
        ("u64", "u128", "rust c"),
        ("set<u32>", "set<u16>", "rust c"),
        ("set<u64>", "set<u128>", "rust typescript c"),
        ("u32", "f32", "rust python c"),
        ("u32", "string", "rust typescript python c"),
    ] {
        assert_edits(&body(&[&format!("a: {old}")]), &body(&[&format!("a: {new}")]), expected);
    }
}

#[test]
fn a_fixed_width_integer_needs_an_edit_where_an_alias_gives_it_another_rust_type() {
    let with = |field: &str, alias: &str| {
        let types = json!({ "Body": record(&[field, "b: Stamp"]), "Stamp": { "alias": alias } });
        contract("Body", types)
    };
    let names_rust = |old: Value, new: Value| {
        let report: Value = serde_json::from_str(&compat(&old, &new, "json").stdout).unwrap();
        report["findings"].as_array().unwrap().iter().any(|finding| finding["breaks_rust"] == true)
    };
    assert!(names_rust(with("a: u32", "u32le"), with("a: Stamp", "u32le")));
    assert!(names_rust(with("a: u8", "u32le"), with("a: u8", "u32be")));
    assert!(!names_rust(with("a: u32", "u32"), with("a: Stamp", "u32")));
}

#[test]
fn a_new_name_needs_an_edit_only_where_its_identifier_differs() {
    let old = body(&["user_id: u8"]);
    assert_edits(&old, &body(&["userId: u8"]), "typescript");
    let mut new = body(&["owner: u8"]);
    assert_edits(&old, &new, "rust typescript python c");
    new["rust"] = json!({ "types": { "Body": { "fields": { "owner": { "name": "user_id" } } } } });
    assert_edits(&old, &new, "typescript python c");
}

#[test]
fn a_respelled_flag_needs_an_edit_only_where_its_constant_differs() {
    let with = |name: &str| {
        let flags = json!({ "repr": "u8", "flags": [{ "name": name, "bit": 0 }] });
        contract("Alarms", json!({ "Alarms": flags }))
    };
    assert_edits(&with("OverTemp"), &with("over-temp"), "");
    assert_edits(&with("Heat"), &with("HEAT"), "typescript python c");
    assert_edits(&with("Overtemp"), &with("OverTemp"), "rust typescript python c");
}

#[test]
fn new_or_reordered_fields_need_an_edit_where_code_must_list_them() {
    assert_edits(&body(&["x: u8", "y: u8"]), &body(&["y: u8", "x: u8"]), "rust python c");
    let old =
        envelope("Body", json!({ "current": 1 }), json!({ "Body": record(&["format: u16"]) }));
    for (optional, expected) in [(true, "rust c"), (false, "rust typescript python c")] {
        let mut new =
            edited(&old, "/payloads/message/envelope", json!({ "current": 2, "oldest": 1 }));
        let field = json!({ "name": "a", "type": "u8", "added_in": 2, "optional": optional });
        new["types"]["Body"]["struct"].as_array_mut().unwrap().push(field);
        assert_edits(&old, &new, expected);
    }
}

#[test]
fn a_new_variant_follows_the_rust_options() {
    let of = |variants, options: &Value| {
        let mut contract = contract("Any", json!({ "Any": choice(variants) }));
        contract["rust"] = options.clone();
        contract["rust"]["attributes"] = json!(["#[non_exhaustive]"]);
        contract
    };
    // A second string variant takes away `From<&str>`, unless there was none or it was chosen.
    for (options, expected) in [
        (json!({}), "rust typescript python c"),
        (json!({ "builders": false }), "typescript python c"),
        (
            json!({ "types": { "Any": { "variants": { "A": { "from_str": true } } } } }),
            "typescript python c",
        ),
    ] {
        assert_edits(
            &of(&["A: string"], &options),
            &of(&["A: string", "B: string"], &options),
            expected,
        );
    }
}
