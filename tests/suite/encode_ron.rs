//! Tests that `encode` reads RON as a generated crate's loader does.

use manifold_contract::Encode;
use manifold_contract::data::from_ron;
use manifold_contract::types::{IoSignature, Node};
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::support::{Sandbox, contract, heater, manifold, read_json, vectors, with_payload};

const UI: &str = r#"// A shop.
VBox(spacing: 4.0, align: Start, children: [
    Label(text: Localized(key: "buy", args: { "price": Bind("Shop.slots[0].price") }), id: "price"),
    Label(text: Bind((component: "Shop", field_chain: [Index(2)])), style_class: Some("title")),
    Button(label: Literal("Buy"), action: Postcard([1, 0xff]), visible_when: Literal(true)),
])"#;

/// Asserts that the tool gives the loader's bytes, or an error at the loader's position.
fn assert_agrees<T: DeserializeOwned + Encode>(sandbox: &Sandbox, name: &str, ron: &str) -> bool {
    let run = sandbox.pipe(&format!("encode contract.json {name} --ron"), ron);
    let loaded = from_ron::<T>(ron);
    match &loaded {
        Ok(value) => assert_eq!(run.expect(0, &[]).bytes, value.to_bytes(), "{ron}"),
        Err(fault) => _ = run.expect(1, &[&format!("<stdin>:{}:{}: ", fault.line, fault.column)]),
    }
    loaded.is_ok()
}

/// Copies of `ron` in which one word or mark is left out, doubled or replaced.
fn mutations(ron: &str, count: usize) -> Vec<String> {
    let tokens: Vec<_> = ron.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut mutate = || {
        let mut tokens = tokens.clone();
        let at = rng.usize(..tokens.len());
        match rng.u8(..3) {
            0 => _ = tokens.remove(at),
            1 => tokens.insert(at, tokens[at]),
            _ => tokens[at] = tokens[rng.usize(..tokens.len())],
        }
        tokens.concat()
    };
    (0..count).map(|_| mutate()).collect()
}

#[test]
fn the_tool_and_the_loader_agree_on_mutated_files() {
    let contract = read_json(manifold());
    let sandbox = Sandbox::with(&contract);
    assert!(assert_agrees::<Node>(&sandbox, "Node", UI));
    let loaded =
        mutations(UI, 60).iter().filter(|it| assert_agrees::<Node>(&sandbox, "Node", it)).count();
    assert!((5..55).contains(&loaded), "{loaded}");

    let doc = contract["registries"]["manifold-ai:io-signature"]["doc"].as_str().unwrap();
    let signature = doc.split_once("```ron\n").unwrap().1.split_once("```").unwrap().0;
    assert!(assert_agrees::<IoSignature>(&sandbox, "IoSignature", signature));
    for ron in mutations(signature, 30) {
        assert_agrees::<IoSignature>(&sandbox, "IoSignature", &ron);
    }
}

#[test]
fn the_tool_gives_the_loaders_messages() {
    let sandbox = Sandbox::with(&read_json(manifold()));
    let edits = [
        ("style_class", "style_clas"),
        ("Start", "Strat"),
        ("Start", r#""Start""#),
        ("4.0", "1e99"),
        ("0xff", "256"),
        ("align: Start,", ""),
        ("align: Start,", "align: Start, align: Start,"),
        ("slots[0]", "slots[x]"),
        (r#"{ "price""#, r#"{ "price": Literal(""), "price""#),
        ("Postcard([1, 0xff])", r#"Typed("SetReady", true)"#),
    ];
    let too_deep = "Fragment(children: [".repeat(100);
    for ron in edits.map(|(old, new)| UI.replace(old, new)).iter().chain([&too_deep]) {
        let fault = from_ron::<Node>(ron).unwrap_err();
        sandbox
            .pipe("encode contract.json Node --ron", ron)
            .expect(1, &[&format!("<stdin>:{fault}")]);
    }
}

#[test]
fn each_payload_is_read_from_what_serde_writes() {
    let sandbox = Sandbox::with(&read_json(manifold()));
    for vector in vectors().into_iter().step_by(6) {
        let ron = with_payload!(vector.payload, it => ron::to_string(&it::decode(&vector.bytes).unwrap()));
        let run =
            sandbox.pipe(&format!("encode contract.json {} --ron", vector.payload), ron.unwrap());
        assert_eq!(run.expect(0, &[]).bytes, vector.bytes);
    }
}

#[test]
fn a_file_is_ron_by_its_name_however_it_is_saved() {
    let sandbox = Sandbox::with(&read_json(manifold()));
    let encode = || sandbox.run("encode contract.json Node ui.ron");
    sandbox.write("ui.ron", format!("\u{feff}{}", UI.replace('\n', "\r\n")));
    assert_eq!(encode().expect(0, &[]).bytes, from_ron::<Node>(UI).unwrap().to_bytes());
    sandbox.write("ui.ron", UI.replace("Index", "Indx").replace('\n', "\r"));
    encode().expect(1, &["ui.ron:4:", "did you mean `Index`?"]);
    sandbox.write("ui.ron", b"Label(\n\xff");
    encode().expect(1, &["ui.ron:2:1: the file is not UTF-8"]);
    sandbox.write("ui.ron", " ".repeat(2 << 20));
    encode().expect(1, &["size limit of 1 MiB"]);
}

#[test]
fn the_shapes_that_manifold_lacks_are_read_too() {
    let shape =
        "tuple<set<u8, 2>, string<2>, result<unit, nonzero<u16le>>, array<char, 1>, i128, Marker>";
    let sandbox = Sandbox::with(&contract(shape, json!({ "Marker": { "unit": true } })));
    let valid = r#"([2, 1, 2], "ab", Err(1), ('x',), -1, Marker)"#;
    let encode = |ron: &str| sandbox.pipe("encode contract.json message --ron --hex", ron);
    encode(valid).expect(0, &["020201026162010100017801"]);
    encode(&valid.replace("1, 2]", "1, 3]")).expect(1, &["exceed the bound of 2"]);
    encode(&valid.replace("ab", "abc")).expect(1, &["found 3 bytes"]);
    encode(&valid.replace("Err(1)", "Err(0)")).expect(1, &["nonzero"]);

    let sandbox = Sandbox::with(&heater());
    let encode = |name, ron| sandbox.pipe(&format!("encode contract.json {name} --ron --hex"), ron);
    encode("Outputs", r#"["Heat", "Fan", 8]"#).expect(0, &["0d"]);
    encode("Outputs", r#"["Heat", 256]"#).expect(1, &["out of range"]);
    encode("Outputs", "[Heat]").expect(1, &["a name with no quotes"]);
    encode("Cause", "Leak").expect(1, &["Leak"]);
    encode("samples", "[(temp: 2150, supply: 3300)]").expect(0, &["6608e40c"]);
}
