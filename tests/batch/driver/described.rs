//! The Manifold contract once its pending part is described.

use described::payloads::ui_registrations;
use described::types::{ActionDef, BindingPath, DropdownOption, Node, TextValue, UiValue};
use described::{Decode, Encode};

#[test]
fn what_held_the_pending_part_now_round_trips() {
    let action = ActionDef::Typed("SetReady".into(), UiValue::List(vec![UiValue::Bool(true)]));
    let option = DropdownOption {
        label: TextValue::Literal("Easy".into()),
        value: UiValue::Text("easy".into()),
    };
    let dropdown = Node::dropdown(BindingPath::default(), vec![option], action).build();
    assert_eq!(Node::from_bytes(&dropdown.to_bytes()), Ok(dropdown));
}

/// The other payloads reach no type that changed.
#[test]
fn earlier_vectors_still_hold() {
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
