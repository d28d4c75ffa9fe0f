//! Encoding a frame from a JSON object, in the layout that the `capture` command prints.

use super::codec::Codec;
use super::frames::FrameCodec;
use super::from_json::{FromJsonError, from_json};
use crate::contract::{ChannelMessage, Checked, Field, Shape, Value};
use crate::diagnostic::{Diagnostic, suggest};
use crate::json::{Json, Node};
use crate::runtime::frames::error::FrameError;
use crate::source::Span;

type Result<T> = std::result::Result<T, Diagnostic>;

/// The keys that a frame's JSON may have. `channel`, `hex` and `offset` are ignored: they are
/// accepted so that a line from `capture` or `vectors` can be encoded again.
const KEYS: [&str; 6] = ["header", "message", "value", "channel", "hex", "offset"];

pub fn frame_from_json(codec: &FrameCodec<'_>, json: &Node) -> Result<Vec<u8>> {
    let FrameCodec { contract, channel, .. } = *codec;
    check_keys(json, "key", &KEYS)?;
    let given = json.value.get("header").filter(|node| !matches!(node.value, Json::Null));
    let fields = channel.header.as_ref().map_or(&[][..], |header| &header.fields(contract).list);
    if let Some(given) = given {
        if channel.header.is_none() {
            return Err(Diagnostic::error(
                given.span,
                format!("`{}` has no header", channel.item.name),
            ));
        }
        check_keys(given, "field", &Vec::from_iter(fields.iter().map(|it| &*it.item.name)))?;
    }
    let written = |field: &Field| given?.value.get(&field.item.name);
    let header = fields.iter().enumerate().map(|(position, field)| match written(field) {
        Some(node) => value(contract, &field.shape, node),
        // The JSON may leave out the header's id field. Use 0 for now: `FrameCodec::encode`
        // overwrites it with the message's id.
        None if let Some(it) = channel.select().filter(|it| it.position == position) => {
            Ok(it.value(0))
        }
        None => contract.default_of_field(field).ok_or_else(|| {
            let message = format!("the header needs `{}`, which has no default", field.item.name);
            Diagnostic::error(given.unwrap_or(json).span, message)
        }),
    });
    let header = header.collect::<Result<Vec<_>>>()?;
    let id = channel.select_field(contract).and_then(written).zip(codec.id_in(&header));
    let message = message(codec, json, id)?;
    let payload = payload(contract, message, json)?;
    codec.encode(header, message, &payload).map_err(|error| {
        let mut fault = Diagnostic::error(json.span, error.to_string());
        if error == FrameError::TooLong {
            let most = channel.max_frame.value;
            let own = payload.len();
            fault.help(format!(
                "that is {most} bytes with the header and CRC, and the payload has {own}"
            ));
        }
        fault
    })
}

fn check_keys(node: &Node, noun: &str, known: &[&str]) -> Result<()> {
    let Json::Object(members) = &node.value else {
        let message = format!("expected an object, found {}", node.value.describe());
        return Err(Diagnostic::error(node.span, message));
    };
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

fn unknown<'k>(
    span: Span,
    noun: &str,
    name: &str,
    known: impl Iterator<Item = &'k str>,
) -> Diagnostic {
    let fault = Diagnostic::error(span, format!("unknown {noun} `{name}`"));
    Diagnostic { help: suggest(name, known), ..fault }
}

/// Works out which of the channel's messages the frame `json` holds: by the name under its
/// `message` key, or else by `id`, the id in its header (with the JSON node to blame in errors).
/// Fails if the two disagree. Neither is needed if the channel has only one message.
fn message<'c>(
    codec: &FrameCodec<'c>,
    json: &Node,
    id: Option<(&Node, i128)>,
) -> Result<&'c ChannelMessage> {
    let all = &codec.channel.messages;
    let named = match json.value.get("message") {
        None => None,
        Some(Node { value: Json::String(name), span }) => {
            let names = all.iter().map(|message| &*message.item.name);
            let found = all.iter().find(|message| message.item.name == *name);
            Some(found.ok_or_else(|| unknown(*span, "message", name, names))?)
        }
        Some(Node { value, span }) => {
            let message = format!("expected a message's name, found {}", value.describe());
            return Err(Diagnostic::error(*span, message));
        }
    };
    match (named, id) {
        (Some(named), Some((node, id))) if let Some(own) = named.id.filter(|own| *own != id) => {
            let message = format!("the id of `{}` is {own}, and not {id}", named.item.name);
            Err(Diagnostic::error(node.span, message))
        }
        (Some(named), _) => Ok(named),
        (None, Some((node, id))) => (codec.message_with(Some(id)))
            .ok_or_else(|| Diagnostic::error(node.span, format!("no message has id {id}"))),
        (None, None) if all.len() == 1 => Ok(&all[0]),
        (None, None) => Err(Diagnostic::error(json.span, "missing key `message`")),
    }
}

/// Encodes the payload of `message` from the key `value` in `json`. That key may be left out if the
/// payload takes no bytes.
fn payload(contract: &Checked, message: &ChannelMessage, json: &Node) -> Result<Vec<u8>> {
    let payload = contract.payload_of(message);
    match (json.value.get("value"), Codec::of(contract, payload)) {
        (Some(node), Some(codec)) => codec.encode(node),
        (Some(node), None) => match value(contract, &Shape::Bytes, node)? {
            Value::Bytes(bytes) => Ok(bytes),
            _ => Ok(Vec::new()),
        },
        (None, _)
            if payload.schema().is_some_and(|it| contract.max_wire_len(&it.shape) == Some(0)) =>
        {
            Ok(Vec::new())
        }
        (None, _) => Err(Diagnostic::error(json.span, "missing key `value`")),
    }
}

fn value(contract: &Checked, shape: &Shape, node: &Node) -> Result<Value> {
    from_json(contract, shape, node, &|field| contract.default_of_field(field)).map_err(|error| {
        match error {
            FromJsonError::Mismatch(fault) => fault,
            FromJsonError::NoDefault => {
                Diagnostic::error(node.span, "a field with no default is left out")
            }
        }
    })
}
