//! Tests `compat` on edits that keep the bytes, where only the names distinguish a breaking swap
//! from a harmless rename.

use serde_json::{Value, json};

use crate::evolution::{assert_findings, compat};
use crate::support::{choice, contract, envelope, record};

/// Returns a contract whose payload is a struct of `fields`, which may use the types `Pos`, `User`
/// and `Group`.
fn body(fields: &[&str]) -> Value {
    body_with(fields, "Pos", record(&["x: u8", "y: u8"]))
}

fn body_with(fields: &[&str], name: &str, other: Value) -> Value {
    let id = json!({ "tuple": ["u32"] });
    contract("Body", json!({ "Body": record(fields), "User": id, "Group": id, name: other }))
}

#[track_caller]
fn assert_swapped(old: &Value, new: &Value) {
    for (old, new) in [(old, new), (new, old)] {
        compat(old, new, "text").expect(1, &["-moved]", "witness:"]);
    }
}

#[track_caller]
fn assert_allowed(old: &Value, new: &Value) {
    for (old, new) in [(old, new), (new, old)] {
        compat(old, new, "text").expect(0, &["allowed["]);
    }
}

#[test]
fn a_swap_combined_with_a_regrouping_is_breaking() {
    let bounds = body(&["min_x: u8", "min_y: u8", "max_x: u8", "max_y: u8"]);
    for group in ["Pos", "array<u8, 2>"] {
        let [min, max] = ["min", "max"].map(|name| format!("{name}: {group}"));
        assert_allowed(&bounds, &body(&[&min, &max]));
        assert_swapped(&bounds, &body(&[&max, &min]));
    }
    assert_swapped(
        &body(&["user_id: u8", "id: u8", "z: u8"]),
        &body_with(&["ids: Ids", "z: u8"], "Ids", record(&["id: u8", "user_id: u8"])),
    );
    let flat = body(&["all: tuple<User, Group, u8>"]);
    assert_allowed(&flat, &body(&["all: tuple<tuple<User, Group>, u8>"]));
    assert_swapped(&flat, &body(&["all: tuple<tuple<Group, User>, u8>"]));
}

#[test]
fn a_swap_is_not_mistaken_for_two_renames() {
    let nested = |outer: &str, inner: &str| {
        body_with(&[outer, "inner: Inner"], "Inner", record(&[inner, "c: u8"]))
    };
    assert_swapped(&nested("a: u8", "b: u8"), &nested("b: u8", "a: u8"));
    assert_swapped(&body(&["a: User", "b: Group"]), &body(&["a: Group", "b: User"]));
    assert_swapped(&body(&["a: tuple<User, Group>"]), &{
        body_with(&["a: Both"], "Both", record(&["group: Group", "user: User"]))
    });
    assert_swapped(&body(&["min_x: u8", "max_x: u8"]), &body(&["max_px: u8", "min_px: u8"]));
    assert_swapped(&body(&["a_b: u8", "ab: u8"]), &body(&["ab: u8", "a_b: u8"]));

    let mode = |variants| contract("Mode", json!({ "Mode": choice(variants) }));
    assert_swapped(&mode(&["Mb", "MB"]), &mode(&["MB", "Mb"]));
    assert_swapped(&mode(&["ReadOnly", "WriteOnly"]), &mode(&["Write", "Read"]));
    assert_allowed(&mode(&["ReadOnly", "WriteOnly"]), &mode(&["Read", "Write"]));
}

#[test]
fn swapping_the_formats_of_two_fields_is_breaking() {
    let of = |removed: &str, added: &str| {
        let fields = json!([
            { "name": "format", "type": "u16" },
            { "name": removed, "type": "u8", "removed_in": 2 },
            { "name": added, "type": "u8", "added_in": 2 },
        ]);
        envelope(
            "Body",
            json!({ "current": 2, "oldest": 1 }),
            json!({ "Body": { "struct": fields } }),
        )
    };
    assert_swapped(&of("a", "b"), &of("b", "a"));
    assert_allowed(&of("level", "level_2"), &of("level_1", "level"));
}

#[test]
fn renames_may_share_words_and_come_with_a_regrouping() {
    assert_allowed(&body(&["id: u8", "owner: u8"]), &body(&["key: u8", "owner_id: u8"]));
    assert_allowed(&body(&["user_id: u8", "group: u8"]), &body(&["user: u8", "group_id: u8"]));
    assert_allowed(&body(&["id: u8", "x: u8", "y: u8"]), &body(&["key: u8", "pos: Pos"]));
    assert_findings(
        &body(&["id: u8", "w: u8", "height: u8"]),
        &body_with(&["id: u8", "size: Size"], "Size", record(&["width: u8", "height: u8"])),
        &["allowed reshaped Body", "allowed renamed Size.width"],
    );
}

#[test]
fn moving_an_array_element_to_the_next_field_is_breaking() {
    assert_findings(
        &body(&["a: array<u8, 3>", "b: array<u8, 1>"]),
        &body(&["a: array<u8, 2>", "b: array<u8, 2>"]),
        &["breaking shape-changed Body.a", "breaking shape-changed Body.b"],
    );
    assert_allowed(&body(&["a: array<u8, 4>"]), &body(&["a: array<array<u8, 2>, 2>"]));
}
