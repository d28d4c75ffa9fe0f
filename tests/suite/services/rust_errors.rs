//! Tests the errors that only the Rust backend gives for a service.

use serde_json::json;

use super::{KEYBOARD, desk, lamp, with_keys, with_pushed};
use crate::support::assert_one_error;

#[test]
fn no_option_may_change_the_field_of_an_id_or_a_sequence_number() {
    for (field, content) in [("command", "the id"), ("seq", "the sequence number")] {
        let rust = json!({ "types": { "Header": { "fields": { field: { "box": true } } } } });
        let contract = with_keys(&desk(), "", json!({ "rust": rust }));
        assert_one_error(&contract, &format!("`{field}` holds {content}"));
    }
}

#[test]
fn the_name_of_tokio_and_the_suffixed_name_of_a_method_are_taken() {
    let rust = json!({ "rust": { "dependencies": { "tokio": "1" } } });
    assert_one_error(&with_keys(&lamp(), "", rust), "invalid dependency `tokio`");

    let call = json!({ "name": "close_", "id": 9, "request": "unit", "response": "unit" });
    let contract = with_pushed(&desk(), &format!("{KEYBOARD}/calls"), call);
    assert_one_error(&contract, "are both `close_` in Rust");
}
