//! Looks up names and shapes in the JSON of a contract, which need not pass `check`.

use std::collections::{HashMap, HashSet};

use super::json_edit::{as_text, get, items, members, text, whole_number};
use crate::check::shape_syntax::{Head, LengthExpr, ShapeExpr};
use crate::json::{Json, Node};

/// The JSON of a contract, with its tables indexed by name.
pub struct Document<'j> {
    pub json: &'j Json,
    pub types: HashMap<&'j str, &'j Json>,
    pub constants: HashMap<&'j str, &'j Json>,
    pub pending: HashMap<&'j str, &'j Json>,
}

/// The names of the contract's definitions that a set of payloads or types refers to, directly or
/// through other types.
#[derive(Default)]
pub struct UsedNames {
    pub types: HashSet<String>,
    pub constants: HashSet<String>,
    pub pending: HashSet<String>,
}

/// The keys whose value is a shape.
const SHAPE_KEYS: [&str; 7] = ["shape", "alias", "type", "entry", "header", "request", "response"];
/// The keys whose value is an array of objects that hold shapes.
const ROW_KEYS: [&str; 5] = ["struct", "enum", "record", "calls", "topics"];

/// Returns the JSON strings in the definition `json` that hold shapes (type expressions such as
/// `list<u8>`), in order. `json` is a payload, type, variant, registry, channel or service.
pub fn shape_nodes(json: &Json) -> Vec<&Node> {
    let Json::Object(members) = json else { return Vec::new() };
    let of_member = |key: &str, node| -> Vec<&Node> {
        let node: &Node = node;
        match (key, &node.value) {
            _ if SHAPE_KEYS.contains(&key) => vec![node],
            ("tuple", Json::Array(elements)) => elements.iter().collect(),
            (_, Json::Array(rows)) if ROW_KEYS.contains(&key) => {
                rows.iter().flat_map(|row| shape_nodes(&row.value)).collect()
            }
            _ => Vec::new(),
        }
    };
    members.iter().flat_map(|(key, node)| of_member(&key.value, node)).collect()
}

/// Calls `edit` on every part of each of the [`shape_nodes`] of `json`. A shape that it leaves
/// alone keeps its text.
pub fn edit_shapes(json: &mut Json, edit: &impl Fn(&mut ShapeExpr)) {
    let edit_text = |node: &mut Node| {
        let Some(old) = as_text(&node.value).and_then(ShapeExpr::parse) else { return };
        let mut new = old.clone();
        new.edit_all(&mut |part| edit(part));
        if new != old {
            node.value = Json::String(new.to_string());
        }
    };
    let Json::Object(members) = json else { return };
    for (key, node) in members {
        match (&*key.value, &mut node.value) {
            (key, _) if SHAPE_KEYS.contains(&key) => edit_text(node),
            ("tuple", Json::Array(elements)) => elements.iter_mut().for_each(edit_text),
            (key, Json::Array(rows)) if ROW_KEYS.contains(&key) => {
                rows.iter_mut().for_each(|row| edit_shapes(&mut row.value, edit));
            }
            _ => {}
        }
    }
}

/// Returns the shape of each request, response and topic of the service `name`, with the name of
/// the payload that `check` makes of it. Those of calls come first, and the header is last.
pub fn service_messages_mut<'j>(name: &str, service: &'j mut Json) -> Vec<(String, &'j mut Json)> {
    let Json::Object(keys) = service else { return Vec::new() };
    let mut messages = Vec::new();
    for (key, Node { value, .. }) in keys {
        match (&*key.value, value) {
            ("header", shape) => messages.push(((2, 0, 0), format!("{name}.header"), shape)),
            (list @ ("calls" | "topics"), Json::Array(rows)) => {
                for (position, Node { value: row, .. }) in rows.iter_mut().enumerate() {
                    let member = format!("{name}-{}", text(row, "name").unwrap_or_default());
                    let Json::Object(keys) = row else { continue };
                    messages.extend(keys.iter_mut().filter_map(|(key, shape)| {
                        let (order, payload) = match &*key.value {
                            "shape" => (0, member.clone()),
                            "request" => (0, format!("{member}-request")),
                            "response" => (1, format!("{member}-response")),
                            _ => return None,
                        };
                        Some((
                            (u8::from(list == "topics"), position, order),
                            payload,
                            &mut shape.value,
                        ))
                    }));
                }
            }
            _ => {}
        }
    }
    messages.sort_by_key(|(order, ..)| *order);
    messages.into_iter().map(|(_, payload, shape)| (payload, shape)).collect()
}

/// Like [`service_messages_mut`], with a copy of each shape.
pub fn service_messages(name: &str, service: &Json) -> Vec<(String, Json)> {
    let mut service = service.clone();
    let messages = service_messages_mut(name, &mut service).into_iter();
    messages.map(|(payload, shape)| (payload, shape.clone())).collect()
}

/// Parses the [`shape_nodes`] of `json`, skipping any that are malformed.
pub fn parsed_shapes(json: &Json) -> Vec<ShapeExpr> {
    shape_nodes(json)
        .into_iter()
        .filter_map(|shape| ShapeExpr::parse(as_text(&shape.value)?))
        .collect()
}

/// Parses the shape at `key`. Returns `None` if it is missing or malformed.
pub fn shape_at(json: &Json, key: &str) -> Option<ShapeExpr> {
    ShapeExpr::parse(text(json, key)?)
}

/// The name of a field, flag or variant. A variant may be just its name.
pub fn name_of(member: &Json) -> Option<&str> {
    as_text(member).or_else(|| text(member, "name"))
}

/// Parses the shape of a payload, which may be just its shape.
pub fn shape_of_payload(payload: &Json) -> Option<ShapeExpr> {
    ShapeExpr::parse(as_text(payload).or_else(|| text(payload, "shape"))?)
}

pub fn is_schema(payload: &Json) -> bool {
    text(payload, "class").is_none_or(|class| class == "schema")
}

/// The shape whose bytes and Rust type the definition `def` may stand for: that of an alias, or the
/// integer of flags.
pub fn underlying_shape(def: &Json) -> Option<ShapeExpr> {
    shape_at(def, if def.get("flags").is_some() { "repr" } else { "alias" })
}

impl<'j> Document<'j> {
    pub fn new(json: &'j Json) -> Self {
        let [types, constants, pending] =
            ["types", "constants", "pending"].map(|key| members(json, key).into_iter().collect());
        Self { json, types, constants, pending }
    }

    pub fn payloads(&self) -> Vec<(&'j str, &'j Json)> {
        members(self.json, "payloads")
    }

    pub fn payload(&self, name: &str) -> Option<&'j Json> {
        get(get(self.json, "payloads")?, name)
    }

    pub fn services(&self) -> Vec<(&'j str, &'j Json)> {
        members(self.json, "services")
    }

    pub fn service(&self, name: &str) -> Option<&'j Json> {
        get(get(self.json, "services")?, name)
    }

    /// Returns the value of a length, or `None` if it is an unknown constant or out of range.
    pub fn length(&self, length: &LengthExpr) -> Option<usize> {
        match length {
            LengthExpr::Number(digits) => digits.parse().ok(),
            LengthExpr::Constant(name) => {
                whole_number(self.constants.get(&**name)?)?.try_into().ok()
            }
        }
    }

    /// Returns the JSON of each payload, registry, channel and service. A type is in use if one of
    /// these leads to it.
    pub fn roots(&self) -> Vec<&'j Json> {
        let tables = ["payloads", "registries", "channels", "services"].into_iter();
        tables.flat_map(|table| members(self.json, table)).map(|(_, root)| root).collect()
    }

    pub fn reach<'r>(&self, from: impl IntoIterator<Item = &'r Json>) -> UsedNames {
        let mut reach = UsedNames::default();
        let mut todo = Vec::new();
        for root in from {
            todo.extend(parsed_shapes(root));
            todo.extend(as_text(root).and_then(ShapeExpr::parse));
            reach.constants.extend(text(root, "max_frame").map(String::from));
        }
        while let Some(outer) = todo.pop() {
            for shape in outer.all() {
                if let Some(LengthExpr::Constant(name)) = &shape.length {
                    reach.constants.insert(name.clone());
                }
                if let Head::Pending(name) = &shape.head {
                    reach.pending.insert(name.clone());
                } else if let Some(name) = shape.name()
                    && reach.types.insert(name.clone())
                {
                    todo.extend(
                        self.types.get(&*name).into_iter().flat_map(|def| parsed_shapes(def)),
                    );
                }
            }
        }
        reach
    }
}

/// Returns the names of the current fields or variants of the type `def`. Those with a `removed_in`
/// key exist only in older versions of a message, and are left out.
pub fn member_names(def: &Json) -> Vec<&str> {
    let members = items(def, "struct").into_iter().chain(items(def, "enum"));
    members.filter(|it| it.get("removed_in").is_none()).filter_map(name_of).collect()
}
