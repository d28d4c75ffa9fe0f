//! Writes the tests that record each Rust crate's verdict on many messages: the bytes that it
//! encodes again, or its error. TypeScript and Python must give the same verdicts.

use serde_json::{Value, json};

use super::oracle::rust_name;
use super::shared_runtime::CrateFiles;
use crate::support::{has_heap, packages, repository};

/// The prefix of the names of the payloads that [`with_every_type`] adds, as in `added-3`.
const ADDED: &str = "added-";

/// The module and macros that the tests from [`test`] need.
pub fn prelude() -> String {
    let path = repository().join("tests/batch/driver/recorder.rs");
    format!(
        "#[path = {path:?}]\nmod recorder;\n\
         macro_rules! frame {{ ($channel:ident, $result:expr) => {{ match $result {{\n\
             Ok(frame) => serde_json::json!({{ \"again\": $channel::encode(&frame).ok().map(hex::encode) }}),\n\
             Err(error) => recorder::error(&error, &error),\n\
         }} }} }}\n\
         macro_rules! stream {{ ($channel:ident, $bytes:ident) => {{{{\n\
             let mut reader = $channel::Reader::new();\n\
             let mut rest = $bytes;\n\
             let mut all = Vec::new();\n\
             while let Some(result) = reader.feed(&mut rest) {{\n\
                 let mut verdict = frame!($channel, result);\n\
                 verdict[\"content\"] = hex::encode(reader.content()).into();\n\
                 all.push(verdict);\n\
             }}\n\
             all.extend(reader.finish().err().map(|error| recorder::error(&error, &error)));\n\
             serde_json::json!({{ \"verdict\": all, \"skipped\": reader.skipped() }})\n\
         }}}} }}\n"
    )
}

/// Whether the results of this contract's Rust crate are recorded, for comparison with TypeScript
/// and Python. False for no-alloc contracts, and for those that exist only to test Rust options
/// or services.
pub fn is_recorded(name: &str, contract: &Value) -> bool {
    let is_about_rust = [
        "boiler",
        "boxed-list-default",
        "deprecated-type",
        "derive-by-path",
        "serde-attribute",
        "station",
    ];
    has_heap(contract) && !is_about_rust.contains(&name) && !name.starts_with("service-")
}

/// For a random contract, the types that need an extra payload: all but aliases and `Envelope`.
/// TypeScript and Python have codecs only for types that a payload uses. Returns nothing for other
/// contracts.
fn unreached_types<'c>(name: &str, contract: &'c Value) -> Vec<&'c String> {
    let types = contract["types"].as_object().into_iter().flatten();
    let types = types.filter(|(name, def)| *name != "Envelope" && def.get("alias").is_none());
    types.map(|(name, _)| name).filter(|_| name.starts_with("random-")).collect()
}

/// Returns `contract` with an extra payload for each of its [`unreached_types`], so that the
/// TypeScript and Python packages have a codec for every type.
pub fn with_every_type(name: &str, contract: &Value) -> Value {
    let mut extended = contract.clone();
    for (position, shape) in unreached_types(name, contract).into_iter().enumerate() {
        extended["payloads"][format!("{ADDED}{position}")] =
            json!({ "class": "schema", "owner": "o", "shape": shape, "versioning": "track" });
    }
    extended
}

/// Returns the source of the test that records the verdicts of the crate `name`.
pub fn test(name: &str, contract: &Value, files: &CrateFiles) -> String {
    let library = name.replace('-', "_");
    let mut payloads = String::new();
    let mut channels = String::new();
    for (name, payload) in contract["payloads"].as_object().unwrap() {
        let module = format!("{library}::payloads::{}", module_of(files, "payloads", name));
        let functions = match payload["class"].as_str().unwrap() {
            "opaque" => continue,
            "packed" => {
                format!("|bytes| {module}::decode(bytes).map(Vec::from_iter), {module}::encode")
            }
            _ if payload["versioning"] == "envelope" => {
                format!("{module}::decode, {module}::encode, {module}")
            }
            _ => format!("{module}::decode, {module}::encode"),
        };
        payloads += &format!("    recorder::message_recorder!({name:?}, {functions}),\n");
    }
    for (position, name) in unreached_types(name, contract).into_iter().enumerate() {
        let decode =
            format!("<{library}::types::{} as {library}::Decode>::from_bytes", rust_name(name));
        payloads += &format!(
            "    recorder::message_recorder!(\"{ADDED}{position}\", {decode}, {library}::Encode::to_bytes),\n"
        );
    }
    for (name, channel) in contract["channels"].as_object().into_iter().flatten() {
        let verdict = match channel["framing"] == "none" {
            true => {
                "serde_json::json!({ \"verdict\": vec![frame!(channel, channel::decode(bytes))] })"
            }
            false => "stream!(channel, bytes)",
        };
        let module = module_of(files, "channels", name);
        channels += &format!(
            "    ({name:?}, |bytes| {{ use {library}::channels::{module} as channel; {verdict} }}),\n"
        );
    }
    format!(
        "#[test]\n#[ignore = \"the suite runs it, once it has written the seeds\"]\n\
         fn {library}_verdicts() {{ contract_oracle::on_large_stack(|| {{\n\
         recorder::record({:?}.as_ref(), {name:?}, &[\n{payloads}], &[\n{channels}]);\n}}) }}\n",
        packages(),
    )
}

/// The name of the module in `folder` that the crate has for the payload or channel `name`.
fn module_of<'f>(files: &'f CrateFiles, folder: &str, name: &str) -> &'f str {
    let declaration = format!("NAME: &str = {name:?};");
    let mut declaring = files.iter().filter(|(_, text)| text.contains(&declaration));
    let folder = format!("src/{folder}/");
    declaring.find_map(|(path, _)| path.strip_prefix(&folder)?.strip_suffix(".rs")).unwrap()
}
