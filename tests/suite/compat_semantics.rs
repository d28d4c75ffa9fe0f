//! Tests `compat` on changes that keep a message's bytes but alter its meaning: changed defaults
//! and deeper nesting.

use serde_json::{Value, json};

use crate::evolution::{assert_findings, compat, edited};
use crate::support::{Sandbox, choice, contract, envelope, record};

/// Returns an envelope that reads formats 1 and 2, whose struct has `fields` after its format
/// version.
fn hello(fields: Value, mut types: Value) -> Value {
    let version = json!({ "name": "format", "type": "u16" });
    types["Hello"] = json!({ "struct": ([&[version], &fields.as_array().unwrap()[..]].concat()) });
    envelope("Hello", json!({ "current": 2, "oldest": 1 }), types)
}

#[test]
fn changing_a_default_that_a_released_format_uses_is_breaking() {
    let old = hello(
        json!([
            { "name": "fog", "type": "bool", "added_in": 2 },
            { "name": "gone", "type": "u8", "removed_in": 2 },
            { "name": "sky", "type": "Sky", "added_in": 2 },
            { "name": "plain", "type": "u8", "optional": true, "default": 1 },
        ]),
        json!({ "Sky": record(&["mode: Mode"]), "Mode": choice(&["Day", "Night"]) }),
    );
    let with = |pointer: &str, default: Value| {
        let mut new = old.clone();
        new["types"].pointer_mut(pointer).unwrap()["default"] = default;
        new
    };
    let fog = with("/Hello/struct/1", json!(true));
    assert_findings(&old, &fog, &["breaking default-changed Hello.fog"]);
    compat(&old, &fog, "text").expect(1, &["witness: 01", "old reads fog = false", "fog = true"]);
    assert_findings(
        &old,
        &with("/Hello/struct/2", json!(9)),
        &["breaking default-changed Hello.gone"],
    );
    assert_findings(&old, &with("/Mode", json!("Night")), &["breaking default-changed Hello.sky"]);
    assert_findings(
        &old,
        &with("/Hello/struct/1", json!(false)),
        &["allowed default-changed Hello.fog"],
    );
    assert_findings(
        &old,
        &with("/Hello/struct/4", json!(2)),
        &["allowed default-changed Hello.plain"],
    );

    // The field `fog` was added in envelope format 2. Once 2 is the oldest supported format, every
    // message contains `fog` and no decoder uses its default, so the default may change.
    let newer = |contract| edited(contract, "/payloads/message/envelope/oldest", json!(2));
    assert_findings(&newer(&old), &newer(&fog), &["allowed default-changed Hello.fog"]);
}

#[test]
fn regrouping_fields_is_allowed_only_if_their_defaults_stay_the_same() {
    let marked = |name: &str, default: u8| json!({ "name": name, "type": "u8", "added_in": 2, "default": default });
    let old = hello(json!([marked("x", 1), marked("y", 2)]), json!({}));
    for (y, status) in [(2, 0), (3, 1)] {
        let group =
            json!([{ "name": "at", "type": "Pos", "added_in": 2, "default": { "x": 1, "y": y } }]);
        let new = hello(group, json!({ "Pos": record(&["x: u8", "y: u8"]) }));
        let run = compat(&old, &new, "text").expect(status, &[]);
        assert_eq!(run.stdout.contains("breaking[default-changed] Hello.at"), status == 1);
    }
}

#[test]
fn a_released_format_cannot_give_its_bytes_to_another_field() {
    let whole = hello(json!([{ "name": "percent", "type": "u8" }]), json!({}));
    let split = json!([
        { "name": "percent", "type": "u8", "removed_in": 2 },
        { "name": "level", "type": "u8", "added_in": 2 },
    ]);
    let split = hello(split, json!({}));
    assert_findings(
        &whole,
        &split,
        &["breaking field-removed Hello.percent", "breaking field-added Hello.level"],
    );
    compat(&split, &whole, "text").expect(1, &["field-removed] Hello.level"]);
}

#[test]
fn an_allowed_depth_change_does_not_hide_a_new_wrapper_on_a_long_cycle() {
    let of = |last: &str, order: &[&str]| {
        let mut types = json!({ "W": { "tuple": ["C0"] }, "Order": choice(order), "O1": { "tuple": ["O2"] }, "O2": { "tuple": ["Order"] } });
        for at in 0..50 {
            let next = if at == 49 { last.into() } else { format!("C{}", at + 1) };
            types[format!("C{at}")] = choice(&["End", &format!("Next: {next}")]);
        }
        contract("O1", types)
    };
    compat(&of("C0", &["Show: C0"]), &of("W", &["Show: C0", "Again: O1"]), "text")
        .expect(1, &["breaking[depth-changed] C49::Next.0"]);
}

#[test]
fn a_change_that_affects_only_a_middle_format_is_found() {
    let of = |name: &str, added_in: u16| {
        let fields = json!([
            { "name": "part", "type": "option<Part>", "added_in": 2 },
            { "name": name, "type": "u8", "added_in": 3 },
        ]);
        let part = json!([{ "name": "x", "type": "u8" }, { "name": "y", "type": "u8", "added_in": added_in }]);
        edited(
            &hello(fields, json!({ "Part": { "struct": part } })),
            "/payloads/message/envelope/current",
            json!(3),
        )
    };
    assert_findings(
        &of("a", 1),
        &of("b", 3),
        &["breaking field-removed Part.y", "unconfirmed renamed Hello.b"],
    );
}

#[test]
fn a_wrapper_on_a_cycle_halves_the_depth_that_decodes() {
    let old = contract("L", json!({ "L": choice(&["End", "Next: L"]) }));
    let new = contract("L", json!({ "L": choice(&["End", "Next: W"]), "W": { "tuple": ["L"] } }));
    assert_findings(&old, &new, &["breaking depth-changed L::Next.0"]);
    let report: Value = serde_json::from_str(&compat(&old, &new, "json").stdout).unwrap();
    let hex = report["findings"][0]["witness"]["hex"].as_str().unwrap();
    for (contract, status) in [(&old, 0), (&new, 1)] {
        Sandbox::with(contract).pipe("decode contract.json message --hex", hex).expect(status, &[]);
    }
    assert_findings(&new, &old, &["unconfirmed renamed W", "allowed depth-changed L::Next.0"]);
    compat(&new, &old, "text").expect(1, &["new reader: safe", "old reader: sometimes refused"]);

    // Neither change below alters how deeply a message nests: the newtype `W` only moves within the
    // recursive cycle, which changes names, or is added outside it.
    let of = |inner: &str, list: &str, wrapped: &str| {
        let types = json!({ "L": choice(&["End", &format!("Next: {inner}")]), "M": { "tuple": [list] }, "W": { "tuple": [wrapped] } });
        contract("L", types)
    };
    let moved = compat(&of("W", "list<L>", "M"), &of("M", "list<W>", "L"), "text").expect(1, &[]);
    assert!(!moved.stdout.contains("breaking[depth-changed]"), "{}", moved.stdout);
    let outside = contract("W", json!({ "L": old["types"]["L"], "W": { "tuple": ["L"] } }));
    assert_findings(&old, &outside, &["allowed reshaped message"]);
}

#[test]
fn serde_json_can_parse_a_report_with_a_very_deep_witness() {
    let of = |inner: &str| {
        let types = json!({ "L": record(&[&format!("next: list<list<{inner}>>")]), "W": { "tuple": ["L"] } });
        contract("L", types)
    };
    assert_findings(&of("L"), &of("W"), &["breaking depth-changed L.next"]);
}

#[test]
fn a_type_that_becomes_recursive_costs_the_deepest_messages_one_level() {
    let of = |variants| {
        contract("Order", json!({ "Order": choice(variants), "L": choice(&["End", "Next: L"]) }))
    };
    assert_findings(
        &of(&["Show: L"]),
        &of(&["Show: L", "Batch: list<Order>"]),
        &["allowed depth-changed Order::Show.0", "allowed variant-added Order::Batch"],
    );
}

#[test]
fn members_that_take_no_bytes_may_be_added_removed_and_moved() {
    let of = |fields| contract("Body", json!({ "Body": record(fields), "Mark": record(&[]) }));
    let old = of(&["x: u8", "mark: Mark", "y: u8"]);
    for new in
        [of(&["x: u8", "y: u8"]), of(&["none: array<u64, 0>", "x: u8", "y: u8", "mark: Mark"])]
    {
        assert_findings(&old, &new, &["allowed reshaped Body"]);
        assert_findings(&new, &old, &["allowed reshaped Body"]);
    }
    assert_findings(&old, &of(&["mark: Mark", "x: u8", "y: u8"]), &[]);
    assert_findings(
        &old,
        &edited(&old, "/types/Mark", record(&["z: u8"])),
        &["breaking field-added Mark.z"],
    );
    compat(&old, &of(&["y: u8", "x: u8"]), "text").expect(1, &["field-moved"]);
}

#[test]
fn following_the_advice_on_a_shared_type_leaves_only_the_new_name_to_accept() {
    let with = |held: &str, types: Value| {
        let mut both = hello(json!([{ "name": "part", "type": held }]), types);
        both["payloads"]["other"] = contract("Part", json!({}))["payloads"]["message"].take();
        both
    };
    let raised =
        |contract: Value| edited(&contract, "/payloads/message/envelope/current", json!(3));
    let part = choice(&["A"]);
    let mut grown = choice(&["A", "B"]);
    let old = with("Part", json!({ "Part": part }));
    compat(&old, &with("Part", json!({ "Part": grown })), "text")
        .expect(1, &["Give the envelope its own copy"]);

    grown["enum"][1]["added_in"] = json!(3);
    Sandbox::with(&raised(with("Part", json!({ "Part": grown }))))
        .run("check contract.json")
        .expect(1, &["give the envelope its own copy of `Part`"]);
    let copied = raised(with("HelloPart", json!({ "Part": part, "HelloPart": grown })));
    assert_findings(
        &old,
        &copied,
        &["unconfirmed renamed Hello.part", "allowed format-added message"],
    );
}

#[test]
fn a_type_is_compared_in_all_its_formats_even_if_its_nearest_use_lacks_some() {
    let of = |default: u8| {
        let fields = json!([
            { "name": "near", "type": "list<Part>", "removed_in": 2 },
            { "name": "gap", "type": "array<u8, 8>" },
            { "name": "far", "type": "Part" },
        ]);
        let old = json!({ "name": "old", "type": "u8", "removed_in": 2, "default": default });
        hello(fields, json!({ "Part": { "struct": [{ "name": "id", "type": "u8" }, old] } }))
    };
    assert_findings(&of(0), &of(7), &["breaking default-changed Part.old"]);
}

#[test]
fn a_field_that_no_format_has_may_be_removed() {
    let of = |fields: &[&Value]| {
        let holder = json!([{ "name": "part", "type": "Part", "removed_in": 2 }]);
        hello(holder, json!({ "Part": { "struct": fields } }))
    };
    let id = json!({ "name": "id", "type": "u8" });
    let never_sent = json!({ "name": "late", "type": "u8", "added_in": 2 });
    assert_findings(&of(&[&id, &never_sent]), &of(&[&id]), &[]);
}
