//! Tests what `compat` reports for changes to bounds, results, number types, aliases, enum values
//! and the rule for trailing bytes.

use serde_json::{Value, json};

use crate::evolution::{assert_findings, assert_witness_holds, compat, fails};
use crate::support::{choice, contract, envelope, record};

fn plain(shape: &str) -> Value {
    contract(shape, json!({}))
}

/// Asserts that `compat` reports exactly one finding, written in `expected` as
/// `severity rule old_to_new new_to_old`, and returns the finding.
///
/// A breaking finding must have an example message that both contracts decode as reported.
#[track_caller]
fn assert_one_finding(old: &Value, new: &Value, expected: &str) -> Value {
    let run = compat(old, new, "json");
    let mut report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    assert_eq!(report["findings"].as_array().unwrap().len(), 1, "{report:#}");
    let finding = report["findings"][0].take();
    let words =
        ["severity", "rule", "old_to_new", "new_to_old"].map(|key| finding[key].as_str().unwrap());
    assert_eq!(words.join(" "), expected, "{finding:#}");
    assert_eq!(run.status, i32::from(fails(expected)));
    let is_breaking = expected.starts_with("breaking");

    let witness = &finding["witness"];
    assert_eq!(witness.is_object(), is_breaking, "{finding:#}");
    for (side, contract) in [("old", old), ("new", new)].into_iter().filter(|_| is_breaking) {
        assert_ne!(witness["old"], witness["new"]);
        assert_witness_holds(contract, witness, side);
    }
    finding
}

#[test]
fn raising_a_bound_is_allowed_and_lowering_it_is_breaking() {
    for (low, high) in [
        ("string<4>", "string<5>"),
        ("string<200>", "string"),
        ("bytes<0>", "bytes<1>"),
        ("list<option<u16>, 3>", "list<option<u16>>"),
        ("map<string<2>, u8, 300>", "map<string<2>, u8, 301>"),
        ("set<u8, 255>", "set<u8>"),
        ("option<list<bytes<2>>>", "option<list<bytes<3>>>"),
    ] {
        assert_one_finding(&plain(low), &plain(high), "allowed bound-raised safe refused");
        let finding =
            assert_one_finding(&plain(high), &plain(low), "breaking bound-lowered refused safe");
        assert!(
            finding["witness"]["new"]["refuses"].as_str().unwrap().contains("exceeds the bound")
        );
    }
    assert_findings(
        &plain("list<string<4>, 2>"),
        &plain("list<string<3>, 3>"),
        &["breaking bound-lowered message", "allowed bound-raised message"],
    );
    // In a released envelope format, raising a bound is breaking, since that format's existing
    // readers would refuse the longer values.
    let hello = |shape| {
        envelope(
            "Hello",
            json!({ "current": 1 }),
            json!({ "Hello": record(&["format: u16", shape]) }),
        )
    };
    assert_one_finding(
        &hello("name: string<4>"),
        &hello("name: string<8>"),
        "breaking bound-raised safe refused",
    );
}

#[test]
fn aliases_and_constants_are_compared_by_what_they_resolve_to() {
    let named = |alias: &str, shape: &str, length: usize| {
        let mut named = contract(
            "Bag",
            json!({ "Bag": record(&[&format!("label: {alias}")]), alias: { "alias": shape } }),
        );
        named["constants"] = json!({ "N": length });
        named
    };
    let old = named("Label", "string<N>", 8);
    let written_out = contract("Bag", json!({ "Bag": record(&["label: string<8>"]) }));
    assert_findings(&written_out, &old, &[]);
    assert_findings(&old, &written_out, &["unconfirmed renamed Label", "allowed renamed N"]);
    assert_one_finding(&old, &named("Label", "string<N>", 9), "allowed bound-raised safe refused");
    let finding = assert_one_finding(
        &old,
        &named("Label", "string<N>", 7),
        "breaking bound-lowered refused safe",
    );
    assert_eq!(finding["message"], "`string<8>` is now `string<7>`");
    assert_one_finding(
        &named("Id", "array<u8, N>", 2),
        &named("Id", "array<u8, N>", 3),
        "breaking shape-changed misread misread",
    );
    assert_one_finding(
        &named("Id", "u8", 2),
        &named("Id", "i8", 2),
        "breaking shape-changed misread misread",
    );
    assert_one_finding(
        &named("Id", "u8", 2),
        &named("Id", "u8", 3),
        "allowed value-changed safe safe",
    );

    // A tuple has no field names, so only the aliases show that its elements were swapped.
    let size =
        |shape| contract(shape, json!({ "Width": { "alias": "u8" }, "Height": { "alias": "u8" } }));
    compat(&size("tuple<Width, Height>"), &size("tuple<Height, Width>"), "text")
        .expect(1, &["breaking[field-moved]", "as `Height`"]);
    assert_findings(&plain("tuple<u8, u8>"), &size("tuple<Width, Height>"), &[]);

    // Both payloads have the shape `usize`, but the contract `own` defines its own type of that
    // name, which holds a string.
    let own = contract("usize", json!({ "usize": { "tuple": ["string"] } }));
    compat(&plain("usize"), &own, "text").expect(1, &["shape-changed"]);
}

#[test]
fn shapes_are_compared_by_both_their_encoding_and_their_range_of_values() {
    for (old, new, expected) in [
        ("u32", "u32le", "breaking shape-changed misread misread"),
        ("u32le", "u32be", "breaking shape-changed misread misread"),
        ("u16le", "u32le", "breaking shape-changed misread misread"),
        ("u8", "nonzero<u8>", "breaking shape-changed refused safe"),
        ("nonzero<i16be>", "i16be", "breaking shape-changed safe refused"),
        ("u32", "usize", "breaking shape-changed safe refused"),
        ("u64", "usize", "allowed reshaped refused safe"),
        ("isize", "i64", "allowed reshaped safe refused"),
        ("char", "string<4>", "breaking shape-changed safe refused"),
        ("char", "string<1>", "breaking shape-changed misread misread"),
        ("list<u16>", "set<u16>", "breaking shape-changed misread misread"),
        ("list<tuple<u16, string>>", "set<u16, 16>", "breaking shape-changed misread misread"),
        ("set<u8>", "bytes", "breaking shape-changed misread misread"),
        ("set<u16>", "list<u16, 1>", "breaking shape-changed misread misread"),
    ] {
        assert_one_finding(&plain(old), &plain(new), expected);
    }
}

#[test]
fn an_equivalent_enum_or_struct_may_become_a_result_or_a_unit() {
    let made = |variants: &[&str]| contract("Reply", json!({ "Reply": choice(variants) }));
    let result = plain("result<u16, string>");
    assert_one_finding(
        &made(&["Ok: u16", "Err: string"]),
        &result,
        "unconfirmed renamed safe safe",
    );
    assert_one_finding(&result, &made(&["Ok: u16", "Err: string"]), "allowed reshaped safe safe");
    compat(&made(&["Done", "Failed: u8"]), &plain("result<unit, u8>"), "text")
        .expect(1, &["unconfirmed[renamed] message::Ok: it was called `Done`"]);
    compat(&result, &made(&["Ok: u16", "Err: string", "Busy"]), "text")
        .expect(0, &["variant-added"]);
    for (old, rule) in [
        (made(&["Err: u16", "Ok: string"]), "breaking[variant-moved]"),
        (made(&["Ok: u16", "Err: string", "Busy"]), "breaking[variant-removed]"),
        (made(&["Ok: u8", "Err: string"]), "breaking[shape-changed] message::Ok"),
        (plain("result<string, u16>"), "breaking[shape-changed] message::Err"),
    ] {
        compat(&old, &result, "text").expect(1, &[rule, "witness"]);
    }
    let nothing = |def| contract("Nothing", json!({ "Nothing": def }));
    assert_one_finding(
        &nothing(json!({ "struct": [] })),
        &plain("unit"),
        "allowed reshaped safe safe",
    );
    compat(&nothing(json!({ "struct": [] })), &nothing(json!({ "unit": true })), "text")
        .expect(0, &[]);
}

fn enum_with_values(repr: &str, tag: &str, variants: &[(&str, i32)]) -> Value {
    let variants = variants.iter().enumerate();
    let variants = variants
        .map(|(index, (name, value))| json!({ "index": index, "name": name, "value": value }));
    contract(
        "Code",
        json!({ "Code": { "repr": repr, "tag": tag, "enum": variants.collect::<Vec<_>>() } }),
    )
}

#[test]
fn changing_an_enum_value_that_is_not_on_the_wire_is_allowed_but_reported() {
    let old = enum_with_values("u8", "index", &[("One", 1), ("Many", 24)]);
    let finding = assert_one_finding(
        &old,
        &enum_with_values("u8", "index", &[("One", 1), ("Many", 6)]),
        "allowed value-changed safe safe",
    );
    assert_eq!((&finding["path"], &finding["breaks_rust"]), (&json!("Code::Many"), &json!(true)));
    assert_one_finding(
        &old,
        &enum_with_values("u16", "index", &[("One", 1), ("Many", 24)]),
        "allowed value-changed safe safe",
    );
    assert_findings(
        &old,
        &contract("Code", json!({ "Code": choice(&["One", "Many"]) })),
        &[
            "allowed value-changed Code",
            "allowed value-changed Code::One",
            "allowed value-changed Code::Many",
        ],
    );
}

#[test]
fn variants_of_an_enum_tagged_by_value_are_matched_by_value() {
    let by_value = |repr, variants: &[_]| enum_with_values(repr, "value", variants);
    let old = by_value("u8", &[("Low", 5), ("High", 200)]);
    assert_findings(&old, &by_value("u8", &[("High", 200), ("Low", 5)]), &[]);
    for (new, expected) in [
        (
            by_value("u8", &[("Low", 5), ("Mid", 9), ("High", 200)]),
            "allowed variant-added safe refused",
        ),
        (by_value("u8", &[("Low", 5), ("Top", 200)]), "unconfirmed renamed safe safe"),
        (by_value("u8", &[("High", 200)]), "breaking variant-removed refused safe"),
        (by_value("u8", &[("Low", 6), ("High", 200)]), "breaking variant-moved misread misread"),
        (by_value("u8", &[("Low", 200), ("High", 5)]), "breaking variant-moved misread misread"),
        (by_value("u16", &[("Low", 5), ("High", 200)]), "breaking shape-changed misread misread"),
        (
            enum_with_values("u8", "index", &[("Low", 5), ("High", 200)]),
            "breaking shape-changed misread misread",
        ),
    ] {
        assert_one_finding(&old, &new, expected);
    }
    let counted = [("Off", 0), ("On", 1)];
    assert_one_finding(
        &enum_with_values("u8", "index", &counted),
        &by_value("u8", &counted),
        "allowed reshaped safe safe",
    );
    assert_one_finding(
        &by_value("u8", &counted),
        &by_value("u32", &counted),
        "allowed value-changed safe safe",
    );
}

#[test]
fn results_and_enums_tagged_by_value_are_compared_in_every_released_format() {
    let hello = |shape: &str, mut types: Value| {
        types["Hello"] = record(&["format: u16", &format!("it: {shape}")]);
        envelope("Hello", json!({ "current": 3, "oldest": 1 }), types)
    };
    let codes = |second: (&str, u8), third: (&str, u8)| {
        let variant = |index, (name, value): (&str, u8)| json!({ "index": index, "name": name, "value": value, "added_in": index + 1 });
        let variants = [variant(0, ("A", 1)), variant(1, second), variant(2, third)];
        hello("Code", json!({ "Code": { "repr": "u8", "tag": "value", "enum": variants } }))
    };
    compat(&codes(("B", 2), ("C", 3)), &codes(("C", 3), ("B", 2)), "text")
        .expect(1, &["variant-removed"]);

    let data = |shape| json!({ "struct": [{ "name": "id", "type": "u8" }, { "name": "late", "type": shape, "added_in": 3 }] });
    let old = hello("result<Data, u8>", json!({ "Data": data("u8") }));
    let new = |shape| {
        hello("Reply", json!({ "Reply": choice(&["Ok: Data", "Err: u8"]), "Data": data(shape) }))
    };
    compat(&old, &new("u8"), "text").expect(0, &[]);
    compat(&old, &new("i16"), "text").expect(1, &["Data.late"]);
}

#[test]
fn defaults_are_compared_by_their_encoded_value() {
    let filled = |tag: &str, variants: &[(&str, i32)], field: Value| {
        let mut types = enum_with_values("u8", tag, variants)["types"].take();
        types["Hello"] = json!({ "struct": [{ "name": "format", "type": "u16" }, field] });
        envelope("Hello", json!({ "current": 2, "oldest": 1 }), types)
    };
    let implied = json!({ "name": "code", "type": "Code", "added_in": 2 });
    let written = |shape, default| json!({ "name": "code", "type": shape, "added_in": 2, "default": default });
    let ordered = &[("A", 1), ("B", 2)][..];
    let reordered = &[("B", 2), ("A", 1)][..];
    let by_value = |variants, field: &Value| filled("value", variants, field.clone());
    let a = written("Code", json!("A"));
    let b = written("Code", json!("B"));

    assert_findings(&by_value(ordered, &a), &by_value(reordered, &a), &[]);
    for (old, new) in [
        (by_value(ordered, &implied), by_value(reordered, &implied)),
        (by_value(ordered, &a), by_value(reordered, &b)),
        // The default changes from `B` to `C`. Each is the second variant of its enum, so comparing
        // positions would miss the change.
        (
            by_value(&[("A", 1), ("B", 2), ("C", 3)], &written("Code", json!("B"))),
            by_value(&[("B", 2), ("C", 3)], &written("Code", json!("C"))),
        ),
    ] {
        compat(&old, &new, "text").expect(1, &["breaking[default-changed] Hello.code"]);
    }
    let both = written("set<Code>", json!(["A", "B"]));
    let sorted_otherwise = filled("index", &[("A", 3), ("B", 2)], both.clone());
    assert_one_finding(
        &filled("index", ordered, both),
        &sorted_otherwise,
        "allowed value-changed safe safe",
    );
}

#[test]
fn findings_and_witnesses_respect_the_rule_for_trailing_bytes() {
    let with = |trailing: &str, shape: &str, fields: &[&str]| {
        let mut with = contract(shape, json!({ "Bag": record(fields) }));
        with["payloads"]["message"]["trailing"] = trailing.into();
        with
    };
    let short = &["a: u8"][..];
    let long = &["a: u8", "b: u16"][..];
    assert_one_finding(
        &with("refuse", "Bag", short),
        &with("ignore", "Bag", short),
        "allowed trailing-changed safe safe",
    );
    let finding = assert_one_finding(
        &with("ignore", "Bag", short),
        &with("refuse", "Bag", short),
        "breaking trailing-changed refused safe",
    );
    assert_eq!(finding["witness"]["hex"], "0000");

    for shape in ["Bag", "tuple<string, option<Bag>>", "result<u8, Bag>"] {
        let short = with("ignore", shape, short);
        let long = with("ignore", shape, long);
        let finding = assert_one_finding(&short, &long, "breaking field-added misread safe");
        assert!(finding["witness"]["new"]["refuses"].as_str().unwrap().contains("unexpected end"));
        assert_one_finding(&long, &short, "breaking field-removed safe misread");
    }
    // The old contract refuses trailing bytes, so its writers never send any that the new reader
    // could misread as the added field.
    let run = compat(&with("refuse", "Bag", short), &with("ignore", "Bag", long), "json");
    let added = &serde_json::from_str::<Value>(&run.stdout).unwrap()["findings"][0];
    assert_eq!([&added["old_to_new"], &added["new_to_old"]], ["refused", "refused"]);

    // In these shapes, more data can follow the new field, so ignoring trailing bytes does not
    // help.
    for shape in ["list<Bag>", "tuple<Bag, u8>", "array<Bag, 2>", "result<Bag, tuple<Bag, u8>>"] {
        assert_one_finding(
            &with("ignore", shape, short),
            &with("ignore", shape, long),
            "breaking field-added misread misread",
        );
    }
    let inserted = with("ignore", "Bag", &["b: u16", "a: u8"]);
    assert_one_finding(
        &with("ignore", "Bag", short),
        &inserted,
        "breaking field-added misread misread",
    );

    // A reader of `a: u8` leaves one byte of an old `a: u16le` unread. The finding should mention
    // that trailing byte only if the payload has `"trailing": "refuse"`.
    let narrowed = |trailing| {
        let old = with(trailing, "Bag", &["a: u16le"]);
        let new = with(trailing, "Bag", &["a: u8"]);
        assert_one_finding(&old, &new, "breaking shape-changed misread misread").to_string()
    };
    assert!(
        narrowed("refuse").contains("trailing byte")
            && !narrowed("ignore").contains("trailing byte")
    );
}

#[test]
fn an_allowed_change_says_when_rust_may_refuse_old_messages_on_its_memory_limit() {
    let raised = assert_one_finding(
        &plain("list<string<16>>"),
        &plain("list<string<4096>>"),
        "allowed bound-raised refused refused",
    );
    assert!(
        raised["message"]
            .as_str()
            .unwrap()
            .contains("about 66 KB or more may exceed the memory limit"),
        "{raised}"
    );
    // A bounded list, or a value in no list, cannot reach the limit.
    for [old, new] in
        [["list<string<16>, 4>", "list<string<4096>, 4>"], ["string<16>", "string<4096>"]]
    {
        assert_one_finding(&plain(old), &plain(new), "allowed bound-raised safe refused");
    }

    let of = |variants| contract("list<Item>", json!({ "Item": choice(variants) }));
    assert_one_finding(
        &of(&["A"]),
        &of(&["A", "B: bytes<4096>"]),
        "allowed variant-added refused refused",
    );
    assert_one_finding(
        &of(&["A: u64"]),
        &of(&["A: u64", "B: u8"]),
        "allowed variant-added safe refused",
    );

    let of = |current: u8, fields: Value| {
        let types = json!({ "Hello": record(&["format: u16", "items: list<Item>"]), "Item": { "struct": fields } });
        envelope("Hello", json!({ "current": current, "oldest": 1 }), types)
    };
    let id = json!({ "name": "id", "type": "u8" });
    let note = json!({ "name": "note", "type": "string<4096>", "added_in": 2 });
    assert_one_finding(
        &of(1, json!([id])),
        &of(2, json!([id, note])),
        "allowed format-added refused refused",
    );
}
