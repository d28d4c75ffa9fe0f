//! Tests which contracts the tool accepts and refuses with `"alloc": false`, which asks for Rust
//! code that needs no heap. The tests in `tests/suite/batch` build and run that code.

use expect_test::expect;
use serde_json::{Value, json};

use crate::support::{Sandbox, choice, contract, data, fixture, read_json, record, without_heap};

/// Asserts that `contract` passes `check` with a heap, and that without one it gives exactly
/// `count` errors, whose text contains `phrases`.
#[track_caller]
fn assert_needs_heap(contract: Value, count: usize, phrases: &[&str]) {
    Sandbox::with(&contract).run("check contract.json").expect(0, &[]);
    let run = Sandbox::with(&without_heap(contract)).run("check contract.json").expect(1, phrases);
    assert_eq!(run.stderr.matches("error:").count(), count, "{}", run.stderr);
    assert_eq!(run.stderr.matches("--> contract.json:").count(), count, "{}", run.stderr);
}

#[test]
fn the_error_for_an_unbounded_collection_suggests_a_bound() {
    let types = json!({ "Bag": record(&["levels: list<u16>"]) });
    let sandbox = Sandbox::with(&without_heap(contract("Bag", types)));
    let run = sandbox.run("generate contract.json --out out").expect(1, &[]);
    expect![[r#"
        error: `list<u16>` needs a heap, but the contract has `"alloc": false`
          --> contract.json:22:19
           |
        22 |           "type": "list<u16>"
           |                   ^^^^^^^^^^^
           |
           = help: write `list<u16, N>`, where N is the maximum number of entries; a message with more is then refused
    "#]]
    .assert_eq(&run.stderr);
    assert!(!sandbox.path("out").exists());

    assert_needs_heap(contract("set<u8>", json!({})), 1, &["write `set<u8, N>`"]);
    let nested = contract("option<map<string, list<bool>>>", json!({}));
    assert_needs_heap(nested, 2, &["write `map<string, list<bool>, N>`", "write `list<bool, N>`"]);
    assert_needs_heap(contract("list<list<i8>, 4>", json!({})), 1, &["write `list<i8, N>`"]);
}

#[test]
fn an_unbounded_alias_gives_one_error_however_often_it_is_used() {
    let types = json!({ "Ids": { "alias": "list<Id>" }, "Id": { "alias": "u32" } });
    assert_needs_heap(contract("tuple<Ids, Ids>", types), 1, &["write `list<Id, N>`"]);
}

#[test]
fn a_recursive_type_is_refused_whatever_its_bounds() {
    for shape in ["option<Node>", "list<Node>", "list<Node, 2>", "array<Node, 0>"] {
        let types = json!({ "Node": record(&["id: u8", &format!("next: {shape}")]) });
        assert_needs_heap(
            contract("Node", types),
            1,
            &["recursive type `Node`", "`list<Node, N>` outside"],
        );
    }
    let types = json!({
        "Root": record(&["even: Even"]),
        "Even": choice(&["Zero", "Next: Odd"]),
        "Odd": record(&["before: Even"]),
    });
    assert_needs_heap(
        contract("Root", types),
        2,
        &["recursive type `Even`", "recursive type `Odd`"],
    );
}

#[test]
fn an_entry_of_a_registry_cannot_borrow() {
    let mut extras = read_json(fixture("extras"));
    extras["rust"] = json!({});
    assert_needs_heap(extras, 1, &["`string` in a registry's entry", "write `string<N>`"]);
}

#[test]
fn derives_and_attributes_are_checked_against_the_no_alloc_types_and_features() {
    let check = |rust: Value| {
        let mut contract = contract("Bag", json!({ "Bag": record(&["text: string"]) }));
        contract["rust"] = rust;
        Sandbox::with(&without_heap(contract)).run("check contract.json")
    };
    let attribute = |feature| json!({ "attributes": [format!("#[cfg_attr(feature = {feature:?}, must_use)]")] });
    check(json!({ "derives": ["Copy"] })).expect(0, &[]);
    assert!(!check(attribute("alloc")).expect(0, &[]).stderr.contains("warning"));
    check(attribute("views")).expect(0, &["the crate has no feature `views`"]);
    check(json!({ "derives": ["defmt::Format"] })).expect(1, &["`defmt` feature derives this"]);
    check(json!({ "dependencies": { "defmt": "1" } })).expect(1, &["already uses that name"]);
    check(json!({ "attributes": ["#[defmt(crate = defmt)]"] }))
        .expect(1, &["`defmt` is a feature"]);
    check(json!({ "attributes": [r#"#[cfg_attr(feature = "defmt", defmt(crate = defmt))]"#] }))
        .expect(0, &[]);
}

/// Serde's `tag` and `untagged` attributes need a heap. The no-alloc contract `tagged.json` passes
/// `check` only because it applies `serde(tag)` just when the `alloc` feature is on.
#[test]
fn a_serde_option_that_buffers_needs_the_alloc_feature() {
    let mut tagged = read_json(data("cases/firmware/tagged.json"));
    Sandbox::with(&tagged).run("check contract.json").expect(0, &[]);
    for option in [r#"tag = "t""#, r#"tag = "t", content = "c""#, "untagged"] {
        tagged["rust"] = json!({ "attributes": [format!("#[serde({option})]")] });
        assert_needs_heap(
            tagged.clone(),
            1,
            &["serde needs a heap", r#"cfg_attr(feature = "alloc""#],
        );
    }
    let mut bag = contract("Bag", json!({ "Bag": record(&["id: u8"]) }));
    bag["rust"] = json!({ "alloc": false, "attributes": [r#"#[serde(tag = "t")]"#] });
    Sandbox::with(&bag).run("check contract.json").expect(0, &[]);
}

#[test]
fn help_text_never_suggests_a_shape_that_needs_a_heap() {
    for (shape, help) in [
        ("bytes<65536>", "`bytes` or `string` without a bound, which borrow from the message\n"),
        ("set<set<u8, 2>, 2>", "use a bounded `list` in its place\n"),
    ] {
        let sandbox = Sandbox::with(&without_heap(contract(shape, json!({}))));
        sandbox.run("check contract.json").expect(1, &[help]);
    }
}

#[test]
fn an_addition_breaks_rust_code_if_it_brings_a_lifetime() {
    let breaks_rust = |alloc: bool, old: Value, new: Value| {
        let [old, new] = [old, new].map(|shown| {
            let mut contract = contract("Shown", json!({ "Shown": shown }));
            contract["pending"] = json!({ "Later": { "work": "undecided" } });
            contract["rust"] = json!({ "alloc": alloc, "attributes": ["#[non_exhaustive]"] });
            contract
        });
        let sandbox = Sandbox::with(&new);
        sandbox.write_json("old.json", &old);
        let run = sandbox.run("compat old.json contract.json --format json");
        run.expect(0, &["compatible (changes: 1)"]).stdout.contains(r#""breaks_rust": true"#)
    };
    assert!(breaks_rust(false, choice(&["A"]), choice(&["A", "B: string"])));
    assert!(!breaks_rust(true, choice(&["A"]), choice(&["A", "B: string"])));
    assert!(!breaks_rust(false, choice(&["A"]), choice(&["A", "B: u8"])));
    assert!(!breaks_rust(false, choice(&["A: bytes"]), choice(&["A: bytes", "B: string"])));

    let pending = choice(&["A", "B: pending(Later)"]);
    assert!(breaks_rust(false, pending.clone(), choice(&["A", "B: option<bytes>"])));
    assert!(!breaks_rust(false, pending, choice(&["A", "B: bytes<4>"])));
}

#[test]
fn alloc_false_changes_nothing_on_the_wire() {
    let with_heap = contract("Bag", json!({ "Bag": record(&["text: string", "ids: list<u8>"]) }));
    let sandbox = Sandbox::with(&without_heap(with_heap.clone()));
    sandbox.write_json("old.json", &with_heap);
    sandbox.run("compat old.json contract.json").expect(0, &["compatible (changes: 0)"]);
    let [old, new] = ["old", "contract"].map(|name| sandbox.run(&format!("vectors {name}.json")));
    assert_eq!(old.expect(0, &["text"]).stdout, new.stdout);
}

#[test]
fn alloc_true_generates_the_same_crate_as_the_default() {
    let mut tour = read_json(fixture("tour"));
    let sandbox = Sandbox::with(&tour);
    sandbox.run("generate contract.json --out out").expect(0, &[]);
    tour["rust"]["alloc"] = true.into();
    sandbox.write_json("contract.json", &tour);
    sandbox.run("generate contract.json --out out --check").expect(0, &["up to date"]);

    tour["rust"]["alloc"] = "false".into();
    sandbox.write_json("contract.json", &tour);
    sandbox.run("check contract.json").expect(1, &["contract.json:", "expected `true` or `false`"]);
}
