//! Reading the header and body of a postcard-rpc frame from the JSON that `capture` prints.

use super::frame_json_keys::{
    Result, check_keys, encode_value_in, expected, header_in, message_name_in, missing,
};
use super::rpc_frames::KeyedMessage;
use crate::contract::{Key, Width};
use crate::diagnostic::Diagnostic;
use crate::json::{Json, Node};
use crate::runtime::rpc_header::RpcHeader;

/// Returns the header and the body's bytes. Either the message's name or its key will do. Without a
/// `header`, the frame has the whole key and the sequence number 0.
pub fn header_and_body(messages: &[KeyedMessage<'_>], json: &Node) -> Result<(RpcHeader, Vec<u8>)> {
    let header = header_in(json);
    if let Some(header) = header {
        check_keys(header, "field", &["key", "sequence", "sequence_bytes"])?;
    }
    let field = |name| header?.value.get(name);
    let key = field("key").map(|node| Ok((node, key(node)?))).transpose()?;
    let message = message(messages, json, key)?;
    let sequence_width = field("sequence_bytes").map_or(Ok(Width::Four), sequence_width)?;
    let sequence = field("sequence").map_or(Ok(0), |node| sequence(node, sequence_width))?;
    let key = key.map_or(message.key, |(_, key)| key);
    Ok((RpcHeader { key, sequence, sequence_width }, encode_value_in(json, message.codec)?))
}

fn message<'c>(
    messages: &[KeyedMessage<'c>],
    json: &Node,
    key: Option<(&Node, Key)>,
) -> Result<KeyedMessage<'c>> {
    let name = message_name_in(json, messages.iter().map(|message| message.name))?;
    let mut named = messages.iter().filter(|it| name.is_none_or(|name| it.name == name)).copied();
    let Some((node, key)) = key else {
        return named.next().filter(|_| name.is_some()).ok_or_else(|| missing("message", json));
    };
    let matching = Vec::from_iter(named.clone().filter(|message| message.key.matches(key)));
    let fault = match (&matching[..], name.and(named.next())) {
        ([only], _) => return Ok(*only),
        ([], Some(own)) => format!("the key of `{}` is {}, and not {key}", own.name, own.key),
        ([], None) => format!("no message has the key {key}"),
        _ => format!("several messages have the key {key}; give the whole key, or `message`"),
    };
    Err(Diagnostic::error(node.span, fault))
}

fn key(node: &Node) -> Result<Key> {
    let Json::String(digits) = &node.value else { return Err(expected("a key in hex", node)) };
    let key = hex::decode(digits).ok().and_then(|bytes| Key::from_bytes(&bytes));
    key.ok_or_else(|| Diagnostic::error(node.span, "a key is 2, 4, 8 or 16 hex digits"))
}

fn number(node: &Node) -> Option<u64> {
    if let Json::Number(digits) = &node.value { digits.parse().ok() } else { None }
}

fn sequence_width(node: &Node) -> Result<Width> {
    let mut widths = [Width::One, Width::Two, Width::Four].into_iter();
    let found = widths.find(|width| number(node) == Some(width.bytes() as u64));
    found.ok_or_else(|| expected("1, 2 or 4", node))
}

fn sequence(node: &Node, width: Width) -> Result<u32> {
    let most = u32::MAX >> (32 - 8 * width.bytes());
    let number = number(node).and_then(|it| u32::try_from(it).ok()).filter(|it| *it <= most);
    number.ok_or_else(|| expected(&format!("a whole number from 0 to {most}"), node))
}
