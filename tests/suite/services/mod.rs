//! Tests how the tool's commands handle services. The generated clients and servers are tested in
//! `tests/batch/driver`, `tests/languages` and `tests/rpc`.

mod checks;
mod compat;
mod compat_keys;
mod frames;
mod rust_errors;
mod schema_keys;

use serde_json::Value;

use crate::support::{data, read_json};

/// A contract with the postcard-rpc service `lamp`.
pub fn lamp() -> Value {
    read_json(data("cases/services/lamp.json"))
}

/// A contract whose services have headers of their own, or none.
pub fn desk() -> Value {
    read_json(data("cases/services/desk.json"))
}

/// Returns `contract` with `keys` set on the object at `pointer`. A null value removes the key.
pub fn with_keys(contract: &Value, pointer: &str, keys: Value) -> Value {
    let mut contract = contract.clone();
    let object = contract.pointer_mut(pointer).expect(pointer).as_object_mut().unwrap();
    object.extend(keys.as_object().unwrap().clone());
    object.retain(|_, value| !value.is_null());
    contract
}

/// Returns `contract` with `item` at the end of the array at `pointer`.
fn with_pushed(contract: &Value, pointer: &str, item: Value) -> Value {
    let mut contract = contract.clone();
    contract.pointer_mut(pointer).expect(pointer).as_array_mut().unwrap().push(item);
    contract
}

const LAMP: &str = "/services/lamp";
const SET_LED: &str = "/services/lamp/calls/0";
const SAMPLE: &str = "/services/lamp/topics/0";
const KEYBOARD: &str = "/services/keyboard";
const GET_LAYER: &str = "/services/keyboard/calls/0";
