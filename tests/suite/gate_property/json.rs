//! Writes the model as a contract.json.

use std::fmt;

use serde_json::{Map, Value, json};

use super::model::{Channel, Contract, Definition, Field, Measure, Members, Payload, Shape};

impl Contract {
    /// This contract as `version` of a released track.
    pub fn to_json(&self, version: &str) -> Value {
        let payloads = self
            .payloads
            .iter()
            .map(|each| (each.name.clone(), payload(each, self.has_short_forms)));
        let types = self
            .types
            .iter()
            .map(|(name, each)| (name.clone(), definition(each, self.has_short_forms)));
        let channels = self.channels.iter().map(|each| (each.name.clone(), channel(each)));
        json!({
            "format": 1, "name": "random", "version": version,
            "track": { "id": "1", "status": "released" },
            "payloads": Map::from_iter(payloads),
            "types": Map::from_iter(types),
            "channels": Map::from_iter(channels),
        })
    }
}

fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    object
}

fn payload(payload: &Payload, is_short: bool) -> Value {
    let envelope = payload.envelope;
    if is_short && envelope.is_none() && payload.sites.is_empty() {
        return payload.shape.to_string().into();
    }
    without_nulls(json!({
        "class": "schema", "owner": "app", "shape": payload.shape.to_string(),
        "sites": (!payload.sites.is_empty()).then_some(&payload.sites),
        "versioning": if envelope.is_some() { "envelope" } else { "track" },
        "envelope": envelope.map(|each| json!({ "oldest": each.oldest, "current": each.current })),
    }))
}

fn channel(channel: &Channel) -> Value {
    let header = channel.header.as_ref();
    let messages = channel.messages.iter().map(|message| {
        let id = header.map(|_| message.id);
        without_nulls(json!({ "id": id, "name": message.name, "payload": message.payload }))
    });
    without_nulls(json!({
        "framing": "cobs", "max_frame": channel.max_frame,
        "header": header.map(|header| &header.type_name),
        "select": header.map(|header| &header.select),
        "messages": Value::from_iter(messages),
    }))
}

fn definition(definition: &Definition, is_short: bool) -> Value {
    match definition {
        Definition::Alias(shape, measure) => {
            with_measure(json!({ "alias": shape.to_string() }), *measure)
        }
        Definition::Preset(shape, default) => {
            json!({ "tuple": [shape.to_string()], "default": default })
        }
        Definition::Flags(flags) => {
            let list = flags.list.iter().map(|flag| json!({ "name": flag.name, "bit": flag.bit }));
            without_nulls(json!({
                "repr": flags.repr.to_string(), "flags": Value::from_iter(list), "default": flags.default,
            }))
        }
        Definition::Record(members) => with_members(json!({}), members, json!({ "unit": true })),
        Definition::Enum(variants) => {
            let fallback = variants.iter().find(|each| each.is_fallback).map(|each| &each.name);
            let variants = variants.iter().enumerate().map(|(index, variant)| {
                let bare = json!({ "index": index, "name": variant.name });
                let unit = if is_short { json!(variant.name) } else { bare.clone() };
                with_members(bare, &variant.members, unit)
            });
            without_nulls(json!({ "enum": Value::from_iter(variants), "fallback": fallback }))
        }
    }
}

/// `object` with a `struct` or `tuple` key for `members`, or `unit` if they are an empty tuple.
fn with_members(mut object: Value, members: &Members, unit: Value) -> Value {
    match members {
        Members::Named(fields) => object["struct"] = fields.iter().map(field).collect(),
        Members::Positional(shapes) if shapes.is_empty() => return unit,
        Members::Positional(shapes) => {
            object["tuple"] = shapes.iter().map(Shape::to_string).collect();
        }
    }
    object
}

fn field(field: &Field) -> Value {
    let object = json!({
        "name": field.name, "type": field.shape.to_string(),
        "added_in": field.added_in, "removed_in": field.removed_in, "default": field.default,
        "deprecated": field.is_deprecated.then_some("it is unused"),
    });
    with_measure(object, field.measure)
}

fn with_measure(mut object: Value, measure: Option<Measure>) -> Value {
    object["units"] = json!(measure.and_then(|measure| measure.units));
    object["scale"] = json!(measure.and_then(|measure| measure.scale));
    without_nulls(object)
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool => write!(out, "bool"),
            Self::U8 => write!(out, "u8"),
            Self::U16 => write!(out, "u16"),
            Self::Unit => write!(out, "unit"),
            Self::Text(None) => write!(out, "string"),
            Self::Text(Some(bound)) => write!(out, "string<{bound}>"),
            Self::Option(inner) => write!(out, "option<{inner}>"),
            Self::List(entry, None) => write!(out, "list<{entry}>"),
            Self::List(entry, Some(bound)) => write!(out, "list<{entry}, {bound}>"),
            Self::Map(key, value) => write!(out, "map<{key}, {value}>"),
            Self::Result(ok, error) => write!(out, "result<{ok}, {error}>"),
            Self::Tuple(elements) => {
                let elements: Vec<_> = elements.iter().map(Self::to_string).collect();
                write!(out, "tuple<{}>", elements.join(", "))
            }
            Self::Array(entry, length) => write!(out, "array<{entry}, {length}>"),
            Self::Named(name) => write!(out, "{name}"),
        }
    }
}
