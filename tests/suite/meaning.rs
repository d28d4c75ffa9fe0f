//! Tests flags, fallbacks, units, deprecations and tuple defaults in `check`, the JSON Schema, the
//! inspector and the reference page.

use serde_json::{Value, json};

use crate::json_schema::is_valid;
use crate::support::{Sandbox, assert_one_error, contract, heater, parse_vectors, with_key};

fn decoded(sandbox: &Sandbox, name: &str, hex: &str) -> Value {
    let run = sandbox.pipe(&format!("decode contract.json {name} --hex"), hex).expect(0, &[]);
    serde_json::from_str(&run.stdout).unwrap()
}

fn encoded(sandbox: &Sandbox, name: &str, json: &str) -> String {
    let run = sandbox.pipe(&format!("encode contract.json {name} --hex"), json).expect(0, &[]);
    run.stdout.trim().into()
}

#[test]
fn each_misuse_is_one_located_error_and_the_schema_finds_those_in_one_place() {
    let seen_by_the_schema = [
        ("/types/Outputs/flags/1/bit", json!(8), "bit 8 of `Fan` is out of range for `u8`"),
        ("/types/Outputs/flags/1/name", json!("a b"), "invalid name"),
        ("/types/Outputs/flags", json!([]), "`Outputs` has no flags"),
        ("/types/Outputs/repr", json!("i8"), "`i8` cannot be the `repr` of flags"),
        ("/types/Outputs/repr", Value::Null, "need a `repr`"),
        ("/types/Lines/repr", json!("usize"), "its bits are 0 to 31"),
        ("/types/Outputs/text", json!("{0}"), "flags have no `text`"),
        ("/types/Outputs/tag", json!("value"), "only an enum has a `tag`"),
        ("/types/Code/repr", json!("u16le"), "cannot be the `repr` of an enum"),
        ("/types/Channel/fallback", json!("x"), "only an enum has a `fallback`"),
        ("/types/Cause/enum/1/tuple", json!(["u8"]), "`Cause` cannot have a `fallback`"),
        ("/types/Channel/units", json!("m"), "only a field or an alias has `units`"),
        ("/types/Centidegrees/scale", json!(0), "other than 0"),
        ("/types/Centidegrees/units", json!(" "), "`units` must be one line"),
        ("/types/Centidegrees/units", json!("m".repeat(65)), "limit of 64"),
        ("/types/Ticks/deprecated", json!(""), "`deprecated` must be one line"),
        ("/types/Status/default", json!({}), "only an enum, a tuple or flags have a `default`"),
        ("/types/Cause/default", json!(1), "expected a string"),
    ];
    let left_to_check = [
        ("/types/Outputs/flags/1/bit", json!(0), "repeated bit 0: `Heat` and `Fan`"),
        ("/types/Outputs/flags/1/name", json!("Heat"), "repeated flag `Heat`"),
        ("/types/Cause/fallback", json!("Unknwn"), "did you mean `Unknown`?"),
        ("/types/Centidegrees/units", json!("a\u{1b}[2J"), "`units` must be one line"),
        ("/types/Status/struct/1/units", json!("m"), "`Outputs` is not one"),
        ("/types/Status/struct/2/scale", json!(2), "`Cause` is not one"),
        ("/payloads/samples/record/0/units", json!("K"), "already has units"),
        ("/types/Settings/struct/3/units", json!("W"), "cannot be converted from `10 W` to `W`"),
        ("/types/Channel/default", json!(256), "wrong default for `Channel`"),
        ("/types/Window/default", json!([1]), "expected an array of 2"),
        ("/types/Alarms/default", json!(["low"]), "unknown flag `low`"),
    ];
    for (cases, is_seen) in [(&seen_by_the_schema[..], true), (&left_to_check, false)] {
        for (pointer, value, phrase) in cases {
            let faulty = with_key(&heater(), pointer, value.clone());
            assert_one_error(&faulty, phrase);
            assert_eq!(is_valid(&faulty), !is_seen, "{pointer}");
        }
    }
}

#[test]
fn flags_are_names_and_then_the_bits_without_one() {
    let sandbox = Sandbox::with(&heater());
    let pairs = [
        ("Outputs", "00", json!([])),
        ("Outputs", "0d", json!(["Heat", "Fan", 8])),
        ("Alarms", "8002", json!(["over-temp", "low-water"])),
        ("by-outputs", "010400", json!([[["Fan"], []]])),
    ];
    for (name, hex, json) in pairs {
        assert_eq!(decoded(&sandbox, name, hex), json);
        assert_eq!(encoded(&sandbox, name, &json.to_string()), hex);
    }
    // These were written when the bits had no names, or fewer.
    assert_eq!(encoded(&sandbox, "Outputs", "5"), "05");
    assert_eq!(encoded(&sandbox, "Outputs", r#"["Heat", 12]"#), "0d");
    assert_eq!(encoded(&sandbox, "by-outputs", r#"{"4": []}"#), "010400");

    let encode = |json| sandbox.pipe("encode contract.json Outputs", json);
    encode(r#"["Haet"]"#).expect(1, &["unknown flag `Haet`", "did you mean `Heat`?", ":1:2"]);
    encode("[256]").expect(1, &["from 0 to 255"]);
    encode(r#""Heat""#).expect(1, &[r#"a list of flags, such as `["Heat"]`"#]);
}

#[test]
fn the_vectors_set_every_bit_of_flags() {
    let run = Sandbox::with(&heater()).run("vectors contract.json").expect(0, &[]);
    let vectors = parse_vectors(&run.stdout);
    for (position, all) in [(0, json!(["Heat", "Fan", 250])), (4, json!(["Left", i32::MAX]))] {
        assert!(vectors.iter().any(|it| it.payload == "masks" && it.value[position] == all));
    }
    assert!(run.stdout.contains(&format!(r#"["Top",{}]"#, i128::MAX)));
}

#[test]
fn an_unknown_tag_is_read_as_the_fallback() {
    let sandbox = Sandbox::with(&heater());
    assert_eq!(decoded(&sandbox, "Cause", "01"), "Overheat");
    assert_eq!(decoded(&sandbox, "Cause", "ffffffff0f"), "Unknown");
    assert_eq!(decoded(&sandbox, "code", "e807"), "Busy");
    assert_eq!(decoded(&sandbox, "code", "0e"), "Other");
    // Format 1 has no `Eco`.
    assert_eq!(decoded(&sandbox, "settings", "01020500")["mode"], "Off");
    sandbox.pipe("decode contract.json Cause --hex", "ffffffff1f").expect(1, &["varint"]);
    sandbox.pipe("encode contract.json Cause", r#""Stal""#).expect(1, &["unknown variant"]);
}

#[test]
fn a_tuple_has_its_own_default() {
    let sandbox = Sandbox::with(&heater());
    let old = decoded(&sandbox, "settings", "01010500");
    assert_eq!([&old["window"], &old["alarms"]], [&json!([1800, 2200]), &json!(["low-water"])]);
    let status = r#"{"temp": 0, "outputs": [], "cause": "Stall"}"#;
    assert!(encoded(&sandbox, "status", status).ends_with("0001"));

    // `null` means that the key is left out, unless it is a value of the type.
    let types = json!({
        "Both": { "struct": [
            { "name": "plain", "type": "Plain", "optional": true },
            { "name": "outer", "type": "Outer", "optional": true },
        ] },
        "Plain": { "tuple": ["u8"], "default": null },
        "Outer": { "tuple": ["Inner"], "default": null },
        "Inner": { "tuple": ["option<u8>"], "default": 5 },
    });
    assert_eq!(encoded(&Sandbox::with(&contract("Both", types)), "message", "{}"), "0000");

    let cycle = json!({
        "Outer": { "tuple": ["list<Inner>"], "default": [{}] },
        "Inner": { "struct": [{ "name": "outer", "type": "Outer", "optional": true }] },
    });
    Sandbox::with(&contract("Outer", cycle))
        .run("check contract.json")
        .expect(1, &["depend on itself"]);
}

#[test]
fn explain_shows_quantities_flags_and_fallbacks() {
    let sandbox = Sandbox::with(&heater());
    let explain =
        |name, hex| sandbox.pipe(&format!("decode contract.json {name} --hex --explain"), hex);
    explain("status", "cc210d07cdcccc3d00000000010301").expect(
        0,
        &[
            "2150 = 21.5 °C\n",
            "13 = [\"Heat\",\"Fan\",8]\n",
            "Unknown (the fallback, for the unknown index 7)\n",
            "0.1 m/s²\n",
            "3 = 1.5\n",
            "  1\n",
        ],
    );
    explain("Window", "0601").expect(0, &["3 = 0.03 °C\n", "-1 = -0.01 °C\n"]);
    explain("samples", "6608e40c").expect(0, &["2150 = 21.5 °C\n", "3300 mV\n"]);
    explain("settings", "01010500").expect(0, &["5 = 50 W\n"]);
}

#[test]
fn the_reference_page_says_what_values_mean() {
    let sandbox =
        Sandbox::with(&with_key(&heater(), "/types/Status/struct/3/units", json!("<b>|*")));
    sandbox.run("generate contract.json --out out").expect(0, &[]);
    let page = sandbox.read("out/REFERENCE.md");
    for phrase in [
        "| 2 | `0x4` | `Fan` | 1.1.0 |",
        "**Default:** `[\"low-water\"]`",
        "**Default:** `[1800,2200]`",
        "an unknown value is not an error, and is read as `Other`",
        "The water's temperature. In steps of 0.01 °C. |",
        "**Units:** 0.01 °C",
        r"In `<b>\|*`. |",
        "In mV. **Deprecated:** it is always 0 |",
        "### Payload `code`\n\n**Deprecated:** read `cause` in `status`",
    ] {
        assert!(page.contains(phrase), "no `{phrase}` in:\n{page}");
    }
}
