//! The JSON Schema of contract.json, for editors.

mod combinators;
mod frames;
mod patterns;
mod rules;

use schemars::generate::SchemaSettings;

use crate::files::{Files, MARKER};
use crate::model;

pub const FILE_NAME: &str = "contract.schema.json";

pub fn emit() -> Files {
    // Draft 7 is the version of JSON Schema that editors support most widely.
    let mut schema = SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<model::Contract>()
        .to_value();
    rules::add(&mut schema);
    let mut root = serde_json::Map::from_iter([("$comment".into(), MARKER.into())]);
    root.extend(
        schema.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value.clone())),
    );
    let mut files = Files::default();
    files.insert(FILE_NAME, format!("{:#}\n", serde_json::Value::Object(root)));
    files
}
