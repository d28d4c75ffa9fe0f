//! Tests that `check` gives a precise error for an invalid contract, and accepts a valid one in any
//! common text encoding.

use std::fs;

use expect_test::expect;
use serde_json::{Map, Value, json};

use crate::support::{
    Sandbox, choice, contract, data, entries, envelope, fixture, read_json, record,
};

#[track_caller]
fn assert_refused(contract: &Value, phrases: &[&str]) {
    Sandbox::with(contract).run("check contract.json").expect(1, phrases);
}

fn with_field(field: Value) -> Value {
    contract("Bag", json!({ "Bag": { "struct": [field] } }))
}

#[test]
fn the_error_for_each_stored_invalid_contract_names_its_cause() {
    let must_mention = read_json(data("cases/refused-must-mention.json"));
    let cases = entries(data("cases/refused"));
    assert_eq!(cases.len(), must_mention.as_object().unwrap().len());
    for (name, path) in cases {
        let run = Sandbox::with(&read_json(path))
            .run("check contract.json")
            .expect(1, &["contract.json:"]);
        // Search only the error and help lines, since the quoted source line could contain the word
        // too.
        let ours =
            run.stderr.lines().filter(|line| line.starts_with("error") || line.contains("= help"));
        let ours: String = ours.collect();
        for word in must_mention[&name].as_array().unwrap() {
            assert!(ours.contains(word.as_str().unwrap()), "{name}: no {word} in {ours}");
        }
    }
}

#[test]
fn one_run_reports_every_error_and_no_follow_on_errors() {
    let sandbox = Sandbox::new();
    sandbox.write("contract.json", fs::read(fixture("refused/many-faults")).unwrap());
    let run = sandbox.run("check contract.json").expect(1, &[]);
    expect![[r#"
        error: invalid version `1.0`: unexpected end of input while parsing minor version number
         --> contract.json:4:14
          |
        4 |   "version": "1.0",
          |              ^^^^^
          |
          = help: write a semantic version, such as `1.2.0`

        error: unknown value `relased`
         --> contract.json:5:35
          |
        5 |   "track": { "id": "1", "status": "relased" },
          |                                   ^^^^^^^^^
          |
          = help: did you mean `released`?

        error: repeated key `owner`
         --> contract.json:7:48
          |
        7 |     "move": { "class": "schema", "owner": "a", "owner": "b", "shape": "Move", "versioning": "track" }
          |                                                ^^^^^^^

        error: malformed shape `list<option<u8>`: expected `>`
          --> contract.json:10:52
           |
        10 |     "BlockPos": { "tuple": ["i32", "list<option<u8>"] },
           |                                                    ^

        error: unknown type `BlokPos`
          --> contract.json:12:39
           |
        12 |       { "name": "to", "type": "option<BlokPos>", "optinal": true, "default": null },
           |                                       ^^^^^^^
           |
           = help: did you mean `BlockPos`?

        error: unknown key `optinal`
          --> contract.json:12:50
           |
        12 |       { "name": "to", "type": "option<BlokPos>", "optinal": true, "default": null },
           |                                                  ^^^^^^^^^
           |
           = help: did you mean `optional`?

        error: wrong default for `speed`: expected a whole number from 0 to 255 (u8), found `300`
          --> contract.json:13:51
           |
        13 |       { "name": "speed", "type": "u8", "default": 300 },
           |                                                   ^^^

        error: `f32` cannot be a map key: `f32` has no total order
          --> contract.json:14:34
           |
        14 |       { "name": "costs", "type": "map<f32, u8>" },
           |                                  ^^^^^^^^^^^^^^
           |
           = help: use a `list` of `tuple<key, value>`

        error: missing key `name`
          --> contract.json:15:7
           |
        15 |       { "type": "bool" }
           |       ^
           |
           = help: add it, as in `"name": "…"`
    "#]].assert_eq(&run.stderr);
}

#[test]
fn an_unused_type_or_pending_part_gets_a_warning() {
    let mut lonely = contract("u8", json!({ "Spare": record(&[]) }));
    lonely["pending"] = json!({ "Later": { "work": "soon" } });
    let expected =
        ["warning: no payload uses type `Spare`", "warning: no payload uses pending part `Later`"];
    Sandbox::with(&lonely).run("check contract.json").expect(0, &expected);
}

#[test]
fn input_past_a_limit_is_refused() {
    let of_shape = |shape: String| with_field(json!({ "name": "x", "type": shape }));
    assert_refused(
        &of_shape(format!("{}u8{}", "list<".repeat(100_000), ">".repeat(100_000))),
        &["nesting exceeds the limit of 16"],
    );
    assert_refused(
        &of_shape("array<u8, 99999999999999999999>".into()),
        &["length exceeds the limit of 65536"],
    );
    assert_refused(
        &of_shape(format!("tuple<{}u8>", "u8, ".repeat(12))),
        &["length exceeds the limit of 12"],
    );
    assert_refused(
        &of_shape("array<array<u64, 60000>, 60000>".into()),
        &["`Bag` exceeds the limit of 65536 values"],
    );
    assert_refused(
        &of_shape("array<u64, 60000>".into()),
        &["`Bag` exceeds the limit of 65536 bytes"],
    );
    assert_refused(
        &of_shape("list<array<u64, 60000>>".into()),
        &["`array<u64, 60000>` exceeds the limit"],
    );
    assert_refused(
        &of_shape("tuple<array<u8, 5000>, option<Bag>>".into()),
        &["recursive type `Bag` exceeds"],
    );

    let chain = |length: usize, fields: fn(usize) -> Vec<String>, last: &str| {
        let link =
            |index| record(&fields(index + 1).iter().map(String::as_str).collect::<Vec<_>>());
        let mut types: Map<_, _> =
            (0..length).map(|index| (format!("T{index}"), link(index))).collect();
        types.insert(format!("T{length}"), record(&[last]));
        contract("T0", types.into())
    };
    let single = |next| vec![format!("next: option<T{next}>")];
    let double = |next| vec![format!("left: T{next}"), format!("right: T{next}")];
    assert_refused(&chain(10_000, single, "end: u8"), &["deeper than the limit of 60"]);
    assert_refused(
        &chain(10_000, single, "again: option<T0>"),
        &["mutually recursive types; the limit is 256"],
    );
    assert_refused(&chain(50, double, "end: u8"), &["exceeds the limit"]);
    assert_refused(&chain(50, double, "again: option<T0>"), &["exceeds the limit"]);

    let sandbox = Sandbox::new();
    sandbox.write("large.json", " ".repeat(17 << 20));
    sandbox.run("check large.json").expect(1, &["size limit of 16 MiB"]);
    sandbox.write("deep.json", "[".repeat(100_000));
    sandbox.run("check deep.json").expect(1, &["nesting depth exceeded"]);
}

#[cfg(unix)]
#[test]
fn deep_input_does_not_depend_on_the_main_threads_stack_which_is_small_on_windows() {
    let sandbox = Sandbox::new();
    sandbox.write("deep.json", "[".repeat(100_000));
    let mut shell = std::process::Command::new("sh");
    let script = "ulimit -s 256; exec \"$0\" check deep.json";
    shell.args(["-c", script, env!("CARGO_BIN_EXE_tool")]).current_dir(sandbox.path(""));
    assert_eq!(shell.output().unwrap().status.code(), Some(1));
}

#[test]
fn a_contract_too_large_to_sample_is_refused_only_by_the_commands_that_sample() {
    let mut types = json!({
        "A": { "tuple": ["B"] },
        "B": { "tuple": ["array<C, 200>"] },
        "C": { "tuple": ["array<D, 200>"] },
        "D": { "tuple": ["option<A>"] },
    });
    let in_shapes = ["array<A, 8192>", "list<array<A, 8192>>", "option<array<A, 4096>>"];
    let in_shapes = in_shapes.map(|shape| contract(shape, types.clone()));
    types["Wide"] = json!({ "enum": [
        { "index": 0, "name": "Few" },
        { "index": 1, "name": "Many", "tuple": vec!["array<A, 10>"; 12] },
    ] });
    for contract in in_shapes.into_iter().chain([contract("Wide", types)]) {
        let sandbox = Sandbox::with(&contract);
        sandbox.run("check contract.json").expect(0, &[]);
        for command in ["vectors contract.json", "compat contract.json contract.json"] {
            sandbox.run(command).expect(1, &["limit of 4194304 values"]);
        }
    }
}

#[test]
fn any_text_encoding_gives_the_same_crate_or_an_error_that_names_the_cause() {
    let sandbox = Sandbox::new();
    let clean = fs::read_to_string(fixture("tour")).unwrap();
    sandbox.write("contract.json", &clean);
    sandbox.run("generate contract.json --out out").expect(0, &[]);
    let check = |bytes: Vec<u8>| {
        sandbox.write("contract.json", bytes);
        sandbox.run("generate contract.json --out out --check")
    };
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    check(marked.clone().into()).expect(0, &[]);
    check(marked.encode_utf16().flat_map(u16::to_le_bytes).collect()).expect(0, &[]);
    check(marked.encode_utf16().flat_map(u16::to_be_bytes).collect()).expect(0, &[]);
    check(clean.encode_utf16().flat_map(u16::to_le_bytes).collect())
        .expect(1, &["byte order mark"]);
    check(b"{\"name\": \"caf\xe9\"}".into()).expect(1, &["neither UTF-8", "contract.json:1:14"]);
    check(format!("// ours\n{clean}").into()).expect(1, &["comments are not allowed"]);
    check(b"{ \"format\": 1, }".into()).expect(1, &["trailing commas are not allowed"]);
    check(b"{ \"format\": 2, \"novelty\": 1 }".into()).expect(1, &["unsupported file format 2"]);
    let conflict = clean.replacen('\n', "\n<<<<<<< HEAD\n=======\n>>>>>>> main\n", 1);
    check(conflict.into()).expect(1, &["unresolved merge conflict", "contract.json:2:1"]);
    check(Vec::new()).expect(1, &["the file is empty"]);
}

#[test]
fn a_default_must_exist_be_finite_and_match_its_shape() {
    let types = json!({ "Bag": { "struct": [{ "name": "mode", "type": "Mode", "optional": true }] }, "Mode": choice(&["On: u8"]) });
    assert_refused(&contract("Bag", types), &["field `mode` needs a default"]);
    let endless = json!({ "name": "next", "type": "option<Bag>", "optional": true, "default": {} });
    assert_refused(&with_field(endless), &["cannot depend on itself"]);
    let wrong = json!({ "name": "rows", "type": "list<tuple<u8, char>>", "default": [[1, "ab"]] });
    assert_refused(&with_field(wrong), &["$[0][1]: expected a string of one character"]);
}

#[test]
fn added_in_and_removed_in_must_be_consistent_with_exactly_one_envelope() {
    let hello = |field: Value| json!({ "struct": [{ "name": "version", "type": "u16" }, field] });
    let marked = json!({ "struct": [{ "name": "x", "type": "u8", "added_in": 2 }] });
    let formats = json!({ "current": 2, "oldest": 1 });
    let holding = |shape| {
        envelope(
            "Hello",
            formats.clone(),
            json!({ "Hello": hello(json!({ "name": "part", "type": shape })), "Part": marked }),
        )
    };

    let mut shared = holding("Part");
    shared["payloads"]["other"] = contract("Part", json!({}))["payloads"]["message"].take();
    assert_refused(&shared, &["`Part` has `added_in` or `removed_in`", "track payload `other`"]);
    shared["payloads"]["other"] = shared["payloads"]["message"].clone();
    assert_refused(&shared, &["envelope `message` and envelope `other`"]);

    assert_refused(&holding("list<Part>"), &["take no bytes on the wire in format 1"]);
    assert_refused(&holding("tuple<Part, option<Hello>>"), &["nothing else may hold it"]);

    let mut edited = holding("Part");
    edited["payloads"]["message"]["envelope"] = json!({ "current": 2 });
    assert_refused(&edited, &["has no `oldest`"]);
    edited["payloads"]["message"]["envelope"] = json!({ "current": 1, "oldest": 1 });
    assert_refused(&edited, &["in format 2, but `envelope.current` is 1"]);

    let mut inserted = holding("Part");
    inserted["types"]["Part"] = choice(&["New", "Old"]);
    inserted["types"]["Part"]["enum"][0]["added_in"] = json!(2);
    assert_refused(&inserted, &["`Old` follows one that was added in format 2"]);
}

#[test]
fn a_registrys_entry_key_directory_and_references_must_be_valid() {
    let with = |key: &str, value: Value| {
        let mut contract = contract("u8", json!({ "Item": record(&["id: string", "weight: u8"]) }));
        contract["registries"]["shop:item"] = json!({ "entry": "Item", "key_field": "id", "directory": "data/items", "sides": [], "stage": "start" });
        contract["registries"]["shop:item"][key] = value;
        contract
    };
    assert_refused(&with("entry", json!("Itme")), &["did you mean `Item`?"]);
    assert_refused(&with("key_field", json!("weight")), &["a key field is a `string`"]);
    assert_refused(&with("directory", json!("../items")), &["inside a mod's folder"]);
    assert_refused(
        &with("references", json!({ "Item.di": "shop:icon" })),
        &["did you mean `Item.id`?"],
    );
    assert_refused(
        &with("references", json!({ "Item.weight": "shop:icon" })),
        &["holds no `string`"],
    );
}

#[test]
fn a_packed_record_holds_only_numbers() {
    let with = |fields: &[&str]| {
        let mut contract = contract("u8", json!({}));
        contract["payloads"]["rows"] =
            json!({ "class": "packed", "owner": "o", "record": record(fields)["struct"] });
        contract
    };
    assert_refused(&with(&["name: string"]), &["a packed field is a fixed-width number"]);
    assert_refused(&with(&[]), &["takes 0 bytes"]);
}
