//! Tests `compat` on the types that people write as RON files.

use serde_json::{Value, json};

use crate::evolution::{assert_findings, compat, edited};
use crate::support::{choice, contract, record};

/// A contract whose type `Item` is in no payload, and is loaded from no file.
fn unused() -> Value {
    let item = json!({ "struct": [
        { "name": "id", "type": "string" },
        { "name": "kind", "type": "Kind" },
        { "name": "price", "type": "u16", "optional": true, "default": 1 },
        { "name": "at", "type": "Pos", "optional": true, "default": { "x": 1, "y": 2 } },
        { "name": "tags", "type": "list<string<8>>" },
    ] });
    let mut pos = record(&["x: u8", "y: u8"]);
    pos["text"] = "{x}:{y}".into();
    contract("u8", json!({ "Item": item, "Kind": choice(&["Tool", "Food: u8"]), "Pos": pos }))
}

fn in_registry() -> Value {
    let mut contract = unused();
    contract["registries"] = json!({ "shop:item": {
        "entry": "Item", "key_field": "id", "directory": "data/items",
        "sides": ["server", "client"], "stage": "startup",
    } });
    contract
}

fn in_ron() -> Value {
    let mut contract = unused();
    contract["rust"] = json!({ "ron": true });
    contract
}

fn with_field(contract: &Value, name: &str, field: Value) -> Value {
    let mut contract = contract.clone();
    contract["types"][name]["struct"].as_array_mut().unwrap().push(field);
    contract
}

fn replaced(contract: &Value, from: &str, to: &str) -> Value {
    serde_json::from_str(&contract.to_string().replace(from, to)).unwrap()
}

#[test]
fn a_change_that_harms_old_files_is_breaking_in_a_registry_and_unconfirmed_elsewhere() {
    for (old, severity) in [(in_registry(), "breaking"), (in_ron(), "unconfirmed")] {
        let field = |at: &str, value| edited(&old, &format!("/types/Item/struct/{at}"), value);
        for (new, finding) in [
            (edited(&old, "/types/Kind", choice(&["Tool"])), "variant-removed Kind::Food"),
            (edited(&old, "/types/Kind", choice(&["Tool", "Food"])), "reshaped Kind::Food"),
            (replaced(&old, "Tool", "TOOL"), "renamed Kind::TOOL"),
            (replaced(&old, "price", "cost"), "renamed Item.cost"),
            (replaced(&old, "\"Pos\"", "\"Point\""), "renamed Point"),
            (replaced(&old, "{x}:{y}", "{y}:{x}"), "text-changed Pos"),
            (
                with_field(&old, "Item", json!({ "name": "more", "type": "option<u8>" })),
                "field-added Item.more",
            ),
            (field("2", json!({ "name": "price", "type": "u16" })), "default-changed Item.price"),
            (field("2/default", json!(2)), "default-changed Item.price"),
            (field("3/default/y", json!(3)), "default-changed Item.at"),
            (field("2/type", json!("u8")), "shape-changed Item.price"),
            (field("4/type", json!("set<string<8>>")), "shape-changed Item.tags"),
            (field("4/type", json!("list<string<4>>")), "bound-lowered Item.tags"),
        ] {
            assert_findings(&old, &new, &[&format!("{severity} {finding}")]);
        }
    }
}

#[test]
fn a_change_that_every_old_file_survives_is_allowed() {
    for old in [in_registry(), in_ron()] {
        let optional = json!({ "name": "more", "type": "u8", "optional": true });
        let price = |shape| edited(&old, "/types/Item/struct/2/type", json!(shape));
        for (new, finding) in [
            (
                edited(&old, "/types/Kind", choice(&["Gem", "Food: u8", "Tool"])),
                "variant-added Kind::Gem",
            ),
            // The default of `Item.at` gains this field too, and still means the same.
            (with_field(&old, "Pos", optional), "field-added Pos.more"),
            (price("i64"), "shape-changed Item.price"),
            (price("option<u16>"), "shape-changed Item.price"),
        ] {
            assert_findings(&old, &new, &[&format!("allowed {finding}")]);
        }
        let mut reordered = old.clone();
        reordered["types"]["Item"]["struct"].as_array_mut().unwrap().reverse();
        assert_findings(&old, &reordered, &[]);
    }
}

#[test]
fn a_registry_keeps_its_directory_key_and_sides() {
    let old = edited(&in_registry(), "/types/Item/struct/1/type", json!("string"));
    let with = |key: &str, value: Value| {
        let mut new = old.clone();
        new["registries"]["shop:item"][key] = value;
        new
    };
    for (new, finding) in [
        (edited(&old, "/registries", json!({})), "breaking registry-removed shop:item"),
        (with("directory", json!("data/goods")), "breaking registry-changed shop:item"),
        (with("key_field", json!("kind")), "breaking registry-changed shop:item"),
        (with("sides", json!(["server"])), "breaking registry-changed shop:item"),
        (
            with("references", json!({ "Item.kind": "shop:kind" })),
            "breaking registry-changed Item.kind",
        ),
        (with("stage", json!("late")), "allowed registry-changed shop:item"),
    ] {
        assert_findings(&old, &new, &[finding]);
    }
    assert_findings(&unused(), &in_registry(), &["allowed registry-added shop:item"]);
    assert_findings(&in_ron(), &unused(), &["unconfirmed registry-removed rust.ron"]);
    assert_findings(&unused(), &replaced(&unused(), "price", "cost"), &[]);
}

#[test]
fn an_edit_to_both_messages_and_files_is_one_finding() {
    let old = edited(&in_registry(), "/payloads/message/shape", json!("Item"));
    let new = replaced(&old, "price", "cost");
    assert_findings(&old, &new, &["breaking renamed Item.cost"]);
    compat(&old, &new, "text").expect(1, &["payloads: message\n", "documents: shop:item\n"]);
}

#[test]
fn an_enum_with_a_variant_called_none_may_not_become_optional() {
    let old = edited(&in_registry(), "/types/Kind", choice(&["None", "Tool"]));
    let new = edited(&old, "/types/Item/struct/1/type", json!("option<Kind>"));
    assert_findings(&old, &new, &["breaking shape-changed Item.kind"]);
}

#[test]
fn variants_that_compete_for_a_text_form_may_not_change() {
    let of = |variants: &[(&str, &str)]| {
        let variants = variants.iter().enumerate().map(|(index, (name, shape))| json!({ "index": index, "name": name, "tuple": [shape], "text": "{0}" }));
        let mut contract = edited(&in_registry(), "/types/Item/struct/1/type", json!("Target"));
        contract["types"]["Who"] = json!({ "enum": Value::from_iter(variants) });
        contract["types"]["Target"] =
            json!({ "struct": [{ "name": "who", "type": "Who" }], "text": "{who}" });
        contract
    };
    let old = of(&[("Slot", "u8"), ("Named", "string")]);
    for new in [
        of(&[("Named", "string"), ("Slot", "u8")]),
        of(&[("Slot", "u16"), ("Named", "string")]),
        of(&[("Slot", "u8"), ("Offset", "i8"), ("Named", "string")]),
    ] {
        compat(&old, &new, "text").expect(1, &["breaking[text-changed] Who"]);
    }
}
