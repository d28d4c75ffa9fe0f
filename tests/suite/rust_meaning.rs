//! Tests what the Rust backend refuses or writes in docs for flags, units and the `omit` option.
//! `tests/batch/driver/meaning.rs` runs the generated code.

use postcard_contract::Contract;
use serde_json::{Value, json};

use crate::support::{Sandbox, assert_one_error, boiler, contract, heater, with_key};

fn generated(contract: &Value, path: &str) -> String {
    let files = Contract::load(Sandbox::with(contract).path("contract.json")).unwrap().generate();
    files.iter().find(|(name, _)| *name == path).expect(path).1.into()
}

fn with_options(name: &str, options: Value) -> Value {
    with_key(&heater(), "/rust", json!({ "types": { name: options } }))
}

#[test]
fn flags_that_have_no_rust_name_of_their_own_are_refused() {
    let renamed = |name: &str| with_key(&heater(), "/types/Lines/flags/1/name", name.into());
    assert_one_error(&renamed("first"), "`First` and `first` are both `FIRST` in Rust");
    assert_one_error(&renamed("MaxEncodedLen"), "is `MAX_ENCODED_LEN` in Rust");
}

#[test]
fn options_that_would_undo_flags_or_a_fallback_are_refused() {
    let boxed = json!({ "fields": { "0": { "box": true } } });
    assert_one_error(&with_options("Outputs", boxed), "flags have no fields");
    let through_u8 = json!({ "attributes": ["#[serde(from = \"u8\")]"] });
    assert_one_error(&with_options("Outputs", through_u8.clone()), "a list of names");
    assert_one_error(&with_options("Cause", through_u8), "its `fallback` decides");
    let own_bitflags = json!({ "dependencies": { "bitflags": "1" } });
    assert_one_error(&with_key(&heater(), "/rust", own_bitflags), "invalid dependency `bitflags`");
}

#[test]
fn only_an_impl_that_is_generated_can_be_omitted() {
    let cases = [
        ("Channel", json!({ "omit": ["TryFrom"] }), "only an enum with a `repr`"),
        ("Outputs", json!({ "omit": ["TryFrom"] }), "only an enum with a `repr`"),
        ("Channel", json!({ "omit": ["Clone"] }), "`Default`"),
        ("Channel", json!({ "omit": ["Default", "Default"] }), "lists this already"),
        ("Channel", json!({ "omit": ["Default"], "derives": ["Default"] }), "both derive and omit"),
        ("Ticks", json!({ "omit": ["Default"] }), "is an alias"),
    ];
    for (name, options, phrase) in cases {
        assert_one_error(&with_options(name, options), phrase);
    }
    let mut contract = with_options("Id", json!({ "omit": ["Default"] }));
    contract["types"]["Id"] = json!({ "tuple": ["nonzero<u8>"] });
    assert_one_error(&contract, "has no `Default` to omit");
}

#[test]
fn units_are_in_the_docs_of_everything_that_gives_or_takes_the_number() {
    let cases = [
        ("src/types/order.rs", "/// In kPa.\n        target:"),
        ("src/types/order.rs", "/// In kPa.\n    pub fn target("),
        ("src/views/order.rs", "/// In steps of 0.5 l/min.\n        rate:"),
        ("src/types/aliases.rs", "/// In kPa.\npub type Pressure"),
        ("src/builders/order.rs", "/// - `target`: In kPa.\n    #[inline]\n    pub fn fill("),
        (
            "src/builders/order.rs",
            "/// In steps of 0.5 l/min.\n    #[inline]\n    pub fn with_rate(",
        ),
    ];
    for (path, lines) in cases {
        let text = generated(&boiler(), path);
        assert!(text.contains(lines), "no {lines:?} in:\n{text}");
    }
}

#[test]
fn an_accessor_says_when_its_variants_have_different_units() {
    let length = |name: &str, units: &str| json!({ "name": name, "struct": [{ "name": "len", "type": "u16", "units": units }] });
    let variants = json!({ "enum": [length("Metric", "mm"), length("Other", "in*2")] });
    let text = generated(&contract("Size", json!({ "Size": variants })), "src/types/size.rs");
    for line in
        ["/// In mm.", "/// In `in*2`.", "/// Its units or scale differ between the variants."]
    {
        assert!(text.contains(line), "no {line:?} in:\n{text}");
    }
}

#[test]
fn a_packed_record_keeps_the_units_of_an_alias_that_it_does_not_name_in_rust() {
    let fixed = with_key(&heater(), "/types/Centidegrees/alias", "i16le".into());
    let replaced = with_options("Centidegrees", json!({ "replace": "i32" }));
    for contract in [fixed, replaced] {
        let text = generated(&contract, "src/payloads/samples.rs");
        assert!(text.contains("/// In steps of 0.01 °C.\n    pub temp: i16"), "{text}");
    }
}

#[test]
fn a_deprecation_note_is_text_and_an_attribute_option_replaces_it() {
    let order = generated(&boiler(), "src/types/order.rs");
    assert!(order.contains(r#"note = "see \\[the manual\\] \\<b\\>\"now\"\\</b\\>""#), "{order}");
    let flags = generated(&boiler(), "src/types/default.rs");
    assert!(flags.contains("the option's note") && !flags.contains("the contract's note"));
}
