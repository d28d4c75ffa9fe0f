//! What `check` and `compat` make of the options that fit generated code to the user's own.

use serde_json::{Value, json};

use crate::evolution::compat;
use crate::support::{Sandbox, assert_one_error, choice, contract, record};

#[track_caller]
fn refuse(rust: Value, phrase: &str) {
    let types = json!({
        "Bag": record(&["text: string", "pos: Pos", "keys: set<Key>", "data: list<Byte>", "mode: Mode"]),
        "Pos": { "tuple": ["f32", "f32"] },
        "Key": { "alias": "u32" },
        "Byte": { "alias": "u8" },
        "Mode": choice(&["Off", "Name: string", "Path: string"]),
        "Tree": record(&["children: list<Tree>"]),
    });
    let mut contract = contract("tuple<Bag, Tree>", types);
    contract["rust"] = rust;
    assert_one_error(&contract, phrase);
}

#[track_caller]
fn refuse_of(name: &str, options: Value, phrase: &str) {
    refuse(json!({ "types": { name: options } }), phrase);
}

#[test]
fn a_member_must_be_there() {
    refuse_of("Bag", json!({ "fields": { "txt": {} } }), "did you mean `text`?");
    refuse_of("Mode", json!({ "variants": { "Of": {} } }), "did you mean `Off`?");
    refuse_of("Mode", json!({ "fields": { "0": {} } }), "go under their variant");
    refuse_of("Key", json!({ "fields": { "0": {} } }), "is an alias");
}

#[test]
fn a_name_must_be_one_that_rust_takes() {
    let of_text = |name| json!({ "fields": { "text": { "name": name } } });
    refuse_of("Bag", of_text("a b"), "cannot be a name in Rust");
    refuse_of("Bag", of_text("self"), "cannot be a name in Rust");
    refuse_of("Bag", of_text("pos"), "`pos`");
    refuse_of("Bag", of_text("Some"), "a variant in scope");
    refuse_of("Bag", of_text("Pos"), "the name of a type");
    refuse_of("Bag", json!({ "name": "Pos" }), "`Pos`");
    refuse_of("Bag", json!({ "name": "u8" }), "lower-case");
    refuse_of("Mode", json!({ "variants": { "Off": { "name": "Path" } } }), "`Path`");
    refuse_of("Pos", json!({ "fields": { "0": { "name": "x" } } }), "has no name");
}

#[test]
fn a_members_attribute_must_fit_it() {
    for (attribute, phrase) in [
        ("#[cfg(test)]", "need every member"),
        ("#[derive(Debug)]", "is for a type"),
        ("#[serde(renam = \"a\")]", "did you mean `rename`?"),
        ("#[arbitrary(default)]", "none of its type's derives"),
    ] {
        refuse_of("Bag", json!({ "fields": { "text": { "attributes": [attribute] } } }), phrase);
    }
}

#[test]
fn a_replacement_must_be_able_to_work() {
    let own = || json!({ "replace": "std::own::Own" });
    refuse_of("Pos", json!({ "replace": "1 + 1" }), "expected a Rust type");
    refuse_of("Pos", json!({ "replace": "Vec2" }), "write its whole path");
    refuse_of("Pos", json!({ "implements": ["Copy"] }), "needs a `replace`");
    for path in ["glam::Vec2", "crate::Own"] {
        refuse_of("Pos", json!({ "replace": path }), "none of `rust.dependencies`");
    }
    refuse_of("Tree", own(), "recursive");
    refuse_of("Mode", own(), "give a `convert`");
    refuse_of("Key", own(), "`implements` must list");
    refuse_of("Byte", own(), "plain bytes");
    for (convert, phrase) in [
        (json!({ "into": "f" }), "exactly one of"),
        (json!({ "from": "f", "try_from": "g", "into": "h" }), "exactly one of"),
        (json!({ "from": "f(1)", "into": "h" }), "or a closure"),
    ] {
        refuse_of("Pos", json!({ "replace": "std::own::Own", "convert": convert }), phrase);
    }
}

#[test]
fn a_box_needs_one_value_and_a_heap() {
    refuse_of("Mode", json!({ "variants": { "Off": { "box": true } } }), "of one value");
    let mut no_alloc = contract("Bag", json!({ "Bag": record(&["x: u8"]) }));
    no_alloc["rust"] =
        json!({ "alloc": false, "types": { "Bag": { "fields": { "x": { "box": true } } } } });
    Sandbox::with(&no_alloc).run("check contract.json").expect(1, &["a box needs a heap"]);
}

#[test]
fn a_short_way_must_be_unambiguous() {
    let chosen = json!({ "from_str": true });
    refuse_of("Mode", json!({ "variants": { "Name": chosen, "Path": chosen } }), "another variant");
    refuse_of("Mode", json!({ "variants": { "Off": chosen } }), "a tuple of one `string`");
    refuse_of("Mode", chosen, "goes on a variant");
    refuse_of("Bag", json!({ "new": ["pos", "text"] }), "in the struct's order");
    refuse_of("Pos", json!({ "new": [] }), "only a struct");
}

#[test]
fn only_a_module_chooses_features_and_of_those_that_it_has() {
    refuse(json!({ "features": ["serde"] }), "needs `\"layout\": \"module\"`");
    refuse(json!({ "layout": "module", "features": ["serd"] }), "did you mean `serde`?");
    refuse(json!({ "layout": "module", "features": ["views"], "views": false }), "rules this out");
    refuse(json!({ "layout": "modul" }), "did you mean `module`?");
}

#[test]
fn compat_knows_when_a_new_variant_takes_a_short_way_away() {
    let breaks_rust = |old: &[Value], added: &Value| {
        let [old, new] =
            [old.to_vec(), [old, std::slice::from_ref(added)].concat()].map(|mut variants| {
                for (index, variant) in variants.iter_mut().enumerate() {
                    (variant["index"], variant["name"]) =
                        (index.into(), format!("V{index}").into());
                }
                let mut contract = contract("Any", json!({ "Any": { "enum": variants } }));
                contract["rust"] = json!({ "attributes": ["#[non_exhaustive]"] });
                contract
            });
        compat(&old, &new, "text").expect(0, &[]).stdout.contains("Rust code")
    };
    let empty = json!({});
    let text = json!({ "tuple": ["string"] });
    let id = record(&["id: u8"]);
    let texts = [empty.clone(), text.clone()];
    let ids = [id.clone(), id.clone(), empty.clone()];
    assert!(breaks_rust(&texts, &text) && !breaks_rust(&texts, &id));
    assert!(breaks_rust(&ids[..2], &empty) && breaks_rust(&ids, &text));
    assert!(!breaks_rust(&ids, &empty) && !breaks_rust(&ids, &id));
}
