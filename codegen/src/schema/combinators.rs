//! Small JSON Schemas that the rules are built from. A key whose value is `null` counts as absent.

use serde_json::{Map, Value, json};

/// Returns a schema that applies each rule to the value of its key, if the object has that key.
pub fn keys<'k>(rules: impl IntoIterator<Item = (&'k str, Value)>) -> Value {
    json!({ "properties": rules.into_iter().map(|(key, rule)| (key.into(), rule)).collect::<Map<_, _>>() })
}

pub fn with(key: &str, rule: Value) -> Value {
    json!({ "type": "object", "required": [key], "properties": { key: rule } })
}

pub fn having(key: &str) -> Value {
    with(key, json!({ "not": { "type": "null" } }))
}

pub fn lacking(absent: &[&str]) -> Value {
    keys(absent.iter().map(|key| (*key, json!({ "type": "null" }))))
}
