//! Encoding a frame from a JSON object, in the layout that the `capture` command prints.

use super::codec::Codec;
use super::frame_json_keys::{
    Result, check_keys, direction_in, encode_value_in, header_in, message_name_in, missing,
};
use super::frames::FrameCodec;
use super::from_json::{FromJsonError, from_json};
use super::rpc_frame_from_json;
use crate::contract::{ChannelMessage, Checked, Field, Shape, Value};
use crate::diagnostic::Diagnostic;
use crate::json::Node;
use crate::runtime::frames::error::FrameError;

/// The keys that a frame's JSON may have. The last five are ignored: they are accepted so that a
/// line from `capture` or `vectors` can be encoded again.
const KEYS: [&str; 9] =
    ["header", "message", "value", "to", "channel", "service", "hex", "offset", "time"];

/// Fails unless `json` is an object with the keys of a good frame.
pub fn check_frame_keys(json: &Node) -> Result<()> {
    if let Some(error) = json.value.get("error") {
        let mut fault = Diagnostic::error(error.span, "a bad frame has no value to encode");
        fault.help("delete this line");
        return Err(fault);
    }
    check_keys(json, "key", &KEYS)
}

pub fn frame_from_json(codec: &FrameCodec<'_>, json: &Node) -> Result<Vec<u8>> {
    check_frame_keys(json)?;
    if let Some((written, own)) = direction_in(json)?.zip(codec.to).filter(|(it, own)| it != own) {
        let message = format!("this frame goes to the {written}, and not to the {own}");
        let mut fault = Diagnostic::error(json.value.get("to").unwrap_or(json).span, message);
        fault.help(format!("`capture --to {own}` prints one direction of a recording"));
        return Err(fault);
    }
    let (header, payload) = if codec.channel.is_postcard_rpc {
        let (header, body) = rpc_frame_from_json::header_and_body(&codec.keyed_messages, json)?;
        (header.bytes().collect(), body)
    } else {
        header_and_payload(codec, json)?
    };
    codec.seal(&header, &payload).map_err(|error| codec.located(error, json, &payload))
}

impl FrameCodec<'_> {
    /// Reports at `json` that the frame of its `payload` cannot be written.
    pub fn located(&self, error: FrameError, json: &Node, payload: &[u8]) -> Diagnostic {
        let mut fault = Diagnostic::error(json.span, error.to_string());
        if error == FrameError::TooLong {
            let most = self.layout.max_frame;
            let own = payload.len();
            fault.help(format!(
                "that is {most} bytes with the header and CRC, and the payload has {own}"
            ));
        }
        fault
    }
}

/// Returns the bytes of the header and of the payload, on a channel whose header is in the contract.
fn header_and_payload(codec: &FrameCodec<'_>, json: &Node) -> Result<(Vec<u8>, Vec<u8>)> {
    let FrameCodec { contract, channel, .. } = *codec;
    let given = header_in(json);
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
        // The JSON may leave out the header's id field. Use 0 for now: `header_bytes`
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
    Ok((codec.header_bytes(header, message), payload(contract, message, json)?))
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
    let name = message_name_in(json, all.iter().map(|message| &*message.item.name))?;
    let named = all.iter().find(|message| Some(&*message.item.name) == name);
    match (named, id) {
        (Some(named), Some((node, id))) if let Some(own) = named.id.filter(|own| *own != id) => {
            let message = format!("the id of `{}` is {own}, and not {id}", named.item.name);
            Err(Diagnostic::error(node.span, message))
        }
        (Some(named), _) => Ok(named),
        (None, Some((node, id))) => (codec.message_with(Some(id)))
            .ok_or_else(|| Diagnostic::error(node.span, format!("no message has id {id}"))),
        (None, None) if all.len() == 1 => Ok(&all[0]),
        (None, None) => Err(missing("message", json)),
    }
}

/// Encodes the payload of `message` from the key `value` in `json`.
fn payload(contract: &Checked, message: &ChannelMessage, json: &Node) -> Result<Vec<u8>> {
    if let Some(codec) = Codec::of(contract, contract.payload_of(message)) {
        return encode_value_in(json, codec);
    }
    let opaque = json.value.get("value").ok_or_else(|| missing("value", json))?;
    match value(contract, &Shape::Bytes, opaque)? {
        Value::Bytes(bytes) => Ok(bytes),
        _ => Ok(Vec::new()),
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
