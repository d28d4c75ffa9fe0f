//! Tests `contract.schema.json` with a JSON Schema validator. The schema must accept every contract
//! that `check` accepts, and refuse most of the others.

use std::sync::LazyLock;

use boon::{Compiler, SchemaIndex, Schemas};
use postcard_contract::Contract;
use serde_json::{Value, json};

use crate::random_contract::random_contracts;
use crate::support::{Sandbox, contract, data, entries, manifold, read_json, repository};

pub fn is_valid(contract: &Value) -> bool {
    static SCHEMA: LazyLock<(Schemas, SchemaIndex)> = LazyLock::new(|| {
        let mut schemas = Schemas::new();
        let mut compiler = Compiler::new();
        let schema = read_json(repository().join("contract/contract.schema.json"));
        compiler.add_resource("urn:contract", schema).unwrap();
        let index = compiler.compile("urn:contract", &mut schemas).unwrap();
        (schemas, index)
    });
    SCHEMA.0.validate(contract, SCHEMA.1).is_ok()
}

fn passes_check(contract: &Value) -> bool {
    Contract::load(Sandbox::with(contract).path("contract.json")).is_ok()
}

#[test]
fn every_contract_that_passes_check_matches_the_schema() {
    let written =
        ["cases/accepted", "cases/firmware", "cases/messages", "cases/options", "fixtures"]
            .map(data);
    let written = written.into_iter().flat_map(entries).filter(|(_, path)| path.is_file());
    let written = written.map(|(_, path)| path).chain([manifold()]).map(read_json);
    let all: Vec<_> = written.chain(random_contracts(0..40).map(|(_, it)| it)).collect();
    assert!(all.len() > 60);
    all.iter().for_each(|contract| assert!(is_valid(contract), "{contract}"));
}

#[test]
fn the_schema_misses_only_errors_that_involve_several_definitions() {
    let cases = entries(data("cases/refused")).into_iter();
    let valid: Vec<_> =
        cases.filter(|(_, path)| is_valid(&read_json(path))).map(|(name, _)| name).collect();
    let expected = [
        "envelope-without-version",
        "list-of-nothing",
        "map-of-nothing",
        "names-merge",
        "no-finite-value",
        "two-faults",
        "unknown-type",
    ];
    assert_eq!(valid, expected);
}

#[test]
fn the_schema_agrees_with_check_on_each_single_key_edit() {
    let base = contract("Bag", json!({ "Bag": { "struct": [{ "name": "x", "type": "u8" }] } }));
    let payload = "/payloads/message";
    let field = "/types/Bag/struct/0";
    let shapes = [
        "",
        " list < u8 > ",
        "list",
        "list<>",
        "list<u8,>",
        "list<u8>>",
        "u8 u8",
        "Vec<u8>",
        "[u8; 4]",
        "option<u8, u8>",
        "map<u8>",
        "array<u8>",
        "array< u8 ,4 >",
        "map<list<f64>, u8>",
        "map<u8, f32>",
        "tuple<map<u8, u8>, u8>",
    ];
    let edits = shapes.map(|shape| (field, "type", json!(shape))).into_iter().chain([
        ("", "name", json!("two words")),
        ("", "version", json!("1.0")),
        ("", "version", json!("1.0.0-rc.1+build")),
        ("", "pending", Value::Null),
        ("/track", "id", json!(" ")),
        ("/types", "u8", json!({ "struct": [] })),
        ("/types/Bag", "tuple", json!([])),
        ("/types/Bag", "tuple", Value::Null),
        ("/types/Bag", "default", json!("x")),
        (payload, "owner", Value::Null),
        (payload, "class", json!("opaque")),
        (payload, "record", json!([])),
        (payload, "record", Value::Null),
        (payload, "versioning", json!("envelope")),
        (payload, "envelope", json!({ "current": 1 })),
        (payload, "sites", json!(["a:b/c.d"])),
        (payload, "sites", json!(["a:b/c.d.e#result.ok"])),
        (field, "since", json!("soon")),
        (field, "default", json!(255)),
        (field, "default", json!(-1)),
        (field, "default", Value::Null),
    ]);
    let mut refused = 0;
    for (pointer, key, value) in edits {
        let mut edited = base.clone();
        edited.pointer_mut(pointer).unwrap()[key] = value;
        assert_eq!(is_valid(&edited), passes_check(&edited), "{edited}");
        refused += usize::from(!is_valid(&edited));
    }
    assert_eq!(refused, 26);
}
