//! Channels in the tool. The batch tests those of generated crates.

mod capture;
mod changes;
mod checks;
mod writing;

use serde_json::{Value, json};

use crate::support::{contract, record};

/// A contract with the one channel `uart`, on which id 4 is `message` and id 5 is `log`.
fn uart() -> Value {
    let types = json!({
        "Header": record(&["kind: u8"]),
        "Reading": record(&["on: bool", "levels: array<u8, 3>"]),
    });
    let mut contract = contract("Reading", types);
    contract["payloads"]["log"] =
        json!({ "class": "schema", "owner": "example", "shape": "string", "versioning": "track" });
    contract["channels"] = json!({ "uart": {
        "framing": "cobs", "crc": "CRC_32_ISCSI", "max_frame": 64, "header": "Header", "select": "kind",
        "messages": [{ "id": 4, "payload": "message" }, { "id": 5, "payload": "log" }],
    } });
    contract
}

/// The same with these keys in its channel. One that is null is left out.
fn uart_with(keys: Value) -> Value {
    let mut contract = uart();
    let channel = contract["channels"]["uart"].as_object_mut().unwrap();
    channel.extend(keys.as_object().unwrap().clone());
    channel.retain(|_, value| !value.is_null());
    contract
}
