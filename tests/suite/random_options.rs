//! Extends a random contract with random options for the Rust backend, and with fields whose type
//! changes between a payload's format versions.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{has_heap, long_form};

/// Pairs of a field's type in an old format version, and a wider type for a later version that can
/// hold every value of the old one.
const WIDENINGS: [(&str, &str); 6] = [
    ("u8", "i64"),
    ("nonzero<u16be>", "option<u128>"),
    ("string<1>", "option<string>"),
    ("list<i8, 1>", "list<option<i64>, 3>"),
    ("map<u8, string<2>, 2>", "map<i64, string, 4>"),
    ("tuple<unit, u16>", "tuple<option<unit>, i64>"),
];

/// Returns `contract` with random Rust options that rename members, box fields, omit impls and
/// replace types.
/// Its `Envelope` struct also gains two fields whose types widen in format version 3.
pub fn with_rust_options(contract: Value, seed: u64) -> Value {
    let mut contract = long_form(&contract);
    let mut rng = Rng::with_seed(seed);
    let heap = has_heap(&contract);
    let envelope = contract["types"]["Envelope"]["struct"].as_array_mut().unwrap();
    for (name, (old, new)) in ["was", "became"].into_iter().zip(rng.choose_multiple(WIDENINGS, 2)) {
        let old = json!({ "name": name, "type": old, "removed_in": 3 });
        for revision in [old, json!({ "name": name, "type": new, "added_in": 3 })] {
            envelope.insert(rng.usize(1..=envelope.len()), revision);
        }
    }
    let mut options = json!({});
    for (name, def) in contract["types"].as_object_mut().unwrap() {
        if def.get("alias").is_some() {
            continue;
        }
        options[name] = add_field_options(def, heap, &mut rng);
        if def.get("flags").is_some() && rng.bool() {
            options[name]["omit"] = json!(["Default"]);
        } else if def.get("enum").is_some() && def.get("repr").is_some() && rng.bool() {
            options[name]["omit"] = json!(["Default", "TryFrom"]);
        }
        for variant in def.get_mut("enum").into_iter().flat_map(|it| it.as_array_mut().unwrap()) {
            let mut own = add_field_options(variant, heap, &mut rng);
            if rng.bool() {
                own["name"] = format!("odd_{}V", variant["index"]).into();
            }
            options[name]["variants"][variant["name"].as_str().unwrap()] = own;
        }
    }
    let ordered = ["Eq", "Ord", "Hash"];
    let convert = json!({ "try_from": "|it| Some(core::num::Wrapping(it))", "into": "|it| it.0" });
    let own = [
        (
            "OwnNumber",
            "i64",
            json!({ "replace": "core::num::Wrapping<i64>", "convert": convert, "implements": ordered }),
        ),
        ("OwnText", "string", json!({ "replace": "alloc::sync::Arc<str>" })),
    ];
    for (alias, shape, replacement) in own.into_iter().take(if heap { 2 } else { 1 }) {
        contract["types"][alias] = json!({ "alias": shape });
        options[alias] = replacement;
    }
    contract["rust"]["types"] = options;
    contract
}

/// Edits the field shapes of the struct or variant `holder`: `i64` becomes the alias `OwnNumber`
/// and, with a heap, `string` becomes the alias `OwnText`. Returns random Rust options that rename
/// or box those fields.
fn add_field_options(holder: &mut Value, heap: bool, rng: &mut Rng) -> Value {
    let mut options = json!({});
    let fields = holder.get_mut("struct").into_iter().flat_map(|it| it.as_array_mut().unwrap());
    for (position, field) in fields.enumerate() {
        let pieces = field["type"].as_str().unwrap().split_inclusive(['<', ',', '>']);
        let pieces = pieces.map(|piece| match piece.trim_matches([' ', ',', '>']) {
            "i64" => piece.replace("i64", "OwnNumber"),
            "string" if heap => piece.replace("string", "OwnText"),
            _ => piece.into(),
        });
        field["type"] =
            pieces.collect::<String>().replace("nonzero<OwnNumber", "nonzero<i64").into();
        let name = field["name"].as_str().unwrap();
        match rng.u8(..4) {
            0 => options["fields"][name] = json!({ "name": format!("Odd{position}") }),
            // Never box a field named `format`, which holds an envelope's format number, or one
            // named `type` or `self`, which hold a header's id and sequence number. The tool
            // refuses `box` on those.
            1 if heap && !["format", "type", "self"].contains(&name) => {
                options["fields"][name] = json!({ "box": true })
            }
            _ => {}
        }
    }
    options
}
