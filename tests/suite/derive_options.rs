//! Tests that `check` reports an error, with its place in the contract, for derives, attributes and
//! dependencies that would not compile. The tests in `tests/suite/batch` compile the valid options.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_one_error, choice, contract, data, read_json, record};

#[track_caller]
fn assert_refused(rust: Value, phrase: &str) {
    let types = json!({ "Bag": record(&["text: string", "pos: Pos"]), "Pos": record(&["x: f32"]), "Mode": choice(&["On: u8"]) });
    let mut contract = contract("tuple<Bag, Mode>", types);
    contract["rust"] = rust;
    assert_one_error(&contract, phrase);
}

#[test]
fn an_option_that_matches_nothing_is_an_error() {
    assert_refused(json!({ "types": { "Bags": { "derives": ["Hash"] } } }), "did you mean `Bag`?");
    assert_refused(json!({ "derive": [] }), "did you mean `derives`?");
    assert_refused(json!({ "attributes": ["non_exhaustive"] }), "expected one attribute");
    assert_refused(json!({ "package": "serde" }), "cannot name a Rust package");
}

#[test]
fn a_dependency_must_be_one_that_cargo_reads() {
    Sandbox::with(&read_json(data("cases/options/bad-dependency.json")))
        .run("check contract.json")
        .expect(1, &["invalid dependency `defmt`", "\"latest\" is not a version requirement"]);
    for (spec, phrase) in [
        (json!({ "version": "newest" }), "not a version requirement"),
        (json!({ "verison": "1" }), "did you mean `version`?"),
        (json!({ "version": "1", "features": "alloc" }), "takes a list of strings"),
        (json!({ "optional": true }), "where it comes from"),
        (json!({ "version": "1", "tag": "v1" }), "need `git`"),
        (json!(1), "give a version"),
    ] {
        assert_refused(json!({ "dependencies": { "defmt": spec } }), phrase);
    }
    assert_refused(json!({ "dependencies": { "serde": "1" } }), "already uses that name");
}

#[test]
fn a_derive_must_be_in_scope_and_apply_to_each_type() {
    for (derive, phrase) in [
        ("core::hash::Hash", "so it is not `Hash`"),
        ("Copy", "apply to `Bag`"),
        ("Default", "apply to `Mode`"),
        ("serde::Serialize", "`serde` feature derives this already"),
        ("Arbitrary", "not in scope"),
        ("defmt::Format", "not from a crate in `rust.dependencies`"),
    ] {
        assert_refused(json!({ "derives": [derive] }), phrase);
        assert_refused(json!({ "attributes": [format!("#[derive({derive})]")] }), phrase);
    }
    assert_refused(json!({ "types": { "Bag": { "derives": ["PartialOrd"] } } }), "holds `Pos`");
    assert_refused(
        json!({ "derives": ["defmy::Format"], "dependencies": { "defmt": "1" } }),
        "is not from a crate in",
    );
    let optional = json!({ "defmt": { "version": "1", "optional": true } });
    assert_refused(
        json!({ "derives": ["defmt::Format"], "dependencies": optional }),
        "is optional",
    );
}

#[test]
fn an_attribute_must_be_known_and_apply_to_each_type() {
    for (attribute, phrase) in [
        ("cfg(test)", "needs every type"),
        ("serde(rename_all = \"camelcase\")", "did you mean `camelCase`?"),
        ("non_exhaustiv", "none of its derives defines"),
        ("repr(u8)", "it is not an enum"),
        ("repr(C, packed)", "borrows its fields"),
        ("serde(deny_unknown_field)", "did you mean `deny_unknown_fields`?"),
        ("serde(default)", "it is an enum"),
        ("serde(transparent)", "exactly one field"),
    ] {
        assert_refused(json!({ "attributes": [format!("#[{attribute}]")] }), phrase);
    }
}

#[test]
fn complementary_attributes_are_kept_and_an_unknown_feature_only_warns() {
    let halves = ["#[serde(rename(serialize = \"A\"))]", "#[serde(rename(deserialize = \"B\"))]"];
    let mut contract = contract("Bag", json!({ "Bag": record(&["x: u8"]) }));
    contract["rust"] = json!({
        "attributes": ["#[repr(C, packed)]", "#[cfg_attr(feature = \"std\", derive(far::Away))]"],
        "types": { "Bag": { "attributes": halves } },
        "dependencies": { "itoa": "1.0.1+abc" },
    });
    let sandbox = Sandbox::with(&contract);
    sandbox
        .run("generate contract.json --out out")
        .expect(0, &["warning: the crate has no feature `std`"]);
    assert_eq!(sandbox.read("out/src/types/bag.rs").matches("serde(rename(").count(), 2);
    assert!(sandbox.read("out/Cargo.toml").contains("itoa = \"1.0.1\""));
}
