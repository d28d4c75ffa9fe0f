//! Tests `compat` on edits that keep the bytes, where only the names say what a value means.

use serde_json::{Value, json};

use crate::evolution::{assert_findings, compat};
use crate::support::{choice, contract, envelope, record};

/// Returns a contract whose payload has `shape`, with `types` beside a few that many tests use.
fn with_types(shape: &str, mut types: Value) -> Value {
    let common = json!({
        "Room": { "tuple": ["u8"] }, "Seat": { "tuple": ["u8"] }, "Pos": record(&["x: u8", "y: u8"]),
        "Celsius": { "alias": "i16" }, "Kelvin": { "alias": "i16" },
    });
    for (name, def) in common.as_object().unwrap() {
        types.as_object_mut().unwrap().entry(name).or_insert(def.clone());
    }
    contract(shape, types)
}

fn shape(shape: &str) -> Value {
    with_types(shape, json!({}))
}

fn body(fields: &[&str]) -> Value {
    with_types("Body", json!({ "Body": record(fields) }))
}

/// Like [`body`], with the struct `Inner` of the fields `inner`.
fn nested(fields: &[&str], inner: &[&str]) -> Value {
    with_types("Body", json!({ "Body": record(fields), "Inner": record(inner) }))
}

fn variants(variants: &[&str]) -> Value {
    with_types("Ask", json!({ "Ask": choice(variants) }))
}

/// Asserts the severity of the most serious finding, and the exit status that goes with it.
#[track_caller]
fn assert_severity(old: &Value, new: &Value, severity: &str) {
    let run = compat(old, new, "json").expect(i32::from(severity != "allowed"), &[]);
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(report["findings"][0]["severity"], severity, "{report:#}");
    assert_eq!(report["findings"][0]["witness"].is_object(), severity == "breaking", "{report:#}");
}

#[test]
fn a_name_that_goes_to_another_value_of_the_message_is_breaking() {
    for (old, new) in [
        (
            nested(&["a: u8", "inner: Inner"], &["b: u8", "c: u8"]),
            nested(&["b: u8", "inner: Inner"], &["a: u8", "c: u8"]),
        ),
        (
            nested(&["a: u8", "more: list<Inner>"], &["b: u8"]),
            nested(&["b: u8", "more: list<Inner>"], &["a: u8"]),
        ),
        (body(&["a: Room", "b: Seat"]), body(&["a: Seat", "b: Room"])),
        (body(&["a: list<Room>", "b: option<Seat>"]), body(&["a: list<Seat>", "b: option<Room>"])),
        (body(&["a_b: u8", "ab: u8"]), body(&["ab: u8", "a_b: u8"])),
        (shape("tuple<Room, Seat, u8>"), shape("tuple<tuple<Seat, Room>, u8>")),
        (shape("map<Celsius, Kelvin>"), shape("map<Kelvin, Celsius>")),
        (variants(&["A: Celsius", "B: Kelvin"]), variants(&["A: Kelvin", "B: Celsius"])),
        (variants(&["Mb", "MB"]), variants(&["MB", "Mb"])),
    ] {
        assert_severity(&old, &new, "breaking");
        assert_severity(&new, &old, "breaking");
    }
}

#[test]
fn a_name_that_goes_to_a_field_of_a_new_format_is_breaking() {
    let of = |current: u8, fields: &[Value]| {
        let fields = [&[json!({ "name": "format", "type": "u16" })], fields].concat();
        envelope(
            "Body",
            json!({ "current": current, "oldest": 1 }),
            json!({ "Body": { "struct": fields } }),
        )
    };
    let removed = |name| json!({ "name": name, "type": "u8", "removed_in": 2 });
    let added = |name| json!({ "name": name, "type": "u8", "added_in": 2 });
    let first = of(1, &[json!({ "name": "lo", "type": "u8" })]);
    assert_severity(&first, &of(2, &[removed("old_lo"), added("lo")]), "breaking");
    assert_severity(&first, &of(2, &[removed("old_lo"), added("hi")]), "unconfirmed");
    assert_severity(&first, &of(2, &[removed("lo"), added("hi")]), "allowed");

    let mut grouped =
        of(2, &[json!({ "name": "old", "type": "Old", "removed_in": 2 }), added("lo")]);
    grouped["types"]["Old"] = record(&["lo: u8"]);
    compat(&first, &grouped, "text").expect(1, &["breaking[field-moved] Body.lo"]);

    let second = of(2, &[removed("a"), added("b")]);
    assert_severity(&second, &of(2, &[removed("b"), added("a")]), "breaking");
    // No format has both fields, so their order in the contract changes no bytes.
    assert_findings(&second, &of(2, &[added("b"), removed("a")]), &[]);
}

#[test]
fn changing_an_arrays_dimensions_is_breaking() {
    for (old, new) in [
        (shape("array<u8, 4>"), shape("array<array<u8, 2>, 2>")),
        (shape("array<u8, 4>"), shape("tuple<array<u8, 2>, array<u8, 2>>")),
        (
            shape("tuple<array<u8, 16>, array<u8, 12>>"),
            shape("tuple<array<u8, 12>, array<u8, 16>>"),
        ),
        (shape("tuple<u8, array<u8, 2>, u8>"), shape("tuple<array<u8, 2>, array<u8, 2>>")),
        (shape("array<Pos, 2>"), body(&["x: array<u8, 2>", "y: array<u8, 2>"])),
        (
            body(&["a: array<u8, 3>", "b: array<u8, 1>"]),
            body(&["a: array<u8, 2>", "b: array<u8, 2>"]),
        ),
    ] {
        assert_severity(&old, &new, "breaking");
        assert_severity(&new, &old, "breaking");
    }
}

#[test]
fn values_may_not_shift_under_the_same_names() {
    let of = |shape| {
        with_types(
            shape,
            json!({ "Two": { "tuple": ["u8", "u8"] }, "Held": record(&["both: tuple<u8, u8>"]) }),
        )
    };
    assert_severity(&of("tuple<u8, Two, u8>"), &of("tuple<Two, Two>"), "breaking");
    assert_severity(&of("tuple<u8, Held, u8>"), &of("tuple<Held, Held>"), "breaking");
}

#[test]
fn gaining_a_name_is_allowed_and_losing_it_again_is_unconfirmed() {
    for (fewer, more) in [
        (body(&["a: u8"]), body(&["a: Room"])),
        (body(&["a: list<u8>"]), body(&["a: list<Room>"])),
        (shape("tuple<u8, u8>"), shape("Pos")),
        (shape("tuple<u8, u8>"), shape("array<u8, 2>")),
        (body(&["id: u8", "x: u8", "y: u8"]), body(&["id: u8", "pos: Pos"])),
        (
            nested(&["inner: Inner", "b: u8"], &["a: u8"]),
            nested(&["inner: Inner"], &["a: u8", "b: u8"]),
        ),
    ] {
        assert_severity(&fewer, &more, "allowed");
        assert_severity(&more, &fewer, "unconfirmed");
    }
}

#[test]
fn any_other_new_name_is_unconfirmed_whatever_words_it_shares_with_the_old_one() {
    for (old, new) in [
        (body(&["min_x: u8", "max_x: u8"]), body(&["min_px: u8", "max_px: u8"])),
        (body(&["min_x: u8", "max_x: u8"]), body(&["max_px: u8", "min_px: u8"])),
        (body(&["pos_x: u8", "pos_y: u8"]), body(&["pos: Pos"])),
        (body(&["a: Room", "b: Seat"]), body(&["a: Seat", "b: Seat"])),
        (shape("Celsius"), shape("Kelvin")),
        (variants(&["ReadOnly", "WriteOnly"]), variants(&["Read", "Write"])),
        // Another value has the name `x`, but it had that before.
        (body(&["x: u8", "pos: Pos"]), body(&["left: u8", "pos: Pos"])),
    ] {
        assert_severity(&old, &new, "unconfirmed");
    }
}

#[test]
fn a_swap_between_two_payloads_is_unconfirmed() {
    let two = |first: &str, second: &str| {
        let mut both = shape(first);
        both["payloads"]["other"] = shape(second)["payloads"]["message"].take();
        both
    };
    let findings = ["unconfirmed renamed message", "unconfirmed renamed other"];
    assert_findings(&two("Room", "list<Seat>"), &two("Seat", "list<Room>"), &findings);
}

#[test]
fn a_struct_or_enum_may_have_a_new_name_everywhere_if_its_members_keep_theirs() {
    let of = |uses: [&str; 2], types: &[(&str, &Value)]| {
        let types = types.iter().map(|(name, def)| (*name, (*def).clone()));
        contract(&format!("tuple<{}, option<{}>>", uses[0], uses[1]), Value::from_iter(types))
    };
    let renamed = |def: &Value| [of(["Old"; 2], &[("Old", def)]), of(["New"; 2], &[("New", def)])];
    for def in [record(&["x: u8", "y: u8"]), record(&["x: u8"]), choice(&["A", "B: u8"])] {
        let [old, new] = renamed(&def);
        assert_findings(&old, &new, &["allowed renamed New"]);
        assert_severity(&old, &of(["Old", "New"], &[("Old", &def), ("New", &def)]), "unconfirmed");
        assert_severity(&old, &of(["One", "Two"], &[("One", &def), ("Two", &def)]), "unconfirmed");
    }
    // A newtype or an alias has no members to say what its values mean.
    for def in [json!({ "tuple": ["u8"] }), json!({ "alias": "u8" })] {
        let [old, new] = renamed(&def);
        assert_findings(&old, &new, &["unconfirmed renamed New"]);
    }
    let [old, _] = renamed(&record(&["x: u8", "y: u8"]));
    let [_, new] = renamed(&record(&["x: u8", "z: u8"]));
    assert_findings(&old, &new, &["unconfirmed renamed New.z", "allowed renamed New"]);
}

#[test]
fn letter_case_hyphens_and_underscores_are_only_spelling() {
    assert_findings(
        &body(&["user_id: u8"]),
        &body(&["userId: u8"]),
        &["allowed renamed Body.userId"],
    );
    assert_findings(
        &variants(&["read-only"]),
        &variants(&["ReadOnly"]),
        &["allowed renamed Ask::ReadOnly"],
    );
    let mut respelt = shape("u8");
    respelt["payloads"] = json!({ "Message": respelt["payloads"]["message"] });
    assert_findings(&shape("u8"), &respelt, &["allowed renamed Message"]);
}

#[test]
fn a_value_may_not_move_from_a_maps_key_to_its_value() {
    compat(&shape("map<tuple<u8, u8>, u8>"), &shape("map<u8, tuple<u8, u8>>"), "text")
        .expect(1, &["breaking["]);
}
