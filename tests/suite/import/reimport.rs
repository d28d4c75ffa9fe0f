//! Tests running `import` again, into a contract that has been edited by hand.

use serde_json::json;

use crate::support::{Sandbox, contract, record};

const IMPORT: &str = "import app --out contract.json";

const FIRST: &str = "
    /// From the source.
    @ pub struct Report { pub format: u16, pub mode: Mode, pub bits: Bits, pub name: String, pub old: Old }
    @ pub enum Mode { Off, On { level: u8 } }
    #[derive(Clone)] @ #[serde(from = \"u8\", into = \"u8\")] pub struct Bits(u8);
    impl From<u8> for Bits { fn from(bits: u8) -> Self { Self(bits.into()) } }
    impl From<Bits> for u8 { fn from(bits: Bits) -> Self { bits.0 as _ } }
    @ pub struct Old(pub u8);";

#[test]
fn import_then_compat_catches_a_breaking_change_to_the_crate() {
    let sandbox = Sandbox::with_app("gate", FIRST);
    sandbox.run(&format!("{IMPORT} --type Report --check")).expect(1, &["+  \"name\": \"app\""]);
    assert!(!sandbox.path("contract.json").exists());
    sandbox.run(&format!("{IMPORT} --type Report")).expect(0, &["payloads: 1, types: 4"]);
    sandbox.run("release contract.json").expect(0, &["released version 1.2.0"]);
    let released = sandbox.read("contract.json");

    sandbox.write_app(&FIRST.replace("Off, On", "Off, Idle, On"));
    let added = "+      \"Idle\",";
    sandbox.run(&format!("{IMPORT} --check")).expect(1, &[added, "differs from `app`"]);
    assert_eq!(sandbox.read("contract.json"), released);
    sandbox.run(IMPORT).expect(0, &["wrote contract.json"]);
    sandbox.edit_contract(|contract| contract["version"] = json!("1.3.0"));
    sandbox.run("compat contract.json").expect(1, &["breaking[variant-moved] Mode::On"]);

    sandbox.write_app(&FIRST.replace("u8 } }", "u8 }, Idle }"));
    sandbox.run(IMPORT).expect(0, &[]);
    sandbox.run("compat contract.json").expect(0, &["allowed[variant-added] Mode::Idle"]);
}

#[test]
fn importing_again_keeps_manual_edits() {
    let sandbox = Sandbox::with_app("additions", FIRST);
    sandbox.run(&format!("{IMPORT} --type status=Report")).expect(0, &[]);
    sandbox.edit_contract(|contract| {
        contract["name"] = json!("ours");
        contract["rust"] = json!({ "types": { "Mode": { "attributes": ["#[non_exhaustive]"] } } });
        contract["constants"] = json!({ "SPARE": 7 });
        contract["payloads"]["log"] = json!({ "class": "opaque" });
        let payload = &mut contract["payloads"]["status"];
        payload["owner"] = json!("radio");
        payload["versioning"] = json!("envelope");
        payload["envelope"] = json!({ "current": 2, "oldest": 1 });

        let types = &mut contract["types"];
        types["Text"] = json!({ "alias": "string" });
        types["Bits"] =
            json!({ "repr": "u8", "tag": "value", "enum": [{ "index": 0, "name": "Low" }] });
        types["Mode"]["doc"] = json!("Of the lamp.");
        types["Mode"]["enum"][1]["struct"][0]["doc"] = json!("In percent.");
        types["Report"]["doc"] = json!("In our words.");
        let fields = types["Report"]["struct"].as_array_mut().unwrap();
        fields[3] = json!({ "name": "Name", "type": "Text", "added_in": 2, "default": "anon" });
        fields
            .insert(2, json!({ "name": "gone", "type": "u128", "removed_in": 2, "default": 777 }));
    });
    // Give the contract text that a rewrite could damage: a number that an `f64` cannot hold
    // exactly, a byte order mark and CRLF line endings. `import` must leave them alone.
    let max = u128::MAX.to_string();
    let theirs = format!("\u{feff}{}", sandbox.read("contract.json").replace('\n', "\r\n"))
        .replace("777", &max);
    sandbox.write("contract.json", &theirs);
    let mut expected: serde_json::Value = serde_json::from_str(&theirs[3..]).unwrap();
    sandbox.run(IMPORT).expect(0, &["is up to date"]);
    assert_eq!(sandbox.read("contract.json"), theirs);

    let second =
        FIRST.replace("Mode", "State").replace("level", "percent").replace("old: Old", "new: bool");
    sandbox.write_app(&second);
    sandbox.run(IMPORT).expect(0, &["no longer uses them: the type `Old`"]);
    expected["types"].as_object_mut().unwrap().remove("Old");
    expected["types"]["Report"]["struct"][5] = json!({ "name": "new", "type": "bool" });
    let expected = expected.to_string().replace("Mode", "State").replace("level", "percent");
    assert_eq!(sandbox.contract(), serde_json::from_str::<serde_json::Value>(&expected).unwrap());
    assert!(sandbox.read("contract.json").contains(&max));

    // A hand-written type is replaced once its bytes differ from those of the crate's type.
    sandbox.write_app(&second.replace("u8", "u16"));
    sandbox.run(IMPORT).expect(0, &[]);
    assert_eq!(sandbox.contract()["types"]["Bits"], json!({ "alias": "u16" }));
}

#[test]
fn a_renamed_member_keeps_its_revisions_text_form_and_rust_options() {
    let source = "@ pub struct All { pub format: u16, pub level: u16, pub mode: Mode }
        @ pub enum Mode { Off, Dimmed { step: u8 } }";
    let sandbox = Sandbox::with_app("renamed-members", source);
    sandbox.run(&format!("{IMPORT} --type all=All")).expect(0, &[]);
    sandbox.edit_contract(|contract| {
        let payload = &mut contract["payloads"]["all"];
        payload["versioning"] = json!("envelope");
        payload["envelope"] = json!({ "current": 2, "oldest": 1 });
        let fields = contract["types"]["All"]["struct"].as_array_mut().unwrap();
        fields[1]["added_in"] = json!(2);
        fields.insert(1, json!({ "name": "level", "type": "u8", "removed_in": 2 }));
        contract["types"]["Mode"]["enum"][1]["text"] = json!("{{{step}}}");
        let boxed = |name: &str| json!({ name: { "box": true } });
        contract["rust"] = json!({ "types": {
            "All": { "new": ["level"], "fields": boxed("level") },
            "Mode": { "variants": { "Dimmed": { "fields": boxed("step") } } },
        } });
    });
    let renamed =
        |text: &str| text.replace("level", "lux").replace("Dimmed", "Low").replace("step", "by");
    let expected: serde_json::Value = renamed(&sandbox.read("contract.json")).parse().unwrap();
    sandbox.write_app(&renamed(source));
    sandbox.run(IMPORT).expect(0, &[]);
    assert_eq!(sandbox.contract(), expected);
}

#[test]
fn a_payload_with_no_origin_is_found_by_the_names_in_its_shape() {
    let sandbox = Sandbox::with_app("by-name", FIRST);
    sandbox.write_json("contract.json", &contract("map<u32be, array<Mode, 40>, 2>", json!({})));
    sandbox.run(IMPORT).expect(0, &["types: 1"]);
    assert_eq!(
        sandbox.contract()["payloads"]["message"]["shape"],
        "map<u32be, array<Mode, 40>, 2>"
    );
    sandbox.run("verify contract.json app").expect(0, &["warnings: 0"]);

    sandbox.write_app("");
    sandbox.run(IMPORT).expect(1, &["payload `message`: `app` has no type called `Mode`"]);
}

#[test]
fn a_type_of_another_crates_payload_is_not_overwritten() {
    let sandbox = Sandbox::with_app("foreign", FIRST);
    let mut theirs = contract("Mode", json!({ "Mode": record(&["speed: f32"]) }));
    theirs["payloads"]["message"]["origin"] = json!("other::Mode");
    sandbox.write_json("contract.json", &theirs);
    sandbox.run(&format!("{IMPORT} --type Report")).expect(0, &["note: skipped", "`message`"]);
    let types = &sandbox.contract()["types"];
    assert_eq!(types["Mode"], theirs["types"]["Mode"]);
    assert_eq!(types["Report"]["struct"][1]["type"], "AppMode");
    sandbox.run(&format!("{IMPORT} --check")).expect(0, &[]);
}

#[test]
fn the_output_of_an_earlier_import_is_not_mistaken_for_a_manual_edit() {
    let first = r#"
        @ pub struct All { pub id: Id, pub name: Name, pub wait: std::time::Duration,
            /** Volts. */ pub v: u8, #[serde(default = "five")] pub count: u8, pub last: Mode }
        fn five() -> u8 { 5 }
        @ pub enum Mode { A, B }
        @ #[serde(transparent)] pub struct Id(#[serde(with = "postcard::fixint::le")] u32);
        @ #[serde(transparent)] pub struct Name(heapless::String<8>);"#;
    let sandbox = Sandbox::with_app("earlier", first);
    sandbox.run(&format!("{IMPORT} --type All")).expect(0, &[]);
    sandbox.edit_contract(|contract| {
        contract["types"]["Duration"] = record(&["nanos: u64", "secs: u32"]);
        contract["types"]["Mode"]["default"] = json!("B");
        contract["types"]["All"]["struct"][5]["doc"] = json!("Ours.");
    });
    let edits = [
        ("::le", "::be"),
        ("heapless::String<8>", "heapless::String<9>"),
        ("/** Volts. */ pub v: u8", "pub amps: u32"),
        (r#"#[serde(default = "five")] pub count: u8"#, "pub count: String"),
        ("pub last", "pub mode"),
        ("A, B", "A, Bee"),
    ];
    sandbox.write_app(&edits.iter().fold(first.to_owned(), |it, (old, new)| it.replace(old, new)));
    sandbox.run(IMPORT).expect(0, &["the default of `count`"]);

    let mut all = record(&[
        "id: Id",
        "name: Name",
        "wait: Duration",
        "amps: u32",
        "count: string",
        "mode: Mode",
    ]);
    all["struct"][5]["doc"] = json!("Ours.");
    let mode = json!({ "enum": ["A", "Bee"], "default": "Bee" });
    let expected = json!({
        "All": all, "Mode": mode, "Duration": record(&["secs: u64", "nanos: u32"]),
        "Id": { "alias": "u32be" }, "Name": { "alias": "string<9>" },
    });
    assert_eq!(sandbox.contract()["types"], expected);
}

#[test]
fn importing_again_keeps_a_channel_and_follows_its_renamed_id_field() {
    let source = "@ pub struct Head { pub kind: u8 } @ pub struct Ping(pub u8);";
    let sandbox = Sandbox::with_app("channels", source);
    sandbox.run(&format!("{IMPORT} --type head=Head --type ping=Ping")).expect(0, &[]);
    sandbox.edit_contract(|contract| {
        contract["constants"] = json!({ "MOST": 9 });
        contract["channels"] = json!({ "uart": {
            "framing": "cobs", "max_frame": "MOST", "header": "Head", "select": "kind",
            "messages": [{ "id": 1, "payload": "ping" }],
        } });
    });
    let expected = sandbox.contract().to_string().replace("kind", "command");
    sandbox.write_app(&source.replace("kind", "command"));
    sandbox.run(IMPORT).expect(0, &[]);
    assert_eq!(sandbox.contract(), serde_json::from_str::<serde_json::Value>(&expected).unwrap());
}
