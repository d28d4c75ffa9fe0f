//! Reading the keys of a frame's JSON object that are the same for every kind of header.

use super::codec::{Codec, Described};
use crate::contract::Direction;
use crate::diagnostic::{Diagnostic, suggest};
use crate::json::{Json, Node};
use crate::source::Span;

pub type Result<T> = std::result::Result<T, Diagnostic>;

/// Fails unless `node` is an object whose keys are all `known`, with none repeated.
pub fn check_keys(node: &Node, noun: &str, known: &[&str]) -> Result<()> {
    let Json::Object(members) = &node.value else { return Err(expected("an object", node)) };
    for (position, (key, _)) in members.iter().enumerate() {
        if !known.contains(&&*key.value) {
            return Err(unknown(key.span, noun, &key.value, known.iter().copied()));
        }
        if members[..position].iter().any(|(earlier, _)| earlier.value == key.value) {
            return Err(Diagnostic::error(key.span, format!("repeated {noun} `{}`", key.value)));
        }
    }
    Ok(())
}

pub fn expected(what: &str, node: &Node) -> Diagnostic {
    Diagnostic::error(node.span, format!("expected {what}, found {}", node.value.describe()))
}

fn unknown<'k>(
    span: Span,
    noun: &str,
    name: &str,
    known: impl Iterator<Item = &'k str>,
) -> Diagnostic {
    let fault = Diagnostic::error(span, format!("unknown {noun} `{name}`"));
    Diagnostic { help: suggest(name, known), ..fault }
}

/// The frame's `header`, unless it is left out or `null`.
pub fn header_in(frame: &Node) -> Option<&Node> {
    frame.value.get("header").filter(|node| !matches!(node.value, Json::Null))
}

/// The frame's `message`, if it has that key, whose value must be one of `names`.
pub fn message_name_in<'j, 'k>(
    frame: &'j Node,
    names: impl Iterator<Item = &'k str> + Clone,
) -> Result<Option<&'j str>> {
    let Some(node) = frame.value.get("message") else { return Ok(None) };
    match &node.value {
        Json::String(name) if names.clone().any(|known| known == name) => Ok(Some(name)),
        Json::String(name) => Err(unknown(node.span, "message", name, names)),
        _ => Err(expected("a message's name", node)),
    }
}

/// The frame's `to`, if it has that key.
pub fn direction_in(frame: &Node) -> Result<Option<Direction>> {
    let Some(node) = frame.value.get("to") else { return Ok(None) };
    let found = if let Json::String(word) = &node.value { Direction::to_side(word) } else { None };
    found.map(Some).ok_or_else(|| Diagnostic::error(node.span, "`to` is \"client\" or \"server\""))
}

/// Encodes the frame's `value`. That key may be left out if the payload takes no bytes.
pub fn encode_value_in(frame: &Node, codec: Codec<'_>) -> Result<Vec<u8>> {
    match (frame.value.get("value"), codec.described) {
        (Some(node), _) => codec.encode(node),
        (None, Described::Schema(it)) if codec.contract.max_wire_len(&it.shape) == Some(0) => {
            Ok(Vec::new())
        }
        (None, _) => Err(missing("value", frame)),
    }
}

pub fn missing(key: &str, object: &Node) -> Diagnostic {
    Diagnostic::error(object.span, format!("missing key `{key}`"))
}
