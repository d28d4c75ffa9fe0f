//! Tests the errors that `check` gives for bounds, number types, aliases, constants and enum
//! values.

use postcard_contract::Contract;
use serde_json::{Value, json};

use crate::json_schema::is_valid;
use crate::support::{Sandbox, contract, record};

/// Asserts that `check` fails with exactly one error that points to a place in the contract, and
/// that its output contains `phrases`.
#[track_caller]
fn assert_refused(contract: &Value, phrases: &[&str]) {
    let run = Sandbox::with(contract).run("check contract.json").expect(1, phrases);
    assert_eq!(run.stderr.matches("--> contract.json:").count(), 1, "{}", run.stderr);
}

fn of_shape(shape: &str) -> Value {
    let mut contract = contract(shape, json!({}));
    contract["constants"] = json!({ "LABEL": 16, "HUGE": 65537 });
    contract
}

fn of_type(def: Value) -> Value {
    contract("It", json!({ "It": def }))
}

fn with_values(repr: &str, values: &[Value]) -> Value {
    let variant =
        |(index, value)| json!({ "index": index, "name": format!("V{index}"), "value": value });
    of_type(
        json!({ "repr": repr, "enum": values.iter().enumerate().map(variant).collect::<Vec<_>>() }),
    )
}

#[test]
fn the_error_for_a_rust_type_name_suggests_the_matching_shape() {
    for (rust, ours) in [
        ("Vec<u8>", "`bytes`"),
        ("heapless::Vec<u16, 4>", "`list<T, N>`"),
        ("String<16>", "`string<N>`"),
        ("NonZeroU8", "`nonzero<u8>`"),
        ("core::num::NonZeroUsize", "`nonzero<usize>`"),
        ("NonZero<u8>", "`nonzero<T>`"),
        ("Result<u8, u8>", "`result<T, E>`"),
        ("BTreeSet<u8>", "`set<T>`"),
        ("LinearMap<u8, u8, 2>", "`map<K, V, N>`"),
        ("option<()>", "`unit`"),
        ("&str", "`string`"),
        ("le_u32", "write `u32le`"),
        ("U16BE", "write `u16be`"),
        ("u32l", "did you mean `u32"),
        ("u8le", "no byte order"),
        ("f32be", "no big-endian float"),
        ("u24le", "`array<u8, N>`"),
        ("Duration", "Common Rust types"),
        ("string<LABLE>", "did you mean `LABEL`?"),
        ("list<LABEL>", "is a constant"),
    ] {
        assert_refused(&of_shape(rust), &[ours]);
    }
}

#[test]
fn the_error_for_an_invalid_shape_names_its_cause() {
    for (shape, fault) in [
        ("string<>", "expected a bound"),
        ("list<u8, -1>", "expected a bound"),
        ("bytes<HUGE>", "a bound exceeds the limit of 65536"),
        ("array<u8, HUGE>", "an array's length exceeds the limit"),
        ("string<4, 4>", "expected `>`"),
        ("result<u8>", "expected `,`"),
        ("nonzero<f32>", "takes an integer"),
        ("nonzero<nonzero<u8>>", "takes an integer"),
        ("set<f32>", "cannot be in a set"),
        ("list<unit, 4>", "take no bytes"),
        ("set<set<u8, 2>>", "cannot be a key in Rust"),
        ("list<string<1000>, 100>", "exceeds the limit of 65536 bytes in memory"),
    ] {
        assert_refused(&of_shape(shape), &[fault]);
    }
}

#[test]
fn a_default_must_be_a_valid_value_of_its_shape() {
    for (shape, default, fault) in [
        ("string<2>", json!("aé"), "3 bytes exceed the bound of 2"),
        ("map<u8, u8, 1>", json!({ "1": 1, "2": 2 }), "2 entries exceed the bound of 1"),
        ("set<u8>", json!([1, 1]), "repeated set entry"),
        ("nonzero<u8>", json!(0), "but not 0"),
        ("result<u8, u8>", json!({ "Some": 1 }), r#"{"Ok": …} or {"Err": …}"#),
        ("unit", json!([]), "expected `null`"),
    ] {
        let field = json!({ "name": "x", "type": shape, "default": default });
        assert_refused(&of_type(json!({ "struct": [field] })), &["wrong default for `x`", fault]);
    }
    for shape in ["nonzero<u8>", "result<u8, u8>"] {
        let field = json!({ "name": "x", "type": shape, "optional": true });
        assert_refused(&of_type(json!({ "struct": [field] })), &["needs a default"]);
    }
    let field = json!({ "name": "x", "type": "option<usize>", "default": 1u64 << 32 });
    Sandbox::with(&of_type(json!({ "struct": [field] })))
        .run("check contract.json")
        .expect(0, &["does not fit a 32-bit target"]);
}

#[test]
fn enum_values_must_be_distinct_and_in_range() {
    let none = Value::Null;
    let quoted_source = "\"value\": ";
    assert_refused(
        &with_values("u8", &[json!(1), json!(1)]),
        &["repeated value 1: `V0` and `V1`", quoted_source],
    );
    assert_refused(
        &with_values("u8", &[json!(1), json!(0), none.clone()]),
        &["repeated value 1: `V0` and `V2`"],
    );
    assert_refused(&with_values("u8", &[json!(256)]), &["out of range for `u8`", quoted_source]);
    assert_refused(&with_values("u8", &[json!(255), none]), &["the value 256 of `V1`"]);
    assert_refused(&with_values("u64", &[json!(-1)]), &["out of range for `u64`"]);
    assert_refused(&with_values("i8", &[json!(1.5)]), &["expected a whole number"]);
    assert_refused(&with_values("u128", &[json!(1)]), &["`u128` cannot be the `repr` of an enum"]);
    Sandbox::with(&with_values("u64", &[json!(u64::MAX)]))
        .run("check contract.json")
        .expect(0, &[]);
}

#[test]
fn check_and_the_json_schema_both_refuse_a_misplaced_or_invalid_key() {
    let variant = json!({ "index": 0, "name": "A" });
    let mut packed = of_shape("u8");
    packed["payloads"]["message"] = json!({
        "class": "packed", "owner": "o", "trailing": "ignore", "record": [{ "name": "x", "type": "u8" }],
    });
    let with_constants = |constants| {
        let mut contract = of_shape("u8");
        contract["constants"] = constants;
        contract
    };
    for (contract, fault) in [
        (of_type(json!({ "tag": "value", "enum": [variant] })), "needs a `repr`"),
        (of_type(json!({ "enum": [{ "index": 0, "name": "A", "value": 1 }] })), "needs a `repr`"),
        (
            of_type(
                json!({ "repr": "u8", "enum": [{ "index": 0, "name": "A", "tuple": ["u8"] }] }),
            ),
            "has fields",
        ),
        (of_type(json!({ "repr": "u8", "enum": [] })), "no variants"),
        (of_type(json!({ "repr": "u8", "unit": true })), "only an enum or flags have a `repr`"),
        (of_type(json!({ "unit": false })), "can only be true"),
        (of_type(json!({ "alias": "u8", "unit": true })), "exactly one of"),
        (of_type(json!({ "alias": "list<" })), "malformed shape"),
        (with_values("i8", &[json!(128)]), "out of range"),
        (of_shape("nonzero<bool>"), "takes an integer"),
        (with_constants(json!({ "N": -1 })), "expected a whole number"),
        (with_constants(json!({ "12": 1 })), "cannot name a constant"),
        (packed, "`trailing` is for schema payloads"),
    ] {
        assert_refused(&contract, &[fault]);
        assert!(!is_valid(&contract), "{contract}");
    }
}

#[test]
fn aliases_can_neither_loop_nor_grow_without_end() {
    let types = json!({ "A": { "alias": "list<B>" }, "B": { "alias": "option<A>" } });
    assert_refused(&contract("A", types), &["alias `A` refers to itself"]);
    let chain = |wrap: &str, count: usize| {
        let alias = |at: usize| {
            (format!("A{at}"), json!({ "alias": wrap.replace('@', &format!("A{}", at + 1)) }))
        };
        let mut types: Value = (0..count).map(alias).collect();
        types[format!("A{count}")] = json!({ "alias": "u8" });
        contract("A0", types)
    };
    assert_refused(&chain("@", 20_000), &["nesting exceeds the limit of 16"]);
    assert_refused(&chain("tuple<@, @, @, @>", 40), &["exceeds the limit of 128 shapes"]);

    // `N` is the name of both an alias and a constant. As a maximum length, as in `string<N>`, it
    // means the constant, so the alias `N` does not refer to itself.
    let mut named_alike =
        contract("N", json!({ "N": { "alias": "map<u8, list<string<N>, N>, N>" } }));
    named_alike["constants"] = json!({ "N": 2 });
    Sandbox::with(&named_alike).run("check contract.json").expect(0, &[]);
    assert_refused(
        &contract("A", json!({ "A": { "alias": "set<f32>" } })),
        &["cannot be in a set"],
    );
    assert_refused(&contract("A", json!({ "A": { "alias": "list<unit>" } })), &["take no bytes"]);
    Sandbox::with(&contract("u8", json!({ "A": { "alias": "u8" } })))
        .run("check contract.json")
        .expect(0, &["nothing uses alias `A`"]);
}

#[test]
fn a_user_defined_type_shadows_a_built_in_shape_of_the_same_name() {
    for name in ["unit", "usize", "result", "set", "nonzero", "u16le"] {
        Sandbox::with(&contract(name, json!({ name: record(&["own: u8"]) })))
            .pipe("decode contract.json message --hex", "07")
            .expect(0, &[r#""own": 7"#]);
    }
}

#[test]
fn an_attribute_that_would_not_compile_on_its_type_is_refused() {
    let types = json!({
        "Marker": { "unit": true },
        "Code": { "repr": "u32", "tag": "value", "enum": [{ "index": 0, "name": "A" }] },
        "Holder": record(&["code: Code"]),
        "Keys": record(&["held: set<u8, 2>"]),
        "Label": { "alias": "string" },
    });
    for (name, attribute, cause) in [
        ("Marker", "#[serde(default)]", "it is a unit struct"),
        ("Code", "#[repr(u8)]", "the contract gives it a `repr`"),
        ("Code", "#[serde(into = \"u32\")]", "its `tag` decides"),
        ("Holder", "#[repr(packed)]", "unaligned"),
        ("Keys", "#[derive(Eq)]", "it holds a bounded set"),
        ("Keys", "#[derive(Hash)]", "it holds a bounded map or set"),
        ("Label", "#[must_use]", "is an alias"),
    ] {
        let mut contract = contract("u8", types.clone());
        contract["rust"] = json!({ "types": { name: { "attributes": [attribute] } } });
        assert_refused(&contract, &[cause]);
    }
}

#[test]
fn the_crate_depends_on_heapless_only_if_a_shape_has_a_bound() {
    let manifest = |contract: &Value| {
        let files =
            Contract::load(Sandbox::with(contract).path("contract.json")).unwrap().generate();
        files.iter().find(|(path, _)| *path == "Cargo.toml").unwrap().1.to_owned()
    };
    assert!(!manifest(&of_shape("tuple<set<u8>, array<u32le, LABEL>>")).contains("heapless"));
    assert!(manifest(&of_shape("bytes<LABEL>")).contains("[dependencies.heapless]"));

    let own = |shape, spec| {
        let mut contract = of_shape(shape);
        contract["rust"] = json!({ "dependencies": { "heapless": spec } });
        contract
    };
    assert!(manifest(&own("bytes", json!("0.7"))).contains("0.7"));
    assert!(
        manifest(&own("bytes<1>", json!({ "version": "0.9", "features": ["defmt"] })))
            .contains("defmt")
    );
    assert_refused(&own("bytes<1>", json!("0.7")), &["bounds need `heapless` 0.9"]);
}
