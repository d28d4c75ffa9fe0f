//! A contract as JSON, with its names looked up. It need not pass `check`.

use std::collections::{HashMap, HashSet};

use super::object::{as_text, get, items, members, text, whole_number};
use crate::check::shape_syntax::{Head, LengthExpr, ShapeExpr};
use crate::json::{Json, Node};

pub struct Document<'j> {
    pub json: &'j Json,
    pub types: HashMap<&'j str, &'j Json>,
    pub constants: HashMap<&'j str, &'j Json>,
    pub pending: HashMap<&'j str, &'j Json>,
}

/// The names that some shapes lead to.
#[derive(Default)]
pub struct Reach {
    pub types: HashSet<String>,
    pub constants: HashSet<String>,
    pub pending: HashSet<String>,
}

/// The shapes in a payload, a type or a variant, in order.
pub fn shapes(json: &Json) -> Vec<&Node> {
    let Json::Object(members) = json else { return Vec::new() };
    let of_member = |key: &str, node| -> Vec<&Node> {
        let node: &Node = node;
        match (key, &node.value) {
            ("shape" | "alias" | "type" | "entry" | "header", _) => vec![node],
            ("tuple", Json::Array(elements)) => elements.iter().collect(),
            ("struct" | "enum" | "record", Json::Array(rows)) => {
                rows.iter().flat_map(|row| shapes(&row.value)).collect()
            }
            _ => Vec::new(),
        }
    };
    members.iter().flat_map(|(key, node)| of_member(&key.value, node)).collect()
}

pub fn terms(json: &Json) -> Vec<ShapeExpr> {
    shapes(json).into_iter().filter_map(|shape| ShapeExpr::parse(as_text(&shape.value)?)).collect()
}

pub fn term(json: &Json, key: &str) -> Option<ShapeExpr> {
    ShapeExpr::parse(text(json, key)?)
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

    /// The value of a number or a constant.
    pub fn length(&self, length: &LengthExpr) -> Option<usize> {
        match length {
            LengthExpr::Number(digits) => digits.parse().ok(),
            LengthExpr::Constant(name) => {
                whole_number(self.constants.get(&**name)?)?.try_into().ok()
            }
        }
    }

    /// The payloads, registries and channels.
    pub fn roots(&self) -> Vec<&'j Json> {
        let tables = ["payloads", "registries", "channels"].into_iter();
        tables.flat_map(|table| members(self.json, table)).map(|(_, root)| root).collect()
    }

    pub fn reach<'r>(&self, from: impl IntoIterator<Item = &'r Json>) -> Reach {
        let mut reach = Reach::default();
        let mut todo = Vec::new();
        for root in from {
            todo.extend(terms(root));
            reach.constants.extend(text(root, "max_frame").map(String::from));
        }
        while let Some(outer) = todo.pop() {
            for term in outer.all() {
                if let Some(LengthExpr::Constant(name)) = &term.length {
                    reach.constants.insert(name.clone());
                }
                if let Head::Pending(name) = &term.head {
                    reach.pending.insert(name.clone());
                } else if let Some(name) = term.name()
                    && reach.types.insert(name.clone())
                {
                    todo.extend(self.types.get(&*name).into_iter().flat_map(|def| terms(def)));
                }
            }
        }
        reach
    }
}

/// The names of a type's fields or variants.
pub fn member_names(def: &Json) -> Vec<&str> {
    let members = items(def, "struct").into_iter().chain(items(def, "enum"));
    members.filter(|it| it.get("removed_in").is_none()).filter_map(|it| text(it, "name")).collect()
}
