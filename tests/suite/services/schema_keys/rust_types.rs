//! Writes the shapes of a contract as Rust types that derive postcard-schema's `Schema`. This reads
//! the contract's JSON, and shares no code with the generator.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::support::long_form;

/// The shapes of one contract that have a schema.
#[derive(Default)]
pub struct RustTypes {
    /// Each shape, and each part of one, with the Rust type that stands for it.
    pub shapes: BTreeMap<String, String>,
    /// The definitions that those Rust types refer to.
    pub definitions: String,
    /// The kinds of shape, type and variant among `shapes`, such as `option` or `newtype variant`.
    pub kinds: BTreeSet<String>,
    contract: Value,
    /// The named types that have been reached. One that is reached again before it is in `shapes`
    /// is recursive, or has been found to have no schema.
    reached: BTreeSet<String>,
}

impl RustTypes {
    pub fn of(contract: &Value) -> Self {
        let contract = long_form(contract);
        let mut types = Self { contract: contract.clone(), ..Self::default() };
        let payloads = contract["payloads"].as_object().unwrap().values();
        let names = contract["types"].as_object().unwrap().keys().map(String::as_str);
        for shape in names.chain(payloads.filter_map(|payload| payload["shape"].as_str())) {
            types.shape(shape);
        }
        types
    }

    /// Returns the Rust type for `shape`, or `None` if it has no schema.
    fn shape(&mut self, shape: &str) -> Option<String> {
        if let Some(known) = self.shapes.get(shape) {
            return Some(known.clone());
        }
        let (kind, rust) = match self.contract["types"].get(shape).cloned() {
            Some(_) if !self.reached.insert(shape.into()) => return None,
            Some(definition) => self.named(&definition)?,
            None => self.built_in(shape)?,
        };
        self.kinds.insert(kind);
        self.shapes.insert(shape.into(), rust.clone());
        Some(rust)
    }

    /// Goes on past a shape that has no schema, since those after it may have one.
    fn shapes<'s>(&mut self, shapes: impl IntoIterator<Item = &'s str>) -> Option<Vec<String>> {
        Vec::from_iter(shapes.into_iter().map(|shape| self.shape(shape))).into_iter().collect()
    }

    /// Returns the kind and the Rust type of a shape that is not a type's name.
    fn built_in(&mut self, shape: &str) -> Option<(String, String)> {
        let (name, arguments) = split(shape);
        let shape_count = match name {
            "string" | "bytes" => 0,
            "list" | "set" | "array" => 1,
            "map" => 2,
            _ => arguments.len(),
        };
        let parts = self.shapes(arguments[..shape_count].iter().copied())?.join(", ");
        let length = arguments.get(shape_count).map(|length| {
            self.contract["constants"].get(length).map_or(length.to_string(), Value::to_string)
        });
        let rust = match (name, &length) {
            ("usize" | "isize", _) => return None,
            _ if name.starts_with("pending(") => return None,
            ("unit", _) => "()".into(),
            ("string", None) => "String".into(),
            ("string", Some(bound)) => format!("heapless::String<{bound}>"),
            ("bytes", None) => "Vec<u8>".into(),
            ("bytes", Some(bound)) => format!("heapless::Vec<u8, {bound}>"),
            ("list", None) => format!("Vec<{parts}>"),
            ("list", Some(bound)) => format!("heapless::Vec<{parts}, {bound}>"),
            // postcard-schema has no schema for heapless's sets and maps.
            ("set", _) => format!("std::collections::BTreeSet<{parts}>"),
            ("map", _) => format!("std::collections::BTreeMap<{parts}>"),
            ("array", Some(length)) => format!("[{parts}; {length}]"),
            ("tuple", _) => format!("({parts},)"),
            ("option", _) => format!("Option<{parts}>"),
            ("result", _) => format!("Result<{parts}>"),
            ("nonzero", _) => format!("std::num::NonZero<{parts}>"),
            // In Rust a byte order is a serde attribute, which the schema ignores.
            _ if name.ends_with("le") || name.ends_with("be") => {
                return Some(("fixed-width integer".into(), name[..name.len() - 2].into()));
            }
            _ => name.into(),
        };
        let is_bounded = length.is_some() && name != "array";
        Some((if is_bounded { format!("bounded {name}") } else { name.into() }, rust))
    }

    /// Defines a Rust type for one of the contract's types, and returns its kind and its name.
    fn named(&mut self, definition: &Value) -> Option<(String, String)> {
        let (kind, keyword, body) = if let Some(shape) = definition["alias"].as_str() {
            return Some(("alias".into(), self.shape(shape)?));
        } else if definition.get("flags").is_some() {
            let bits = self.shape(definition["repr"].as_str().unwrap())?;
            ("flags".into(), "struct", format!("({bits});"))
        } else if let Some(variants) = definition["enum"].as_array() {
            let kind = if variants.is_empty() { "empty enum" } else { "enum" };
            (kind.into(), "enum", self.variants(variants)?)
        } else {
            let (form, fields) = self.fields(definition)?;
            let end = if fields.ends_with('}') { "" } else { ";" };
            (format!("{form} struct"), "struct", fields + end)
        };
        let name = format!("Type{}", self.definitions.lines().count());
        self.definitions += &format!("#[derive(Schema)] pub {keyword} {name} {body}\n");
        Some((kind, name))
    }

    fn variants(&mut self, variants: &[Value]) -> Option<String> {
        let contents = Vec::from_iter(variants.iter().map(|variant| self.fields(variant)));
        let contents = contents.into_iter().collect::<Option<Vec<_>>>()?;
        let mut text = String::new();
        for (index, (variant, (form, fields))) in variants.iter().zip(contents).enumerate() {
            self.kinds.insert(format!("{form} variant"));
            text += &format!("#[serde(rename = {})] Variant{index} {fields}, ", variant["name"]);
        }
        Some(format!("{{ {text}}}"))
    }

    /// Returns the form of a struct or of a variant, and its fields as Rust.
    fn fields(&mut self, owner: &Value) -> Option<(&'static str, String)> {
        if let Some(fields) = owner["struct"].as_array() {
            let types = self.shapes(fields.iter().map(|field| field["type"].as_str().unwrap()))?;
            let fields = fields.iter().zip(types).enumerate().map(|(index, (field, rust))| {
                format!("#[serde(rename = {})] field_{index}: {rust}, ", field["name"])
            });
            let fields = String::from_iter(fields);
            Some((
                if fields.is_empty() { "empty named" } else { "named" },
                format!("{{ {fields}}}"),
            ))
        } else if let Some(elements) = owner["tuple"].as_array() {
            let types = self.shapes(elements.iter().map(|shape| shape.as_str().unwrap()))?;
            let form = ["empty tuple", "newtype", "tuple"][types.len().min(2)];
            Some((form, format!("({})", types.join(", "))))
        } else {
            Some(("unit", String::new()))
        }
    }
}

/// Splits a shape such as `map<u8, list<bool, 2>>` into its name and its arguments.
fn split(shape: &str) -> (&str, Vec<&str>) {
    let Some((name, rest)) = shape.split_once('<') else { return (shape, Vec::new()) };
    let mut depth = 0;
    let arguments = rest.strip_suffix('>').unwrap().split(|character| {
        depth += i32::from(character == '<') - i32::from(character == '>');
        character == ',' && depth == 0
    });
    (name, arguments.map(str::trim).collect())
}
