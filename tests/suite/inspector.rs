//! Tests the inspector: the `decode`, `encode` and `vectors` commands, which work from a contract
//! without generated code.

use std::collections::BTreeSet;

use contract_oracle::perturbations;
use expect_test::expect;
use manifold_contract::Class;
use manifold_contract::payloads::ALL;
use postcard_contract::Contract;
use serde_json::{Value, json};

use crate::support::{
    Sandbox, contract, data, fixture, manifold, names_a_pending_part, parse_vectors, read_json,
    record, vectors, with_payload,
};

fn with_manifold() -> Sandbox {
    Sandbox::with(&read_json(manifold()))
}

#[test]
fn the_inspector_agrees_with_the_generated_codecs_on_valid_and_corrupted_vectors() {
    let contract = Contract::load(manifold()).unwrap();
    let mut rng = fastrand::Rng::with_seed(3);
    let nested = |depth: usize| {
        ("ui-event".to_owned(), [&[2, 0][..], &[6, 1].repeat(depth), &[6, 0]].concat())
    };
    let mut messages = vec![nested(127), nested(128), nested(100_000)];
    for vector in vectors() {
        let perturbed = perturbations(&mut rng, &vector.bytes).into_iter().chain([vector.bytes]);
        messages.extend(perturbed.map(|bytes| (vector.payload.clone(), bytes)));
    }
    for (name, bytes) in messages {
        with_payload!(name, payload => match (contract.inspect(&name, &bytes).unwrap(), payload::decode(&bytes)) {
            // Skip a value with a NaN or an infinity. `Contract::inspect` writes those as strings
            // and `serde_json` as null, so their JSON cannot match.
            (Ok(json), Ok(_)) if json.contains("\"NaN") || json.contains("Infinity\"") => {}
            (Ok(json), Ok(value)) if json == serde_json::to_string(&value).unwrap() => {}
            (Ok(json), Ok(value)) => assert_eq!(serde_json::from_str::<payload::Value>(&json).unwrap(), value),
            (inspected, decoded) => assert_eq!(inspected.err(), decoded.err().map(|error| error.to_string())),
        });
    }
}

#[test]
fn decode_accepts_hex_in_common_notations() {
    let sandbox = with_manifold();
    let decode = |text: &str| sandbox.pipe("decode contract.json plugin-command --hex", text);
    for text in ["00AB", "00 ab\r\n", "[0x00, 0XAB]", "\u{feff}0x00ab", "[0, ab]", r#""\x00\xab""#]
    {
        decode(text).expect(0, &["\"SelectHotbarSlot\": 171"]);
    }
    decode("00a").expect(1, &["odd number"]);
    decode("00\nzz").expect(1, &["not hex", "<stdin>:2:1"]);
    sandbox.pipe("decode contract.json plugin-command", [0, 171]).expect(0, &["171"]);
    sandbox.run("decode contract.json ui-evnt").expect(2, &["did you mean `ui-event`?"]);
    sandbox.run("decode contract.json mod-log").expect(2, &["opaque"]);
}

#[test]
fn encode_fills_in_optional_fields_and_gives_the_path_of_a_wrong_value() {
    let sandbox = with_manifold();
    let encode = |json: &str| sandbox.pipe("encode contract.json hud-layer-policies", json);
    assert_eq!(
        encode(r#"[["a", {"hide": false}]]"#).expect(0, &[]).bytes,
        [1, 1, b'a', 0, 1, 1, 0]
    );
    encode(r#"[["a", {"hide": 0}]]"#)
        .expect(1, &["$[0][1].hide: expected `true` or `false`, found `0`"]);
    encode(r#"[["a", {"hid": true}]]"#).expect(1, &["did you mean `hide`?"]);
}

#[test]
fn explain_shows_all_that_was_read_and_why_it_stopped() {
    let run = with_manifold().pipe(
        "decode contract.json layout-transforms --hex --explain",
        "02 0968756420636c6f636b 00 00 0161 01 02c328",
    );
    expect![[r#"
        offset  bytes                    path               value
             0  02                                          length 2
             1  09 68 75 64 20 63 6c 6f  [0].target.layer   "hud clock"
             9  63 6b
            11  00                       [0].target.anchor  none
            12  00                       [0].op             Hide
            13  01 61                    [1].target.layer   "a"
            15  01                       [1].target.anchor  some
            16  02 c3 28                 [1].target.anchor  STOPPED: invalid UTF-8 at byte 17
    "#]]
    .assert_eq(&run.expect(1, &["[1].target.anchor: invalid UTF-8"]).stdout);
}

#[test]
fn explain_gives_an_array_of_bytes_one_row() {
    let mut both = contract("Key", json!({ "Key": record(&["id: array<u8, 3>"]) }));
    both["payloads"]["rows"] =
        json!({ "class": "packed", "owner": "o", "record": both["types"]["Key"]["struct"] });
    for (payload, path) in [("message", "id  "), ("rows", "[0].id")] {
        let run = Sandbox::with(&both)
            .pipe(&format!("decode contract.json {payload} --hex --explain"), r"b'\x02ab'");
        let rows: Vec<_> = run.stdout.lines().skip(1).collect();
        assert_eq!(rows, [format!("     0  02 61 62                 {path}  [2,97,98]")]);
    }
}

#[test]
fn decoding_to_json_and_encoding_again_gives_the_same_bytes() {
    let cases = [
        (
            "array<f32, 5>",
            "0000c07f0100c0ff0000807f000080ff00000080",
            r#"["NaN","NaN:0xffc00001","Infinity","-Infinity",-0.0]"#,
        ),
        (
            "tuple<u128, i128>",
            &format!("{0}03{0}03", "ff".repeat(18)),
            &format!("[{},{}]", u128::MAX, i128::MIN),
        ),
        ("list<option<option<u8>>>", "03000100010105", r#"[null,{"Some":null},5]"#),
        ("option<option<map<string, bool>>>", "01010104536f6d6501", r#"{"Some":{"Some":true}}"#),
        ("map<i16, char>", "0101016b", r#"{"-1":"k"}"#),
        ("map<Key, bool>", "010701", r#"[[{"id":7},true]]"#),
        ("string", "04efbbbf61", "\"\u{feff}a\""),
    ];
    for (shape, hex, json) in cases {
        let sandbox = Sandbox::with(&contract(shape, json!({ "Key": record(&["id: u8"]) })));
        let decoded = sandbox.pipe("decode contract.json message --hex", hex).expect(0, &[]).stdout;
        assert_eq!(decoded.replace([' ', '\n'], ""), json);
        assert_eq!(sandbox.pipe("encode contract.json message --hex", decoded).stdout.trim(), hex);
    }
}

#[test]
fn decode_reads_older_formats_and_packed_records() {
    let profile = Sandbox::with(&read_json(fixture("profile-3")));
    let migrated = profile
        .pipe("decode contract.json profile --hex", "01 00 01 01 05 016e 00")
        .expect(0, &[])
        .stdout;
    let item = json!({ "id": 5, "note": "n", "runes": [7], "kind": "Tool" });
    let expected = json!({ "format_version": 3, "title": "novice", "name": "", "bags": [[item]] });
    assert_eq!(serde_json::from_str::<Value>(&migrated).unwrap(), expected);

    let packed = Sandbox::with(&read_json(fixture("packed")));
    let hex = "070000803f00000000000000c0feff0201000000000000";
    let records = packed
        .pipe("decode contract.json particles --hex", hex)
        .expect(0, &["\"age\": -2", "\"id\": 258"])
        .stdout;
    assert_eq!(packed.pipe("encode contract.json particles --hex", records).stdout.trim(), hex);
    packed.pipe("decode contract.json particles --hex", "07").expect(1, &["23-byte records"]);
}

#[test]
fn a_closed_stdout_ends_the_command_without_a_panic() {
    let sandbox = with_manifold();
    let mut child = sandbox.command("vectors contract.json").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]));
}

#[test]
fn vectors_match_the_generated_codecs_and_cover_every_variant_that_has_values() {
    let sandbox = with_manifold();
    let mut missing = BTreeSet::new();
    let printed = parse_vectors(&sandbox.run("vectors contract.json").expect(0, &[]).stdout);
    let payloads: BTreeSet<_> = printed.iter().map(|vector| vector.payload.as_str()).collect();
    let schemas = ALL.iter().filter(|payload| matches!(payload.class, Class::Schema(_)));
    assert_eq!(payloads, schemas.map(|payload| payload.name).collect());
    for vector in printed {
        with_payload!(vector.payload, payload => {
            let value: payload::Value = serde_json::from_value(vector.value).unwrap();
            assert_eq!(payload::encode(&value), vector.bytes);
        });
    }
    // Give each variant a unique name, so that a text search shows which variants the vectors
    // cover.
    let mut renamed = read_json(manifold());
    renamed.as_object_mut().unwrap().remove("registries");
    let in_payloads = read_json(data("reached-types.json")).to_string();
    for (name, def) in renamed["types"].as_object_mut().unwrap() {
        def.as_object_mut().unwrap().remove("default");
        for variant in def.get_mut("enum").and_then(Value::as_array_mut).into_iter().flatten() {
            let unique = format!("{name}-{}", variant["name"].as_str().unwrap());
            variant["name"] = unique.as_str().into();
            let is_sent = in_payloads.contains(&format!("\"{name}\""));
            missing.extend((is_sent && !names_a_pending_part(variant)).then_some(unique));
        }
    }
    let lines = Sandbox::with(&renamed).run("vectors contract.json").expect(0, &[]).stdout;
    missing.retain(|name| !lines.contains(&format!("\"{name}\"")));
    assert_eq!(missing, BTreeSet::new());
}
