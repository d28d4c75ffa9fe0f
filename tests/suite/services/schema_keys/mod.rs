//! Compares the keys that the tool derives with those of postcard-schema and postcard-rpc. The
//! tests download both crates, and run a program that prints their keys.

mod rust_types;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Command;

use postcard_contract::Contract;
use serde_json::{Value, json};

use self::rust_types::RustTypes;
use crate::random_contract::random_contracts;
use crate::support::{Sandbox, assert_one_error, contract, probes, repository};

const CONTRACTS: u64 = 40;

const KINDS: &str = "bool, u8, u16, u32, u64, u128, i8, i16, i32, i64, i128, f32, f64, char, unit, \
    fixed-width integer, nonzero, string, bytes, list, set, map, bounded string, bounded bytes, \
    bounded list, bounded set, bounded map, option, result, array, tuple, alias, flags, enum, \
    empty enum, unit struct, newtype struct, tuple struct, named struct, empty tuple struct, \
    empty named struct, unit variant, newtype variant, tuple variant, named variant, \
    empty tuple variant, empty named variant";

const DEPENDENCIES: &str = r#"
heapless = "0.9"
postcard-rpc = "=0.12.1"
postcard-schema = { version = "=0.2.6", features = ["derive", "heapless-v0_9", "use-std"] }
"#;

/// Builds and runs a program that has `items`, and that prints each key of `keys`, given as a label
/// and a Rust expression. Returns the keys in hex, by label.
fn real_keys(package: &str, items: &str, keys: &[(String, String)]) -> BTreeMap<String, String> {
    let sandbox = Sandbox::named(package);
    let manifest = format!("[package]\nname = \"{package}\"\nedition = \"2024\"\n[workspace]\n");
    sandbox.write("Cargo.toml", format!("{manifest}[dependencies]{DEPENDENCIES}"));
    sandbox.write("Cargo.lock", fs::read(repository().join("tests/rpc/Cargo.lock")).unwrap());
    let rows = String::from_iter(keys.iter().map(|(label, key)| format!("({label:?}, {key}),\n")));
    let print = r#"println!("{label} {:016x}", u64::from_be_bytes(key.to_bytes()))"#;
    let main = format!("fn main() {{ for (label, key) in KEYS {{ {print} }} }}");
    let table = format!("const KEYS: &[(&str, postcard_rpc::Key)] = &[\n{rows}];");
    sandbox.write("src/main.rs", format!("{items}\n{table}\n{main}\n"));

    let mut cargo = Command::new(env!("CARGO"));
    // With the settings of the programs that `import` builds, shared dependencies are built once.
    cargo.env("CARGO_TARGET_DIR", probes().join("postcard-contract/target"));
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "--cap-lints=allow");
    let output = cargo.args(["run", "--quiet"]).current_dir(sandbox.path("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = String::from_utf8(output.stdout).unwrap();
    let pairs = lines.lines().map(|line| line.rsplit_once(' ').unwrap());
    pairs.map(|(label, key)| (label.into(), key.into())).collect()
}

/// Returns the reference page of `contract`, with `topics` as its only service.
fn reference_with_topics(mut contract: Value, topics: Vec<Value>) -> String {
    let service = json!({ "protocol": "postcard-rpc", "max_frame": 1 << 20, "topics": topics });
    contract["services"] = json!({ "keyed": service });
    let sandbox = Sandbox::with(&contract);
    let loaded = Contract::load(sandbox.path("contract.json"));
    let files = loaded.unwrap_or_else(|error| panic!("{error}")).generate();
    files.iter().find(|(path, _)| *path == "REFERENCE.md").unwrap().1.into()
}

/// Returns the keys that the reference page lists for the call or topic that has `path`.
fn listed_keys<'r>(reference: &'r str, path: &str) -> Vec<&'r str> {
    let quoted = format!("`{path}`");
    let rows = reference.lines().filter(|line| line.starts_with('|') && line.contains(&quoted));
    let is_key = |word: &&str| word.len() == 16 && word.bytes().all(|it| it.is_ascii_hexdigit());
    rows.flat_map(|row| row.split('`')).filter(is_key).collect()
}

#[test]
#[ignore = "downloads and builds postcard-rpc"]
fn derived_keys_are_postcard_schemas_for_the_random_contracts() {
    let mut modules = String::new();
    let mut expressions = Vec::new();
    let mut derived = Vec::new();
    let mut kinds = BTreeSet::new();
    for (seed, contract) in random_contracts(0..CONTRACTS) {
        let mut types = RustTypes::of(&contract);
        // No topic may have the struct of an envelope.
        types.shapes.remove("Envelope");
        let path = |index| format!("seed-{seed}/größe/{index}");
        let mut items = types.definitions;
        let mut topics = Vec::new();
        for (index, (shape, rust)) in types.shapes.iter().enumerate() {
            let path = path(index);
            items += &format!("pub type Shape{index} = {rust};\n");
            let key = format!("postcard_rpc::Key::for_path::<seed_{seed}::Shape{index}>({path:?})");
            let name = format!("topic-{index}");
            topics.push(json!({ "name": name, "path": path, "to": "server", "shape": shape }));
            expressions.push((path, key));
        }
        modules += &format!("mod seed_{seed} {{\nuse postcard_schema::Schema;\n{items}}}\n");

        let reference = reference_with_topics(contract, topics);
        for (index, shape) in types.shapes.into_keys().enumerate() {
            derived.push((path(index), shape, listed_keys(&reference, &path(index)).join(" ")));
        }
        kinds.extend(types.kinds);
    }

    let real = real_keys("random-keys", &modules, &expressions);
    for (path, shape, key) in &derived {
        assert_eq!(*key, real[path], "the key of `{shape}` at `{path}`");
    }
    println!("{} keys are equal", derived.len());
    assert!(derived.len() >= 2000, "only {} keys were compared", derived.len());
    assert_eq!(kinds, KINDS.split(", ").map(String::from).collect());
}

#[test]
#[ignore = "downloads and builds postcard-rpc"]
fn the_standard_keys_are_postcard_rpcs() {
    let constants = [
        "PingEndpoint::REQ_KEY",
        "PingEndpoint::RESP_KEY",
        "LoggingTopic::TOPIC_KEY",
        "ERROR_KEY",
        "GetAllSchemasEndpoint::REQ_KEY",
        "GetAllSchemasEndpoint::RESP_KEY",
        "GetAllSchemaDataTopic::TOPIC_KEY",
    ];
    let imports = "use postcard_rpc::{Endpoint, Topic, standard_icd::*};";
    let real = real_keys("standard-keys", imports, &constants.map(|it| (it.into(), it.into())));
    let [ping_request, ping_response, logging, error, get_request, get_response, data] =
        constants.map(|constant| real[constant].as_str());

    let topic = json!({ "name": "level", "path": "level", "to": "client", "shape": "u8" });
    let reference = reference_with_topics(contract("u8", json!({})), vec![topic.clone()]);
    assert_eq!(listed_keys(&reference, "postcard-rpc/ping"), [ping_request, ping_response]);
    assert_eq!(listed_keys(&reference, "postcard-rpc/logging"), [logging]);

    // `check` knows a reserved key if it refuses a topic that is pinned to that key.
    for (key, to, holder) in [
        (error, "client", "error"),
        (get_request, "server", "postcard-rpc/schemas/get"),
        (get_response, "client", "postcard-rpc/schemas/get"),
        (data, "client", "postcard-rpc/schema/data"),
    ] {
        let mut pinned = topic.clone();
        pinned["key"] = key.into();
        pinned["to"] = to.into();
        let mut contract = contract("u8", json!({}));
        let service = json!({ "protocol": "postcard-rpc", "max_frame": 64, "topics": [pinned] });
        contract["services"] = json!({ "keyed": service });
        assert_one_error(&contract, &format!("{key}: postcard-rpc's `{holder}` already has it"));
    }
}
