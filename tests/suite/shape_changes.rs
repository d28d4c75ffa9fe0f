//! What `compat` says of bounds, results, numbers, aliases, the values of enums and trailing bytes.

use serde_json::{Value, json};

use crate::evolution::{assert_findings, assert_reads_as_said, compat};
use crate::support::{choice, contract, envelope, record};

fn plain(shape: &str) -> Value {
    contract(shape, json!({}))
}

/// Asserts that there is one finding, as `severity rule old_to_new new_to_old`, and returns it.
///
/// A breaking one must have a witness, which each side reads as the finding says.
#[track_caller]
fn only(old: &Value, new: &Value, expected: &str) -> Value {
    let run = compat(old, new, "json");
    let mut report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    assert_eq!(report["findings"].as_array().unwrap().len(), 1, "{report:#}");
    let finding = report["findings"][0].take();
    let words =
        ["severity", "rule", "old_to_new", "new_to_old"].map(|key| finding[key].as_str().unwrap());
    assert_eq!(words.join(" "), expected, "{finding:#}");
    assert_eq!(run.status, i32::from(expected.starts_with("breaking")));

    let witness = &finding["witness"];
    assert_eq!(witness.is_object(), run.status == 1, "{finding:#}");
    for (side, contract) in [("old", old), ("new", new)].into_iter().filter(|_| run.status == 1) {
        assert_ne!(witness["old"], witness["new"]);
        assert_reads_as_said(contract, witness, side);
    }
    finding
}

#[test]
fn a_bound_may_rise_and_not_fall() {
    for (low, high) in [
        ("string<4>", "string<5>"),
        ("string<200>", "string"),
        ("bytes<0>", "bytes<1>"),
        ("list<option<u16>, 3>", "list<option<u16>>"),
        ("map<string<2>, u8, 300>", "map<string<2>, u8, 301>"),
        ("set<u8, 255>", "set<u8>"),
        ("option<list<bytes<2>>>", "option<list<bytes<3>>>"),
    ] {
        only(&plain(low), &plain(high), "allowed bound-raised safe refused");
        let finding = only(&plain(high), &plain(low), "breaking bound-lowered refused safe");
        assert!(
            finding["witness"]["new"]["refuses"].as_str().unwrap().contains("exceeds the bound")
        );
    }
    assert_findings(
        &plain("list<string<4>, 2>"),
        &plain("list<string<3>, 3>"),
        &["breaking bound-lowered message", "allowed bound-raised message"],
    );
    // As with a new variant, a released format must keep to what its readers take.
    let hello = |shape| {
        envelope(
            "Hello",
            json!({ "current": 1 }),
            json!({ "Hello": record(&["format: u16", shape]) }),
        )
    };
    only(
        &hello("name: string<4>"),
        &hello("name: string<8>"),
        "breaking bound-raised safe refused",
    );
}

#[test]
fn aliases_and_constants_are_judged_by_what_they_stand_for() {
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
    assert_findings(&old, &written_out, &["allowed renamed Label", "allowed renamed N"]);
    only(&old, &named("Label", "string<N>", 9), "allowed bound-raised safe refused");
    let finding =
        only(&old, &named("Label", "string<N>", 7), "breaking bound-lowered refused safe");
    assert_eq!(finding["message"], "`string<8>` is now `string<7>`");
    only(
        &named("Id", "array<u8, N>", 2),
        &named("Id", "array<u8, N>", 3),
        "breaking shape-changed misread misread",
    );
    only(&named("Id", "u8", 2), &named("Id", "i8", 2), "breaking shape-changed misread misread");
    only(&named("Id", "u8", 2), &named("Id", "u8", 3), "allowed value-changed safe safe");

    // In a tuple, the aliases are all that says which is which.
    let size =
        |shape| contract(shape, json!({ "Width": { "alias": "u8" }, "Height": { "alias": "u8" } }));
    compat(&size("tuple<Width, Height>"), &size("tuple<Height, Width>"), "text")
        .expect(1, &["breaking[field-moved]", "as `Height, Width`"]);
    assert_findings(&plain("tuple<u8, u8>"), &size("tuple<Width, Height>"), &[]);

    // The word stays, but it now names a type.
    let own = contract("usize", json!({ "usize": { "tuple": ["string"] } }));
    compat(&plain("usize"), &own, "text").expect(1, &["shape-changed"]);
}

#[test]
fn integers_are_judged_by_their_bytes_and_their_values() {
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
    ] {
        only(&plain(old), &plain(new), expected);
    }
}

#[test]
fn a_hand_made_type_may_become_a_result_or_a_unit() {
    let made = |variants: &[&str]| contract("Reply", json!({ "Reply": choice(variants) }));
    let result = plain("result<u16, string>");
    only(&made(&["Ok: u16", "Err: string"]), &result, "allowed reshaped safe safe");
    only(&result, &made(&["Ok: u16", "Err: string"]), "allowed reshaped safe safe");
    compat(&made(&["Done", "Failed: u8"]), &plain("result<unit, u8>"), "text")
        .expect(0, &["renamed"]);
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
    only(&nothing(json!({ "struct": [] })), &plain("unit"), "allowed reshaped safe safe");
    compat(&nothing(json!({ "struct": [] })), &nothing(json!({ "unit": true })), "text")
        .expect(0, &[]);
}

fn valued(repr: &str, tag: &str, variants: &[(&str, i32)]) -> Value {
    let variants = variants.iter().enumerate();
    let variants = variants
        .map(|(index, (name, value))| json!({ "index": index, "name": name, "value": value }));
    contract(
        "Code",
        json!({ "Code": { "repr": repr, "tag": tag, "enum": variants.collect::<Vec<_>>() } }),
    )
}

#[test]
fn a_value_that_stays_off_the_wire_is_still_reported() {
    let old = valued("u8", "index", &[("One", 1), ("Many", 24)]);
    let finding = only(
        &old,
        &valued("u8", "index", &[("One", 1), ("Many", 6)]),
        "allowed value-changed safe safe",
    );
    assert_eq!((&finding["path"], &finding["breaks_rust"]), (&json!("Code::Many"), &json!(true)));
    only(
        &old,
        &valued("u16", "index", &[("One", 1), ("Many", 24)]),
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
fn an_enum_that_is_tagged_by_value_goes_by_its_values() {
    let by_value = |repr, variants: &[_]| valued(repr, "value", variants);
    let old = by_value("u8", &[("Low", 5), ("High", 200)]);
    assert_findings(&old, &by_value("u8", &[("High", 200), ("Low", 5)]), &[]);
    for (new, expected) in [
        (
            by_value("u8", &[("Low", 5), ("Mid", 9), ("High", 200)]),
            "allowed variant-added safe refused",
        ),
        (by_value("u8", &[("Low", 5), ("Top", 200)]), "allowed renamed safe safe"),
        (by_value("u8", &[("High", 200)]), "breaking variant-removed refused safe"),
        (by_value("u8", &[("Low", 6), ("High", 200)]), "breaking variant-moved misread misread"),
        (by_value("u8", &[("Low", 200), ("High", 5)]), "breaking variant-moved misread misread"),
        (by_value("u16", &[("Low", 5), ("High", 200)]), "breaking shape-changed misread misread"),
        (
            valued("u8", "index", &[("Low", 5), ("High", 200)]),
            "breaking shape-changed misread misread",
        ),
    ] {
        only(&old, &new, expected);
    }
    let counted = [("Off", 0), ("On", 1)];
    only(&valued("u8", "index", &counted), &by_value("u8", &counted), "allowed reshaped safe safe");
    only(&by_value("u8", &counted), &by_value("u32", &counted), "allowed value-changed safe safe");
}

#[test]
fn every_released_format_of_a_result_or_a_value_is_compared() {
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
    let old =
        hello("Reply", json!({ "Reply": choice(&["Ok: Data", "Err: u8"]), "Data": data("u8") }));
    compat(&old, &hello("result<Data, u8>", json!({ "Data": data("u8") })), "text").expect(0, &[]);
    compat(&old, &hello("result<Data, u8>", json!({ "Data": data("i16") })), "text")
        .expect(1, &["Data.late"]);
}

#[test]
fn a_default_is_known_by_what_the_wire_would_carry() {
    let filled = |tag: &str, variants: &[(&str, i32)], field: Value| {
        let mut types = valued("u8", tag, variants)["types"].take();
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
        // Both the index and the rank of the default stay as they were.
        (
            by_value(&[("A", 1), ("B", 2), ("C", 3)], &written("Code", json!("B"))),
            by_value(&[("B", 2), ("C", 3)], &written("Code", json!("C"))),
        ),
    ] {
        compat(&old, &new, "text").expect(1, &["breaking[default-changed] Hello.code"]);
    }
    let both = written("set<Code>", json!(["A", "B"]));
    let sorted_otherwise = filled("index", &[("A", 3), ("B", 2)], both.clone());
    only(&filled("index", ordered, both), &sorted_otherwise, "allowed value-changed safe safe");
}

#[test]
fn verdicts_and_witnesses_follow_trailing() {
    let with = |trailing: &str, shape: &str, fields: &[&str]| {
        let mut with = contract(shape, json!({ "Bag": record(fields) }));
        with["payloads"]["message"]["trailing"] = trailing.into();
        with
    };
    let short = &["a: u8"][..];
    let long = &["a: u8", "b: u16"][..];
    only(
        &with("refuse", "Bag", short),
        &with("ignore", "Bag", short),
        "allowed trailing-changed safe safe",
    );
    let finding = only(
        &with("ignore", "Bag", short),
        &with("refuse", "Bag", short),
        "breaking trailing-changed refused safe",
    );
    assert_eq!(finding["witness"]["hex"], "0000");

    for shape in ["Bag", "tuple<string, option<Bag>>", "result<u8, Bag>"] {
        let short = with("ignore", shape, short);
        let long = with("ignore", shape, long);
        let finding = only(&short, &long, "breaking field-added misread safe");
        assert!(finding["witness"]["new"]["refuses"].as_str().unwrap().contains("unexpected end"));
        only(&long, &short, "breaking field-removed safe misread");
    }
    // A side that refuses trailing bytes sends none, so nothing is taken for the new field.
    let run = compat(&with("refuse", "Bag", short), &with("ignore", "Bag", long), "json");
    let added = &serde_json::from_str::<Value>(&run.stdout).unwrap()["findings"][0];
    assert_eq!([&added["old_to_new"], &added["new_to_old"]], ["refused", "refused"]);

    // Something follows the new field, in some message.
    for shape in ["list<Bag>", "tuple<Bag, u8>", "array<Bag, 2>", "result<Bag, tuple<Bag, u8>>"] {
        only(
            &with("ignore", shape, short),
            &with("ignore", shape, long),
            "breaking field-added misread misread",
        );
    }
    let inserted = with("ignore", "Bag", &["b: u16", "a: u8"]);
    only(&with("ignore", "Bag", short), &inserted, "breaking field-added misread misread");

    // A narrower number leaves a byte over, which only a strict reader notices.
    let narrowed = |trailing| {
        let old = with(trailing, "Bag", &["a: u16le"]);
        let new = with(trailing, "Bag", &["a: u8"]);
        only(&old, &new, "breaking shape-changed misread misread").to_string()
    };
    assert!(
        narrowed("refuse").contains("trailing byte")
            && !narrowed("ignore").contains("trailing byte")
    );
}
