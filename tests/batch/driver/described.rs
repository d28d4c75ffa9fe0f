//! Tests the crate of Manifold's contract after its pending type `UiValue` (a name that had no
//! definition yet) has been defined.

use described::payloads::ui_registrations;
use described::types::{ActionDef, BindingPath, DropdownOption, Node, TextValue, UiValue};
use described::{Decode, Encode};

#[test]
fn a_value_that_contains_the_newly_defined_type_round_trips() {
    let action = ActionDef::Typed("SetReady".into(), UiValue::List(vec![UiValue::Bool(true)]));
    let option = DropdownOption {
        label: TextValue::Literal("Easy".into()),
        value: UiValue::Text("easy".into()),
    };
    let dropdown = Node::dropdown(BindingPath::default(), vec![option], action).build();
    assert_eq!(Node::from_bytes(&dropdown.to_bytes()), Ok(dropdown));
}

/// Defining `UiValue` changes no type that the `ui_registrations` payload uses.
#[test]
fn defining_a_pending_type_keeps_the_vectors_of_an_unrelated_payload() {
    let mut checked = 0;
    for line in include_str!("../../data/vectors.jsonl").lines() {
        let vector: serde_json::Value = serde_json::from_str(line).unwrap();
        if vector["payload"] == ui_registrations::NAME {
            let bytes = hex::decode(vector["hex"].as_str().unwrap()).unwrap();
            let value = ui_registrations::decode(&bytes).unwrap();
            assert_eq!(ui_registrations::encode(&value), bytes);
            checked += 1;
        }
    }
    assert_eq!(checked, 45);
}
