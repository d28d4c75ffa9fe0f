//! Tests the tasks that the author of a Manifold mod or host tries first, such as building a UI or
//! loading one from RON.

use std::fs;

use manifold_contract::data::{from_ron, read_ron};
use manifold_contract::payloads::{self, mod_declarations, start_context, ui_event};
use manifold_contract::registries::io_signature;
use manifold_contract::types::*;
use manifold_contract::{Arena, Decode, ErrorKind, Limits};
use serde_json::json;

use crate::support::{Sandbox, manifold, read_json, repository};

const START: &str = "manifold:core/plugin-lifecycle.start#context";

fn price() -> BindingPath {
    BindingPath { component: "Shop".into(), field_chain: vec![FieldRef::Field("price".into())] }
}

/// Returns the RON example in the `doc` of the Manifold contract's item at the JSON pointer
/// `pointer`.
fn example(pointer: &str) -> String {
    let contract = read_json(manifold());
    let doc = contract.pointer(pointer).unwrap()["doc"].as_str().unwrap();
    doc.split_once("```ron\n").unwrap().1.split_once("```").unwrap().0.into()
}

#[test]
fn default_mod_declarations_ask_for_a_format_that_the_host_can_write() {
    let sent = mod_declarations::encode(&ModDeclarations::default());
    let wanted = mod_declarations::decode(&sent).unwrap().start_context_version;
    let context = start_context::encode_at(&StartContext::new(StartSide::Client), wanted);
    assert_eq!(context, Ok(vec![1, 1]));
    assert!(ActionDeclWire::default().remappable);
}

#[test]
fn an_assumed_default_is_marked_wherever_it_shows() {
    let generated = |path| fs::read_to_string(repository().join("generated").join(path)).unwrap();
    let page = generated("REFERENCE.md");
    let row = |field| page.lines().find(|line| line.starts_with(field)).unwrap();
    assert!(row("| `delay_ms`").contains("`0` (**assumed**)"));
    assert!(!row("| `reskin`").contains("assumed"));
    for file in ["src/types/node.rs", "src/builders/node.rs", "src/types/text_options.rs"] {
        assert!(generated(file).contains("**assumed**"), "{file}");
    }
    assert!(!generated("src/types/hook_policy.rs").contains("assumed"));
}

#[test]
fn a_binding_path_is_parsed() {
    assert_eq!(BindingPath::parse("Shop.price"), Ok(price()));
    let steps = [FieldRef::Field("slots".into()), FieldRef::Index(0), FieldRef::Field("n".into())];
    assert_eq!(BindingPath::parse("mymod:Shop.slots[0].n").unwrap().field_chain, steps);
    for (text, offset) in [("", 0), ("Shop.", 5), ("Shop..a", 5), ("Shop[x]", 5), ("Shop a", 4)] {
        assert_eq!(BindingPath::parse(text).unwrap_err().offset(), offset, "{text}");
    }
}

#[test]
fn the_examples_of_the_reference_page_load() {
    let args = [("price".into(), TextArg::Bind(price()))].into();
    let text = TextValue::Localized { key: "mymod.shop.buy".into(), args };
    let button = Node::button("Buy".into(), ActionDef::Postcard(vec![1]))
        .with_id("buy")
        .with_visible_when(Pred::Literal(true));
    let children = vec![Node::label(text).build(), button.build()];
    assert_eq!(
        from_ron(&example("/types/Node")),
        Ok(Node::v_box(children, 4.0, Align::Start).build())
    );

    let sandbox = Sandbox::new();
    sandbox.write("data/io_signatures/door.ron", example("/registries/manifold-ai:io-signature"));
    let (doors, faults) = io_signature::load([sandbox.path("")]);
    assert_eq!((doors.len(), faults), (1, vec![]));
}

#[test]
fn serde_writes_a_binding_path_as_fields_and_reads_fields_or_text() {
    let json = json!({ "component": "Shop", "field_chain": [{ "Field": "price" }] });
    assert_eq!(serde_json::to_value(price()).unwrap(), json);
    assert_eq!(serde_json::from_value::<BindingPath>(json).unwrap(), price());
    assert_eq!(serde_json::from_str::<BindingPath>("\"Shop.price\"").unwrap(), price());
    for name in ["", "BindingPath"] {
        let ron = format!(r#"{name}(component: "Shop", field_chain: [Field("price")])"#);
        assert_eq!(from_ron(&ron), Ok(price()));
    }
}

#[test]
fn the_loader_reports_a_misspelt_field_and_plain_serde_ignores_it() {
    let ron = "Label(\n    text: Literal(\"a\"),\n    style_clas: \"title\",\n)";
    let fault = from_ron::<Node>(ron).unwrap_err();
    assert_eq!((fault.line, fault.column), (3, 5));
    assert!(fault.message.contains("did you mean `style_class`?"), "{fault}");

    let json = r#"{"Label": {"text": {"Literal": "a"}, "style_clas": "title"}}"#;
    assert_eq!(serde_json::from_str::<Node>(json).unwrap(), Node::label("a".into()).build());

    let inside = r#"Bind((component: "Shop", field_chain: [], feild: 1))"#;
    assert!(from_ron::<TextArg>(inside).unwrap_err().message.contains("`feild`"));
}

#[test]
fn a_ui_file_loads_with_a_bom_and_crlf_and_its_errors_have_a_line() {
    let sandbox = Sandbox::new();
    let clean = example("/types/Node");
    let path = sandbox.path("ui.ron");
    sandbox.write("ui.ron", format!("\u{feff}{}", clean.replace('\n', "\r\n")));
    assert_eq!(read_ron::<Node>(&path), Ok(from_ron(&clean).unwrap()));

    sandbox.write("ui.ron", clean.replace("Shop.price", "Shop..price"));
    let fault = read_ron::<Node>(&path).unwrap_err();
    assert_eq!((&fault.file, fault.line), (&path, 2));
    assert!(fault.message.contains("invalid BindingPath"), "{fault}");
    assert!(from_ron::<Node>(&"Fragment(children: [".repeat(20_000)).is_err());
}

#[test]
fn ui_types_have_conversions_constructors_and_accessors() {
    assert_eq!(TextValue::from("a"), TextValue::Literal("a".into()));
    assert_eq!(TextArg::from(String::from("a")), TextArg::Literal("a".into()));
    assert_eq!(NodeId::from("ok"), NodeId("ok".into()));

    let mut label = Node::label("Hello".into()).build();
    assert_eq!(label.id(), None);
    *label.id_mut() = Some("greeting".into());
    let ui = UiRegistration::new(KeyId(1), label);
    assert_eq!(ui.tree.id(), Some("greeting"));
    assert!(ui.read_components.is_empty() && ui.schema == UiFieldSchema::default());

    let bytes = [0, 2, b'o', b'k', 0];
    let arena = Arena::new();
    assert_eq!(ui_event::decode(&bytes).unwrap().node(), Some(&"ok".into()));
    assert_eq!(ui_event::view(&bytes, &arena).unwrap().node().unwrap().0, "ok");
}

#[test]
fn a_site_is_enough_to_validate_its_bytes() {
    let found = payloads::by_site(START).unwrap();
    assert_eq!(found.validate(&[1, 1]), Ok(()));
    assert_eq!(found.validate(&[1, 9]).unwrap_err(), start_context::decode(&[1, 9]).unwrap_err());

    let mut limits = Limits::default();
    limits.max_input_bytes = 2;
    for payload in payloads::ALL {
        let error = payload.validate_with(&[0; 3], &limits).unwrap_err();
        assert_eq!(error.kind(), &ErrorKind::InputTooLarge, "{}", payload.name);
    }
}

#[test]
fn the_inspector_takes_a_site_or_a_type() {
    let sandbox = Sandbox::with(&read_json(manifold()));
    for name in ["start-context", START, "StartContext"] {
        let decoded = sandbox.pipe(&format!("decode contract.json {name} --hex"), "0101");
        let json = decoded.expect(0, &["Client"]).stdout;
        sandbox.pipe(&format!("encode contract.json {name} --hex"), json).expect(0, &["0101"]);
    }
    sandbox.pipe("encode contract.json BindingPath --hex", "\"a.b\"").expect(0, &["016101000162"]);
    sandbox.pipe("decode contract.json StartContext --hex", "0201").expect(1, &["format 2"]);
    sandbox.run("decode contract.json UiEvnt").expect(2, &["did you mean `UiEvent`?"]);
}

#[test]
fn a_long_error_path_is_shortened_only_for_display() {
    let error = BindingValue::from_bytes(&[6, 1].repeat(1000)).unwrap_err();
    assert_eq!(error.kind(), &ErrorKind::TooDeep);
    assert_eq!(error.path().matches("List[0]").count(), 128);
    let shown = "List[0](.List[0] ×127): nesting exceeds the depth limit (max_depth) at byte 256";
    assert_eq!(error.to_string(), shown);
}
