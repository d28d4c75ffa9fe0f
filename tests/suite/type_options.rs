//! Tests `check` and `compat` on the Rust options that rename, box or replace types and members,
//! and on those for constructors and module layout.

use serde_json::{Value, json};

use crate::evolution::compat;
use crate::support::{Sandbox, assert_one_error, choice, contract, record};

#[track_caller]
fn assert_refused(rust: Value, phrase: &str) {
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
fn assert_refused_for_type(name: &str, options: Value, phrase: &str) {
    assert_refused(json!({ "types": { name: options } }), phrase);
}

#[test]
fn an_option_must_name_an_existing_field_or_variant() {
    assert_refused_for_type("Bag", json!({ "fields": { "txt": {} } }), "did you mean `text`?");
    assert_refused_for_type("Mode", json!({ "variants": { "Of": {} } }), "did you mean `Off`?");
    assert_refused_for_type("Mode", json!({ "fields": { "0": {} } }), "go under their variant");
    assert_refused_for_type("Key", json!({ "fields": { "0": {} } }), "is an alias");
}

#[test]
fn a_custom_name_must_be_valid_rust_and_not_clash() {
    let of_text = |name| json!({ "fields": { "text": { "name": name } } });
    assert_refused_for_type("Bag", of_text("a b"), "cannot be a name in Rust");
    assert_refused_for_type("Bag", of_text("self"), "cannot be a name in Rust");
    assert_refused_for_type("Bag", of_text("pos"), "`pos`");
    assert_refused_for_type("Bag", of_text("Some"), "a variant in scope");
    assert_refused_for_type("Bag", of_text("Pos"), "the name of a type");
    assert_refused_for_type("Bag", json!({ "name": "Pos" }), "`Pos`");
    assert_refused_for_type("Bag", json!({ "name": "u8" }), "lower-case");
    assert_refused_for_type("Mode", json!({ "variants": { "Off": { "name": "Path" } } }), "`Path`");
    assert_refused_for_type("Pos", json!({ "fields": { "0": { "name": "x" } } }), "has no name");
}

#[test]
fn an_attribute_on_a_field_must_be_valid_for_fields() {
    for (attribute, phrase) in [
        ("#[cfg(test)]", "the codecs need all of them"),
        ("#[derive(Debug)]", "is for a type"),
        ("#[serde(renam = \"a\")]", "did you mean `rename`?"),
        ("#[arbitrary(default)]", "none of its type's derives"),
    ] {
        assert_refused_for_type(
            "Bag",
            json!({ "fields": { "text": { "attributes": [attribute] } } }),
            phrase,
        );
    }
}

#[test]
fn a_replacement_type_that_could_not_compile_is_refused() {
    let own = || json!({ "replace": "std::own::Own" });
    assert_refused_for_type("Pos", json!({ "replace": "1 + 1" }), "expected a Rust type");
    assert_refused_for_type("Pos", json!({ "replace": "Vec2" }), "write its whole path");
    assert_refused_for_type("Pos", json!({ "implements": ["Copy"] }), "needs a `replace`");
    for path in ["glam::Vec2", "crate::Own"] {
        assert_refused_for_type(
            "Pos",
            json!({ "replace": path }),
            "not from a crate in `rust.dependencies`",
        );
    }
    assert_refused_for_type("Tree", own(), "recursive");
    assert_refused_for_type("Mode", own(), "give a `convert`");
    assert_refused_for_type("Key", own(), "`implements` must list");
    assert_refused_for_type("Byte", own(), "plain bytes");
    for (convert, phrase) in [
        (json!({ "into": "f" }), "exactly one of"),
        (json!({ "from": "f", "try_from": "g", "into": "h" }), "exactly one of"),
        (json!({ "from": "f(1)", "into": "h" }), "or a closure"),
    ] {
        assert_refused_for_type(
            "Pos",
            json!({ "replace": "std::own::Own", "convert": convert }),
            phrase,
        );
    }
}

#[test]
fn a_replacement_that_could_pass_the_bound_of_a_string_is_refused() {
    let types = json!({
        "Room": record(&["name: string<4>", "label: Label", "code: Code"]),
        "Label": { "alias": "string<4>" },
        "Code": { "tuple": ["Label"] },
    });
    let text = json!({ "replace": "std::sync::Arc<str>" });
    let of_field = json!({ "Room": { "fields": { "name": text } } });
    for options in [of_field, json!({ "Label": text }), json!({ "Code": text })] {
        for alloc in [true, false] {
            let mut contract = contract("Room", types.clone());
            contract["rust"] = json!({ "alloc": alloc, "types": options });
            assert_one_error(&contract, "has a bound of 4 bytes, but its replacement could hold");
        }
    }
}

#[test]
fn a_replacement_that_borrows_is_refused() {
    let convert = json!({ "from": "std::own::from", "into": "std::own::into" });
    for borrowing in [
        "&str",
        "&'a str",
        "&'static [&str]",
        "std::own::Own<'_>",
        "std::borrow::Cow<str>",
        "std::boxed::Box<dyn std::own::Own + 'a>",
    ] {
        let options = json!({ "replace": borrowing, "convert": convert });
        assert_refused_for_type("Pos", options, "can borrow only for `'static`");
    }
    let options = json!({ "replace": "&'static mut str", "convert": convert });
    assert_refused_for_type("Pos", options, "must be `Clone`");
    for (field, own) in [
        ("text", "&'static str"),
        ("text", "std::borrow::Cow<'static, str>"),
        ("data", "&'static [&'static str]"),
    ] {
        let options = json!({ "fields": { field: { "replace": own } } });
        assert_refused_for_type("Bag", options, "needs a `convert`");
    }
}

#[test]
fn a_function_type_in_a_replacement_may_have_lifetimes_of_its_own() {
    for own in ["fn(&str) -> &str", "std::own::Own<dyn for<'a> Fn(&'a u8, &u8)>"] {
        let mut contract = contract("Key", json!({ "Key": { "alias": "u8" } }));
        contract["rust"] = json!({ "types": { "Key": { "replace": own } } });
        Sandbox::with(&contract).run("check contract.json").expect(0, &["is valid"]);
    }
}

#[test]
fn a_box_needs_one_value_and_a_heap() {
    assert_refused_for_type(
        "Mode",
        json!({ "variants": { "Off": { "box": true } } }),
        "with exactly one value",
    );
    let mut no_alloc = contract("Bag", json!({ "Bag": record(&["x: u8"]) }));
    no_alloc["rust"] =
        json!({ "alloc": false, "types": { "Bag": { "fields": { "x": { "box": true } } } } });
    Sandbox::with(&no_alloc).run("check contract.json").expect(1, &["a box needs a heap"]);
}

#[test]
fn the_from_str_and_new_options_must_be_unambiguous() {
    let chosen = json!({ "from_str": true });
    assert_refused_for_type(
        "Mode",
        json!({ "variants": { "Name": chosen, "Path": chosen } }),
        "another variant",
    );
    assert_refused_for_type(
        "Mode",
        json!({ "variants": { "Off": chosen } }),
        "a tuple of one `string`",
    );
    assert_refused_for_type("Mode", chosen, "goes on a variant");
    assert_refused_for_type("Bag", json!({ "new": ["pos", "text"] }), "in the struct's order");
    assert_refused_for_type("Pos", json!({ "new": [] }), "only a struct");
}

#[test]
fn the_features_option_needs_the_module_layout_and_known_features() {
    assert_refused(json!({ "features": ["serde"] }), "needs `\"layout\": \"module\"`");
    assert_refused(json!({ "layout": "module", "features": ["serd"] }), "did you mean `serde`?");
    assert_refused(
        json!({ "layout": "module", "features": ["views"], "views": false }),
        "rules this out",
    );
    assert_refused(json!({ "layout": "modul" }), "did you mean `module`?");
}

#[test]
fn compat_reports_a_new_variant_that_removes_a_from_impl_or_an_accessor() {
    let breaks_rust = |old: &[Value], added: &Value| {
        let [old, new] =
            [old.to_vec(), [old, std::slice::from_ref(added)].concat()].map(|mut variants| {
                for (index, variant) in variants.iter_mut().enumerate() {
                    variant["index"] = index.into();
                    variant["name"] = format!("V{index}").into();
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
