//! Tests how `import` and `verify` keep a contract's services in step with a crate.

use serde_json::{Value, json};

use super::rpc_crates::{LAMP, edited};
use crate::support::Sandbox;

fn lamp(name: &str) -> Sandbox {
    let sandbox = Sandbox::with_rpc(name, &["app"]);
    sandbox.write_library(LAMP);
    sandbox.run("import app --out contract.json --service lamp").expect(
        0,
        &["payloads: 0, calls: 2, topics: 1", "has a `max_frame` of 1024, which is a guess"],
    );
    sandbox
}

#[test]
#[ignore = "fetches and builds postcard-rpc"]
fn tables_become_a_service_that_verify_holds_against_the_crate() {
    let sandbox = lamp("rpc-verify");
    let imported = sandbox.contract();
    assert_eq!(imported.get("payloads"), None);
    assert_eq!(imported["types"]["Label"], json!({ "alias": "string<MAX_LABEL>" }));
    assert_eq!(
        imported["services"]["lamp"],
        json!({
            "protocol": "postcard-rpc", "origin": "app", "max_frame": 1024,
            "calls": [
                { "name": "set-led", "path": "led/set", "request": "SetLed", "response": "SetLedResult",
                  "origin": "SetLedEndpoint", "doc": "Sets the colour of one LED." },
                { "name": "label", "path": "label/get", "request": "unit", "response": "Label",
                  "origin": "LabelEndpoint" },
            ],
            "topics": [{ "name": "sample", "path": "temp/sample", "to": "client", "shape": "Sample",
                         "origin": "SampleTopic" }],
        })
    );
    sandbox.assert_in_step();

    // `verify` takes a hand-written service, which has no `origin`, to be the crate's.
    sandbox.edit_contract(|contract| {
        let service = &mut contract["services"]["lamp"];
        service.as_object_mut().unwrap().remove("origin");
        service["calls"][0]["keys"] = json!({ "response": "0011223344556677" });
        service["calls"][1] =
            json!({ "name": "blink", "path": "blink", "request": "unit", "response": "unit" });
        service["topics"][0]["to"] = json!("server");
        service["topics"][0]["path"] = json!("temp");
        contract["types"]["SetLed"]["struct"][0]["type"] = json!("u16");
    });
    sandbox.run("verify contract.json app").expect(
        1,
        &[
            "lamp.set-led: the contract derives the request key",
            "lamp.set-led: the contract pins the response key 0011223344556677, and the crate has",
            "lamp.blink: the crate has no call with the path `blink`",
            "lamp: the contract lacks the crate's call with the path `label/get`",
            "lamp.sample: the contract sends it to the server, and the crate to the client",
            "lamp.sample: the contract has the path `temp`, and the crate `temp/sample`",
            "error: SetLed.index:",
            "as `lamp-set-led-request`",
        ],
    );

    // `import` leaves such a service alone until it is named.
    let hand_written = sandbox.contract()["services"].clone();
    sandbox.run("import app --out contract.json --type Sample").expect(
        0,
        &["`compat` will not see their keys change", "`--service NAME`", "service `lamp`"],
    );
    assert_eq!(sandbox.contract()["services"], hand_written);
    let run = sandbox
        .run("import app --out contract.json --service lamp")
        .expect(0, &["the pinned key of the response of `set-led`", "the call `blink`"]);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    assert_eq!(sandbox.contract()["services"], imported["services"]);

    // Neither command passes while a service that may describe the tables goes unchecked.
    let checks = ["import app --out contract.json --check", "verify contract.json app"];
    let with_origin = |origin: Option<&str>| {
        let mut service = imported["services"]["lamp"].clone();
        service.as_object_mut().unwrap().remove("origin");
        origin.into_iter().for_each(|origin| service["origin"] = json!(origin));
        service
    };
    let unrelated = json!({ "protocol": "postcard-rpc", "origin": "fan", "max_frame": 64,
        "calls": [{ "name": "spin", "path": "spin", "request": "u8", "response": "unit" }] });
    let warning = "`compat` will not see their keys change";
    for (services, statuses, phrase) in [
        (json!({ "lamp": with_origin(Some("former")) }), [1, 1], "service `lamp` was not checked"),
        (json!({ "a": with_origin(None), "b": with_origin(None) }), [1, 1], "`a`, `b` were not"),
        (json!({ "lamp": with_origin(None) }), [1, 0], "`import --service NAME[=MODULE]`"),
        (json!({ "fan": unrelated, "lamp": with_origin(Some("rpc")) }), [0, 0], warning),
    ] {
        sandbox.edit_contract(|contract| contract["services"] = services.clone());
        for (command, status) in checks.into_iter().zip(statuses) {
            let phrase = if status == statuses[0] { phrase } else { "agrees with `app`" };
            sandbox.run(command).expect(status, &[phrase]);
        }
    }
}

#[test]
#[ignore = "fetches and builds postcard-rpc"]
fn a_renamed_field_or_an_appended_variant_fails_the_gate_by_its_key() {
    let sandbox = lamp("rpc-gate");
    sandbox.run("release contract.json").expect(0, &[]);
    let released = sandbox.read("contract.json");
    for (edit, phrases) in [
        (("pub index", "pub led"), ["its request key was", "`index` of `SetLed`"]),
        (("NoSuchLed(u8)", "NoSuchLed(u8), TooHot"), ["its response key was", "`TooHot`"]),
    ] {
        sandbox.write("contract.json", &released);
        sandbox.write_library(&edited(LAMP, &[edit]));
        sandbox.reimport().expect(0, &["wrote"]);
        sandbox
            .run("compat contract.json")
            .expect(1, &["breaking[key-changed] lamp::set-led"])
            .expect(1, &phrases);
    }
}

#[test]
#[ignore = "fetches and builds postcard-rpc"]
fn later_imports_follow_the_rows_and_keep_what_a_person_wrote() {
    let sandbox = lamp("rpc-again");
    sandbox.edit_contract(|contract| {
        let service = &mut contract["services"]["lamp"];
        service["max_frame"] = json!(64);
        let call = &mut service["calls"][0];
        (call["name"], call["doc"]) = (json!("paint"), json!("Mine."));
        (call["since"], call["deprecated"]) = (json!("1.0.0"), json!("too bright"));
        contract["types"]["Sample"]["struct"][0]["units"] = json!("°C");
    });
    sandbox.run("import app --out contract.json --check").expect(0, &["is up to date"]);

    let removed = r#"| LabelEndpoint  | ()        | Label        | "label/get" |"#;
    let added = r#"| PaintEndpoint | Page | () | "paint" |"#;
    let edits = [("\"led/set\"", "\"led/put\""), (removed, added), ("SampleTopic", "ReadingTopic")];
    sandbox.write_library(&(edited(LAMP, &edits) + "pub type Page = heapless::Vec<u8, 100>;"));
    sandbox.run("import app --out contract.json --check").expect(1, &["led/put"]);
    sandbox.reimport().expect(
        0,
        &[
            "the call `label`, the type `Label`",
            "`paint-endpoint` takes up to 114 bytes, and service `lamp` has a `max_frame` of 64",
        ],
    );
    assert_eq!(
        sandbox.rows("lamp", "calls", &["name", "path", "doc", "since", "deprecated"]),
        ["paint | led/put | Mine. | 1.0.0 | too bright", "paint-endpoint | paint"]
    );
    assert_eq!(sandbox.rows("lamp", "topics", &["name", "origin"]), ["sample | ReadingTopic"]);
    let contract = sandbox.contract();
    assert_eq!(contract["services"]["lamp"]["max_frame"], 64);
    assert_eq!(contract["types"]["Sample"]["struct"][0]["units"], "°C");
}

#[test]
#[ignore = "fetches and builds postcard-rpc"]
fn exactly_the_keys_that_the_shapes_do_not_give_are_pinned() {
    let source = r#"
        % #[serde(rename_all = "camelCase")] pub struct Camel { led_count: u8 }
        % pub struct Raw { r#type: u8 }
        % pub struct Skipping { kept: u8, #[serde(skip)] cache: u16 }
        % #[serde(transparent)] pub struct Clear(u8);
        % pub struct Fixed { #[serde(with = "postcard::fixint::le")] word: u32 }
        % pub struct With { #[serde(with = "wide")] byte: u8 }
        % #[serde(try_from = "u8")] pub struct Lopsided { level: u16 }
        % pub struct Plain { led_count: u8 }
        impl From<u8> for Lopsided { fn from(level: u8) -> Self { Self { level: level.into() } } }
        mod wide {
            use serde::{Deserialize, Deserializer, Serializer};
            pub fn serialize<S: Serializer>(it: &u8, to: S) -> Result<S::Ok, S::Error> { to.serialize_i8(*it as i8) }
            pub fn deserialize<'d, D: Deserializer<'d>>(from: D) -> Result<u8, D::Error> { Ok(i8::deserialize(from)? as u8) }
        }
        endpoint!(A, Camel, Raw, "a");
        endpoint!(B, Skipping, Clear, "b");
        endpoint!(C, Fixed, With, "c");
        endpoint!(D, uuid::Uuid, core::net::Ipv4Addr, "d");
        endpoint!(E, Plain, Lopsided, "e");
        topics! { list = OUT; direction = TopicDirection::ToClient;
            | TopicTy | MessageTy | Path |
            | ------- | --------- | ---- |
            | F       | Camel     | "f"  |
        }"#;
    let sandbox = Sandbox::with_rpc("rpc-pins", &["app"]);
    sandbox.write_library(source);
    let pinned = || {
        let service = sandbox.contract()["services"]["odd"].clone();
        let of_call = |call: &Value| {
            let roles = call["keys"].as_object().cloned().unwrap_or_default();
            Vec::from_iter(
                roles.keys().map(|role| format!("{} {role}", call["name"].as_str().unwrap())),
            )
        };
        let mut pinned =
            Vec::from_iter(service["calls"].as_array().unwrap().iter().flat_map(of_call));
        pinned.extend(service["topics"][0].get("key").map(|_| "f".into()));
        pinned.join(", ")
    };
    sandbox.run("import app --out contract.json --service odd").expect(
        0,
        &["pins these keys", "the request of `a`, the response of `a`", "the topic `f`"],
    );
    let both = "b request, b response, c response, d request, d response";
    assert_eq!(pinned(), format!("a request, a response, {both}, e response, f"));
    // `Key::for_path::<Camel>("a")`, which follows the Rust name of the field.
    let derived = json!({ "struct": [{ "name": "led_count", "type": "u8" }] });
    let bytes = b"a\x7fled_count\x3d".iter();
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3)
    });
    let contract = sandbox.contract();
    assert_eq!(
        contract["services"]["odd"]["calls"][0]["keys"]["request"],
        hex::encode(hash.to_le_bytes())
    );
    assert_eq!(contract["types"]["Plain"], derived);

    // A person's spelling of a field needs a pin, and a pin that is not needed goes.
    sandbox.edit_contract(|contract| {
        contract["types"]["Plain"]["struct"][0]["name"] = json!("ledCount");
        contract["types"]["Camel"] = derived;
    });
    sandbox
        .reimport()
        .expect(0, &["the pinned key of the request of `a`, the pinned key of the topic `f`"]);
    assert_eq!(pinned(), format!("a response, {both}, e request, e response"));

    // Only a pinned key shows that a skipped field has changed.
    sandbox.write_library(&edited(source, &[("cache: u16", "cache: u32")]));
    sandbox.run("import app --out contract.json --check").expect(1, &["\"keys\""]);
    sandbox
        .run("verify contract.json app")
        .expect(1, &["odd.b: the contract pins the request key"]);
}

#[test]
fn a_hand_written_service_keeps_its_types_and_follows_the_crate() {
    let source = "@ pub struct Head { command: u8, seq: u8 } @ pub struct Key { code: u16 }
        @ pub struct Saved { key: Key } @ pub enum Fault { Busy }";
    let sandbox = Sandbox::with_app("own-header", source);
    sandbox.import("app", &["Saved", "Head", "Fault"]).expect(0, &[]);
    sandbox.edit_contract(|contract| {
        contract["payloads"].as_object_mut().unwrap().retain(|name, _| name == "saved");
        contract["types"]["Row"] = json!({ "tuple": ["Key", "Key"] });
        contract["constants"] = json!({ "FRAME": 64 });
        contract["services"] = json!({ "keyboard": {
            "framing": "cobs", "max_frame": "FRAME", "header": "Head", "select": "command", "sequence": "seq",
            "calls": [{ "name": "get", "id": 1, "request": "u8", "response": "result<Key, Fault>" }],
            "topics": [{ "name": "row", "id": 2, "to": "client", "shape": "Row" }],
        } });
    });
    sandbox.run("import app --out contract.json --check").expect(0, &["service `keyboard`"]);
    sandbox
        .run("import app --out contract.json --service keyboard")
        .expect(2, &["is not a postcard-rpc service"]);

    let source =
        edited(source, &[("Key", "Button"), ("seq:", "number:"), ("Busy", "Busy, Locked")]);
    sandbox.write_app(&source);
    sandbox.reimport().expect(0, &[]);
    let contract = sandbox.contract();
    assert_eq!(sandbox.rows("keyboard", "calls", &["response"]), ["result<Button, Fault>"]);
    assert_eq!(contract["types"]["Row"], json!({ "tuple": ["Button", "Button"] }));
    assert_eq!((contract["types"].get("Key"), &contract["constants"]["FRAME"]), (None, &json!(64)));

    // With an `origin`, the types that only the service holds are the crate's too.
    sandbox.edit_contract(|contract| {
        contract["services"]["keyboard"]["origin"] = json!("app");
    });
    sandbox.reimport().expect(1, &["service `keyboard`: `app` has no type called `Row`"]);
    sandbox.write_app(&(source + "@ pub struct Row(Button, Button);"));
    sandbox.run("verify contract.json app").expect(1, &["as `keyboard-get-response`"]);
    sandbox.reimport().expect(0, &[]);
    let contract = sandbox.contract();
    assert_eq!(contract["types"]["Fault"]["enum"], json!(["Busy", "Locked"]));
    assert_eq!(contract["services"]["keyboard"]["sequence"], "number");
    sandbox.assert_in_step();
}
