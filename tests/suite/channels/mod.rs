//! Tests how the tool's commands handle channels, which describe how messages are framed on a link
//! such as a UART. The generated channel code is tested in `tests/batch/driver`.

mod capture;
mod checks;
mod compat;
mod csv_tables;
mod encode;
mod explain;
mod recordings;

use serde_json::{Value, json};

use crate::support::{contract, record};

/// Returns a contract with one channel, `uart`, on which id 4 carries the payload `message` and id
/// 5 carries `log`.
pub fn uart() -> Value {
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

/// Returns the [`uart`] contract with `keys` set on its channel. A null value removes the key.
pub fn uart_with(keys: Value) -> Value {
    let mut contract = uart();
    let channel = contract["channels"]["uart"].as_object_mut().unwrap();
    channel.extend(keys.as_object().unwrap().clone());
    channel.retain(|_, value| !value.is_null());
    contract
}
