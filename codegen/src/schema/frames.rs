//! The JSON Schema's rules for channels and services.

use serde_json::{Value, json};

use super::combinators::{having, keys, lacking, with};
use crate::check::limits;
use crate::contract::CRCS;

/// Returns the rules for the keys that a channel and a service share.
fn frame_settings() -> [Value; 3] {
    let crcs: Vec<_> = CRCS.iter().map(|crc| Some(crc.name)).chain([None]).collect();
    let max_frame = |max: usize| keys([("max_frame", json!({ "maximum": max }))]);
    let has_short_length = with("framing", json!({ "enum": ["u16le", "u16be"] }));
    [
        keys([("crc", json!({ "enum": crcs }))]),
        max_frame(limits::FRAME_SIZE),
        json!({ "if": has_short_length, "then": max_frame(u16::MAX.into()) }),
    ]
}

pub fn channel() -> Vec<Value> {
    let messages = |rule: Value| keys([("messages", rule)]);
    let rules = [
        messages(json!({ "minItems": 1, "maxItems": limits::VARIANTS })),
        json!({
            "if": having("select"),
            "then": { "allOf": [having("header"), messages(json!({ "items": having("id") }))] },
            "else": messages(json!({ "maxItems": 1, "items": lacking(&["id"]) })),
        }),
    ];
    frame_settings().into_iter().chain(rules).collect()
}

pub fn service() -> Vec<Value> {
    let lists = |rule: Value| keys([("calls", rule.clone()), ("topics", rule)]);
    let members = |rule: Value| lists(json!({ "items": rule }));
    let rules = [
        lists(json!({ "maxItems": limits::VARIANTS })),
        json!({
            "if": having("protocol"),
            "then": { "allOf": [lacking(&["header", "select", "sequence", "crc"]), members(having("path"))] },
            "else": { "allOf": [having("framing"), members(lacking(&["path", "keys", "key"]))] },
        }),
        json!({ "if": having("header"), "else": lacking(&["select", "sequence"]) }),
        json!({
            "if": having("select"),
            "then": members(having("id")),
            "else": members(lacking(&["id", "reply_id"])),
        }),
    ];
    frame_settings().into_iter().chain(rules).collect()
}

/// Returns the rule for a pinned postcard-rpc key.
pub fn key() -> Value {
    json!({ "pattern": "^[0-9a-fA-F]{16}$" })
}
